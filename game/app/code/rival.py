"""The chart that the user's player is compared with, and the answer to "is mine better?".

The answer is exact for a player that follows a chart, and measured for any other.
"""

from collections.abc import Sequence
from typing import NamedTuple

from game.analysis.report import NEGLIGIBLE, Analysis
from game.analysis.wording import points
from game.app.chart.chart_texts import BASIC, PRESET_TITLES
from game.app.chart_choices import SCREEN, chart_titles, fixed_charts
from game.app.edge.edge import Edge
from game.app.stake import Stake
from game.app.state import State
from game.core.money import format_money
from game.core.rules import Rules
from game.core.wording import plural, sentence, yes_no
from game.formats.results_report import key_figure
from game.players.comparison import VALUES_ASSUME, Comparison, decision_cells
from game.simulation.results import Results
from game.strategy.chart import SWITCHES, Chart
from game.strategy.code_words import code_meaning

_EXACT_ASSUMES = (
    "Each row is the exact gain from making that one change to the other chart, so the rows do not "
    "add up exactly. All figures are for flat bets from a fresh shoe."
)


class Rival(NamedTuple):
    name: str
    """As it reads inside a sentence."""
    chart: Chart


def rival_titles(state: State) -> dict[str, str]:
    return chart_titles(state) | {SCREEN: f"Your chart: {state.editor.name}"}


def find_rival(state: State, key: str, rules: Rules) -> Rival | None:
    """None while the best chart is being worked out. A deleted chart gives the one on screen."""
    choice = fixed_charts(state).get(key) if key != SCREEN else None
    if key == BASIC or (not choice and state.editor.is_basic):
        best = state.use(Edge).analyst.best(rules)
        return Rival("basic strategy", best.chart) if best else None
    title, chart = choice or (state.editor.name, state.editor.chart)
    return Rival("the simple player" if title == PRESET_TITLES["simple"] else f"“{title}”", chart)


class RivalAnswer(NamedTuple):
    sentence: str
    figure: str = ""
    caption: str = ""
    tone: str = ""
    notes: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    """Where they differ: the hand, the two plays, how often, and the money an hour."""
    often: str = ""
    """The heading over "how often"."""
    assumes: str = ""


def measured_answer(found: Comparison, *, is_running: bool) -> RivalAnswer:
    verdict, stake = found.verdict, Stake(found.bet)
    gain = verdict or found.gain
    band = f"Probably between {_hourly(gain.low, stake)} and {_hourly(gain.high, stake)} an hour"
    return RivalAnswer(
        # A verdict that is taken at every batch would be wrong far more often than one in twenty.
        f"So far, after {found.rounds:,} rounds:" if is_running else found.answer,
        _figure(gain.value, stake) if verdict else "",
        f"{band}, {_stake_text(stake)}." if gain.has_band else "",
        _tone(gain.value),
        [f"The difference is {found.figure} {found.caption}.", *found.notes],
        [(*decision_cells(each)[:-1], _hourly(each.worth, stake)) for each in found.decisions],
        "Times",
        VALUES_ASSUME,
    )


def game_answer(name: str, results: Results) -> RivalAnswer | None:
    """In the user's own game, no chart can be set beside the player."""
    if not results.planned_rounds:
        return None
    value, caption, meaning, tone = key_figure(results[0])
    rounds = plural(results[0].tally.rounds, "round")
    why = "It is compared with no chart, as exact values and charts cannot follow your game."
    return RivalAnswer(
        f"{name}, over {rounds}:",
        value,
        f"{sentence(caption)}. {meaning}",
        tone,
        [why, *results[0].notes],
    )


def exact_answer(
    name: str, chart: Chart, ev: float, rival: Rival, rivals: Analysis, stake: Stake
) -> RivalAnswer:
    gain = ev - rivals.ev
    if abs(gain) < NEGLIGIBLE:
        return RivalAnswer(f"{name} plays just as {rival.name} does at this table.")
    return RivalAnswer(
        f"{name} does {'better' if gain > 0 else 'worse'} than {rival.name}.",
        _figure(gain, stake),
        f"That is exact, {_stake_text(stake)}: {points(gain, signed=True)} percentage points.",
        _tone(gain),
        rows=_chart_rows(chart, rival.chart, rivals, stake),
        often="Comes up",
        assumes=_EXACT_ASSUMES,
    )


def code_words(code: str) -> str:
    """Such as "double, else hit". A switch's "yes" or "no" stays as it is."""
    return (code if code.islower() else code_meaning(code)).partition(":")[0].lower()


def _chart_rows(
    chart: Chart, other: Chart, others: Analysis, stake: Stake
) -> list[tuple[str, ...]]:
    found = []
    for cell in chart.differences(other):
        gain, frequency = others[cell].gains[chart[cell]], others[cell].frequency
        if abs(gain) > NEGLIGIBLE:
            plays = (code_words(each[cell]) for each in (chart, other))
            found.append((gain, (sentence(cell), *plays, f"1 in {round(1 / frequency):,}")))
    for name in SWITCHES:
        mine, gain = getattr(chart, name), others.switch_gain(name)
        if mine != getattr(other, name) and abs(gain) > NEGLIGIBLE:
            place = sentence(name.replace("_", " "))
            found.append((gain, (place, yes_no(mine), yes_no(not mine), "")))
    found.sort(key=lambda each: -abs(each[0]))
    return [(*cells, _hourly(gain, stake)) for gain, cells in found]


def _hourly(gain: float, stake: Stake) -> str:
    return format_money(stake.cents_an_hour(gain), signed=True)


def _figure(gain: float, stake: Stake) -> str:
    return f"{sentence(stake.hourly(abs(gain)))} an hour {'better' if gain > 0 else 'worse'}"


def _stake_text(stake: Stake) -> str:
    return f"at {format_money(stake.cents)} a round and {stake.rounds_per_hour} rounds an hour"


def _tone(gain: float) -> str:
    return "gain" if gain > 0 else "loss"
