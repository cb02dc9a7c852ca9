"""Would another be better? Games, systems or penetrations ranked by SCORE, on the plan's terms."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from game.app.count_texts import SYSTEM_TITLES
from game.app.counting.counter_summary import playing_summary
from game.app.counting.terms_form import TermsForm
from game.app.loop.feature import Commands, Feature
from game.app.planner.sampling import Sampler
from game.app.planner.study import Study, Subject
from game.app.rules.rule_texts import PRESET_TITLES, rules_summary, rules_title
from game.app.saving.my_counters import MyCounters
from game.app.state import State
from game.core.display import percent
from game.core.errors import one_of
from game.core.rules import RULE_PRESETS, Rules, decks_cut
from game.core.seats import YOU
from game.core.wording import plural, sentence
from game.planning.figures import Banded
from game.simulation.wording import large
from game.strategy.counter import Counter, stock_counter
from game.strategy.ramp_hands import hands_text

ROUNDS = 7_000_000
"""For each contender."""
KINDS = ("games", "systems", "penetration")
_FIRST_PICKS = ("games vegas", "games vegas-h17", "games double-deck", "systems ko", "systems zen")
_DEPTHS = (6 / 12, 7 / 12, 8 / 12, 9 / 12, 10 / 12)
"""Shares of the shoe dealt. At six decks they are half a deck apart."""
_SAME_DEPTH = 0.02
"""A share this close to the user's own table is not worth another simulation."""
_NO_SCORE = Banded(0, 0, 0)


class Contender(NamedTuple):
    key: str
    """Empty for one that is always compared."""
    title: str
    detail: str
    counter: Counter
    rules: Rules


class Comparer(Feature):
    def __init__(self, state: State) -> None:
        self.kind = "games"
        self.rows: list[tuple[Contender, Study | None]] = []
        """Every contender of this kind. Those that are picked have a study."""
        self.form = state.use(TermsForm)
        self._state, self._shelf = state, state.use(MyCounters)
        state.use(Sampler)
        self._picks = set(_FIRST_PICKS)
        self._listed: object = None

    def commands(self) -> Commands:
        return {
            "compare-kind": lambda kind: setattr(self, "kind", one_of("comparison", kind, KINDS)),
            "compare-pick": self._pick,
        }

    @property
    def is_shown(self) -> bool:
        return self._state.screen.shows_fold("compare")

    @property
    def studies(self) -> list[Study]:
        return [study for _, study in self.rows if study]

    def settle(self) -> bool:
        if not self.is_shown:
            return False
        self._list()
        if not self.form.terms:
            return False
        # The user's own steps belong to one count at one table.
        terms = replace(self.form.terms, overrides=())
        are_new = [study.follow(terms) for study in self.studies]
        return any(are_new)

    def want_figures(self) -> None:
        if self.is_shown and self.form.terms:
            for study in self.studies:
                study.want()

    def _pick(self, key: str, is_picked: bool) -> None:
        self._picks = self._picks | {key} if is_picked else self._picks - {key}

    def _list(self) -> None:
        state, named = self._state, {name: self._shelf.get(name) for name in self._shelf.names}
        own = Subject.on_screen(state, chart=None)
        if (source := (self.kind, self._picks, own, named)) == self._listed:
            return
        self._listed = source
        title, spots = self._shelf.on_screen.name, own.seats.count(YOU)
        contenders = {
            "games": _games(own.counter, own.rules),
            "systems": _systems(title, own.counter, own.rules, named, spots),
            "penetration": _penetrations(own.counter, own.rules),
        }[self.kind]
        self.rows = [(contender, self._study(contender, own)) for contender in contenders]

    def _study(self, contender: Contender, own: Subject) -> Study | None:
        """None unless it is picked. A study that is under way goes on."""
        if contender.key and contender.key not in self._picks:
            return None
        subject = own._replace(counter=contender.counter, rules=contender.rules)
        earlier = next((each for each in self.studies if each.subject == subject), None)
        return earlier or Study(self._state, subject, ROUNDS)


