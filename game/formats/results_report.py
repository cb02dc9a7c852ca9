"""A simulation's results in words. The Lab, the Code tab and `upcard simulate` all show these."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from game.core.display import percent, points
from game.core.money import currency_name, currency_sign
from game.core.wording import plural, sentence
from game.simulation.estimates import (
    chance,
    money,
    money_band,
    percent_band,
    result_percent,
    tone,
    wins_or_loses,
)
from game.simulation.pace import rounds_per_hour
from game.simulation.results import Results, SetupResults
from game.simulation.session_stats import SessionStats
from game.simulation.tally import MEASURED, CountRow, Tally
from game.simulation.wording import cut_card_note, large

USUAL_RISK = 0.05
_RAREST_COUNT = 0.002
"""The share of rounds under which a count is too rare to show."""
_NOT_STEADY = (
    "N0, SCORE and the bankroll for a risk describe endless play with the same bets, which this "
    "run did not play. For them, bet by the count in a long run, with no bankroll or stop."
)
_RARE_LOSSES = (
    "This system wins small sums often and loses large ones rarely. Until a run has lost "
    "at the table limit many times, its result looks too good and its band is too narrow."
)


class KeyFigure(NamedTuple):
    """What a report opens on: a value, what it measures, and a sentence on what that means."""

    value: str
    caption: str
    meaning: str = ""
    tone: str = ""


class FigureList(NamedTuple):
    rows: dict[str, str]
    """Each figure, by its label."""
    note: str = ""


class Ranking(NamedTuple):
    """Which of two set-ups did better."""

    label: str
    text: str
    is_clear: bool = False


class SetupReport(NamedTuple):
    key_figure: KeyFigure
    warnings: list[str]
    rounds: FigureList
    sessions: FigureList | None
    counting: FigureList | None


def setup_report(results: Results, place: int, exact: float | None = None) -> SetupReport:
    """Needs at least one batch. `exact` is the exact edge of one hand, where that is known."""
    own = results[place]
    return SetupReport(
        key_figure(own),
        own.notes,
        FigureList(_round_rows(results, own, exact), " ".join(_round_notes(results, own, exact))),
        FigureList(own.sessions.in_words()) if own.sessions else None,
        _counting(own.tally) if own.setup.counter else None,
    )


def key_figure(results: SetupResults) -> KeyFigure:
    if results.sessions:
        return _session_figure(results.sessions)
    ev = results.tally.ev
    band = f"± {points(ev.margin)} points" if ev.has_band else "too few rounds for a band"
    meaning = "Luck still hides whether it wins or loses."
    if ev.is_more_than_noise and not results.is_ahead_by_chasing:
        result = wins_or_loses(results.tally.cents_in_100_rounds.value)
        meaning = f"{sentence(result)} in 100 rounds, on average."
    value = result_percent(ev.value)
    return KeyFigure(value, f"of the base bet a round, {band}", meaning, tone(value))


def rankings(results: Results) -> list[Ranking]:
    """One for each pair of set-ups."""
    pairs = combinations(range(len(results)), 2)
    return [_ranking(results, first, second) for first, second in pairs]


def common_counts(rows: list[CountRow]) -> list[CountRow]:
    return [row for row in rows if row.frequency >= _RAREST_COUNT]


def _session_figure(stats: SessionStats) -> KeyFigure:
    mean = stats.net.mean
    ahead = f"{chance(stats.ahead.value)} of sessions" if stats.ahead.value else "no session"
    broke = chance(stats.ruin.value) if stats.ruin.value else "none"
    meaning = sentence(f"{ahead} ended ahead, and {broke} went broke.")
    caption = "a session, on average; too few sessions for a band"
    if mean.has_band:
        caption = f"a session, on average, ± {money(max(mean.margin, 1))}"
        if not mean.is_more_than_noise:
            meaning += " The average needs more sessions to settle."
    value = money(mean.value, signed=True)
    return KeyFigure(value, caption, meaning, tone(value))


def _round_rows(results: Results, own: SetupResults, exact: float | None) -> dict[str, str]:
    """If one set-up has several hands or company, all get the rows for that, to be compared."""
    setup, tally, setups = own.setup, own.tally, results.plan.setups
    usual = tally.in_words()
    rows = {MEASURED: usual.pop(MEASURED)}
    if setup.has_exact_edge:
        rows["Exact, fresh shoe"] = "…" if exact is None else _exact_text(exact, setup.own_spots)
    elif tally.wagered:
        rows["Of the opening bets"] = result_percent(tally.ev.value / tally.average_bet)
    if any(each.own_spots > 1 for each in setups):
        rows["Measured, a hand"] = percent_band(tally.hand_ev)
    rows |= usual
    if not all(each.is_alone for each in setups):
        spots, yours = tally.spots_dealt / tally.rounds, tally.own_spots_dealt / tally.rounds
        pace = round(rounds_per_hour(spots))
        rows["Spots dealt a round"] = f"{spots:.2f}, {yours:.2f} of them yours"
        rows["Rounds an hour, at this table"] = str(pace)
        rows["In an hour"] = money_band(tally.ev.scaled(pace * tally.unit))
    return rows


def _exact_text(exact: float, hands: int) -> str:
    whole = result_percent(exact * hands)
    return whole if hands == 1 else f"{whole} ({result_percent(exact)} a hand)"


def _round_notes(results: Results, own: SetupResults, exact: float | None) -> Iterator[str]:
    setup, tally, plan = own.setup, own.tally, results.plan
    if setup.can_end_early:
        if not plan.sessions:
            yield (
                f"Played as sessions of up to {plan.block_rounds:,} rounds, each starting afresh. "
                f"Ruin or a stop cut off {plural(results.planned_rounds - tally.rounds, 'round')}."
            )
    elif setup.player:
        yield "If it plays by a chart, Run in the Code tab gives its exact edge."
    elif not setup.has_exact_edge:
        yield "The exact edge is for flat bets without a count, so it does not apply here."
    elif exact is not None:
        yield cut_card_note(setup, tally.ev, exact * setup.own_spots, tally.rounds)
    if own.chases_losses and not setup.bankroll:
        yield _RARE_LOSSES


def _counting(tally: Tally) -> FigureList:
    rows = {
        "Win rate, 100 rounds": money_band(tally.cents_in_100_rounds),
        "Spread, 100 rounds (SD)": money(10 * tally.sd * tally.unit),
    }
    if tally.departures:
        rows["Shoes left early, 100 rounds"] = f"{100 * tally.departures / tally.rounds:.1f}"
    if not tally.is_steady:
        return FigureList(rows, _NOT_STEADY)
    ev, needed = tally.ev, tally.bankroll_for(USUAL_RISK)
    if not ev.is_more_than_noise:
        return FigureList(rows, "N0, SCORE and a bankroll need a win that is more than noise.")
    if not (tally.n0 and tally.score and needed):
        return FigureList(rows, "This set-up loses, so no bankroll is safe in the long run.")
    rows |= {
        "N0": large(round(tally.n0), "round"),
        "SCORE": f"{tally.score:,.1f}",
        f"Bankroll for a {USUAL_RISK:.0%} risk": money(needed * tally.unit),
    }
    note = (
        f"After N0 rounds the expected win equals one SD. SCORE is the {currency_name()} won in "
        f"100 rounds with {currency_sign()}10,000 and bets sized to suit. All rest on the win "
        f"rate, known to within {percent(ev.margin / ev.value, 0)}."
    )
    if tally.departures:
        note += " They leave out the time spent changing tables, which a plan takes in."
    return FigureList(rows, note)


def _ranking(results: Results, first: int, second: int) -> Ranking:
    """It goes by a measure that does not reward a set-up for merely staking more."""
    one, other = results[first].setup, results[second].setup
    opening = ""
    if (gap := results.score_difference(first, second)) and gap.value:
        opening, size = "For the same risk, ", f"{abs(gap.value):,.1f} ± {gap.margin:,.1f} in SCORE"
    elif results.plan.sessions:
        gap = results.difference(first, second)
        size = f"{money_band(abs(gap), signed=False)} a session"
    elif one.own_spots != other.own_spots:
        gap = results.hand_difference(first, second)
        size = f"{points(abs(gap.value))} ± {points(gap.margin)} points a hand"
    else:
        gap = results.difference(first, second)
        size = f"{points(abs(gap.value))} ± {points(gap.margin)} points"
    worse, better = (other.name, one.name) if gap.value < 0 else (one.name, other.name)
    if not gap.has_band:
        return Ranking("Too few to tell", f"Play more to compare “{better}” and “{worse}”.")
    if not (gap.value or gap.stderr):
        return Ranking("No difference", f"“{better}” and “{worse}” came out the same.")
    if gap.is_more_than_noise and results.can_trust(first, second):
        return Ranking("More than noise", f"{opening}“{better}” beats “{worse}” by {size}.", True)
    return Ranking("Could be noise", f"{opening}“{better}” leads “{worse}” by {size}.")
