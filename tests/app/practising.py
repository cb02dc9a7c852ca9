"""Drives a casino practice."""

from game.app.practice.practice import CasinoPractice
from game.core.rules import BOOK
from game.strategy.stock_indices import PUBLISHED_COUNTER
from tests.app.driving import answered, land, run, set_rules, tab
from tests.app.host import MemoryStorage


def started(cards="", counter=PUBLISHED_COUNTER, rules=BOOK, seed=1, others="3", **choices):
    app = set_rules(tab(MemoryStorage(), f"?seed={seed}&cards={','.join(cards.split())}"), rules)
    app.counting.counter = counter
    app.use(CasinoPractice).choices.others = others
    for name, value in choices.items():
        run(app, f"practice-{name}", value)
    return answered(run(run(app, "tab", "practice"), "practice-start"))


def examiner(app):
    return app.use(CasinoPractice).examiner


def wager(app, words):
    place = list(map(str, examiner(app).offered)).index(words)
    return land(run(app, "practice-bet", str(place)))


def review(app):
    return answered(run(app, "practice-end")).use(CasinoPractice).shown_review


def reloaded(app):
    again = tab(MemoryStorage(app.host.storage.items))
    again.step(lambda: again.use(CasinoPractice))
    return again