def _games(counter: Counter, own: Rules) -> Iterator[Contender]:
    """All take the limits of the table on screen, so that the same bets are allowed."""

    def detail(rules: Rules) -> str:
        return f"{rules_summary(rules)}, {_dealt_text(rules)}"

    yield Contender("", f"{rules_title(own)} (your table)", detail(own), counter, own)
    for name, preset in RULE_PRESETS.items():
        rules = preset.change(min_bet=own.min_bet, max_bet=own.max_bet)
        if rules != own and not rules.is_infinite:
            yield Contender(f"games {name}", PRESET_TITLES[name], detail(rules), counter, rules)


def _systems(
    title: str, own: Counter, rules: Rules, named: Mapping[str, Counter], spots: int
) -> Iterator[Contender]:
    def detail(name: str, counter: Counter) -> str:
        hands = f" · {hands_text(counter.ramp, spots)}" if spots > 1 else ""
        return sentence(playing_summary(counter).removeprefix(f"{name} · ")) + hands

    yield Contender("", f"{title} (your counter)", detail(title, own), own, rules)
    for key, name in SYSTEM_TITLES.items():
        counter = stock_counter(key, rules.finite_decks)
        # Each gets its own best ramp, so one that differs only in its ramp is the user's.
        if replace(counter, ramp=own.ramp) != own:
            yield Contender(f"systems {key}", name, detail(name, counter), counter, rules)
    for name, counter in named.items():
        if counter != own:
            yield Contender(f"named {name}", name, detail(name, counter), counter, rules)


def _penetrations(counter: Counter, own: Rules) -> Iterator[Contender]:
    size = own.shoe_size
    others = (share for share in _DEPTHS if abs(share - own.shuffle_after / size) > _SAME_DEPTH)
    depths = {round(share * size) for share in others}
    for cards in sorted({*depths, own.shuffle_after}):
        rules = own.change(shuffle_after=cards)
        title = sentence(_dealt_text(rules)) + (" (your table)" if rules == own else "")
        detail = f"{decks_cut(rules):g} of {plural(rules.finite_decks, 'deck')} cut off"
        yield Contender("", title, detail, counter, rules)


def _dealt_text(rules: Rules) -> str:
    if not rules.shuffle_after:
        return "shuffled every round"
    return f"{percent(rules.shuffle_after / rules.shoe_size, 0)} dealt"


def score_of(study: Study | None) -> Banded | None:
    """None while it is unknown. A game that is not won scores 0."""
    return (study.plan.score or _NO_SCORE) if study and study.plan else None


def headline(comparer: Comparer) -> str:
    if not comparer.form.terms:
        return "Check your terms above."
    scored = [
        (score, contender) for contender, study in comparer.rows if (score := score_of(study))
    ]
    if len(scored) < sum(not study.fault for study in comparer.studies):
        return "Working out the comparison…"
    if not scored:
        return "Nothing could be compared."
    (best, leader), *others = sorted(scored, key=lambda each: -each[0].value)
    if not best.low:
        return "None of these is clearly beaten on your terms."
    if not others:
        return f"{leader.title} has a SCORE of {best.value:.1f}. Tick another to compare."
    if comparer.kind == "penetration":
        ends = (
            f"{score.value:.1f} with {_dealt_text(each.rules)}"
            for score, each in (scored[0], scored[-1])
        )
        return f"SCORE goes from {' to '.join(ends)}."
    second, runner_up = others[0]
    if best.low <= second.high:
        return f"{leader.title} and {runner_up.title} lead, too close to call."
    return f"{leader.title} leads, with a SCORE of {best.value:.1f}."


def status(comparer: Comparer) -> tuple[float | None, str]:
    """How far the work has come, or None if nothing is under way, and that in words."""
    studies = [each for each in comparer.studies if not each.fault]
    if not (studies and comparer.form.terms):
        return None, ""
    progress = sum(each.progress for each in studies) / len(studies)
    ready = sum(bool(each.sample) for each in studies)
    if ready < len(studies):
        return progress, f"Finding the indices: {ready} of {len(studies)} done"
    if progress < 1:
        return progress, "Sharpening…"
    rounds = large(min(each.plan.rounds for each in studies if each.plan), "simulated round")
    return None, f"From at least {rounds} each. The ranges are 95% bands."
