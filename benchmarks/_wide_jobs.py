"""Times one expression of Upcard's Python: `_wide_jobs.py EXPRESSION SEED SIZE...`.

It runs as a script, so that it can import another checkout's `upcard`. For each size it prints the
seconds and the peak memory so far. The expression sees `upcard`'s names, this file's, and `n`.
"""

import json
import resource
import sys
import time
from itertools import product
from random import Random
from typing import Any

import upcard
from game.players.examples import EXAMPLES

rng = Random()


def seed() -> int:
    return rng.randrange(2**32)


def gone() -> list[str]:
    """Cards that any game's shoe can spare. No answer for them will have been kept."""
    return rng.sample(list("A23456789JQK") * 8, rng.randint(10, 60))


def new_rules(game: str = "vegas") -> upcard.Rules:
    rules = upcard.as_rules(game)
    if game == "textbook":
        return rules
    return rules.change(
        decks=rng.randint(4, 8),
        shuffle_after=rng.randint(100, 140),
        dealer_hits_soft_17=rng.random() < 0.5,
        blackjack_pays=rng.choice(["3:2", "6:5", "7:5", "1:1", "2:1"]),
    )


def policy() -> dict[tuple[int, int, bool], list[float]]:
    states = product(range(12, 22), range(1, 11), (False, True))
    return {state: [rng.random(), rng.random()] for state in states}


def chart() -> upcard.Chart:
    edited = upcard.chart_preset("basic")
    for cell in rng.sample(list(edited), 20):
        edited[cell] = rng.choice("HS")
    return edited


def chart_files(notes: int) -> list[upcard.ChartFile]:
    """A chart in Markdown, a cell to a line, among so many lines of prose."""
    cells = "".join(f"| {hand} | {up} | {code} |\n" for (hand, up), code in chart().items())
    prose = "Some words about the game, which are no part of the chart.\n" * notes
    text = f"{prose}\n| hand | dealer | action |\n|---|---|---|\n{cells}"
    return [upcard.ChartFile("chart.md", text.encode())]


def example(name: str) -> upcard.PlayerClass:
    return upcard.load_player(EXAMPLES[name].source)


def defined(name: str, kind: str) -> Any:
    """A class from one of the Code tab's examples."""
    names: dict[str, Any] = {"__name__": name}
    exec(EXAMPLES[name].source, names)
    return names[kind]


def simulator(
    game: str = "vegas",
    player: Any = upcard.SimpleBlackjackPlayer,
    house: Any = upcard.BlackjackGame,
    **seats: str,
) -> upcard.Simulator:
    table = upcard.BlackjackTable(game)
    return upcard.Simulator(house(upcard.Shoe(6, seed=seed()), table, **seats), player(table))


def cycle(rounds: int, *table: Any, **options: Any) -> None:
    made = simulator(*table, **options)
    game, player = made.game, made.player
    player.stake = 10**7
    for _ in range(rounds):
        game.cycle(player)


def gather(samples: int) -> None:
    made = simulator("book")
    made.samples = samples
    made.gather()


def session(rounds: int) -> None:
    table = upcard.Session(
        rules="vegas", shoe=upcard.engine.Shoe(decks=6, seed=seed()), bankroll=10**9
    )
    for _ in range(rounds):
        table.start(1000)
        while round_ := table.open_round:
            table.act(rng.choice(round_.legal))


def episodes(count: int, game: str) -> None:
    import gymnasium  # noqa: PLC0415

    env = gymnasium.make("upcard.gym:Upcard/Blackjack-v0", rules=game)
    env.reset(seed=seed())
    for _ in range(count):
        (observation, _), ended = env.reset(), False
        while not ended:
            observation, _, ended, _, _ = env.step(int(observation[0] < 17))


if __name__ == "__main__":
    expression, given_seed, *sizes = sys.argv[1:]
    rng.seed(given_seed)
    scope = {name: getattr(upcard, name) for name in upcard.__all__} | globals()
    unit = 2**20 if sys.platform == "darwin" else 2**10
    for size in sizes:
        start = time.perf_counter()
        eval(expression, scope | {"n": int(size)})
        seconds = time.perf_counter() - start
        print(json.dumps([seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit]))
