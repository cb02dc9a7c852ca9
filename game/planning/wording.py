"""A plan's amounts and figures in words, for both the page and the command."""

from collections.abc import Callable
from typing import NamedTuple

from game.core.display import percent
from game.core.money import CENTS, format_money
from game.core.wording import range_text
from game.planning.figures import Banded, OpenBanded, RampFigures
from game.planning.terms import Terms, dollars_text

WARNING = (
    "These are long-run averages for error-free play. Real results swing widely, "
    "and real money can be lost."
)
LEAST_CHANCE = 0.0001
_FINE_CHANCE = 0.01


class FigureRow(NamedTuple):
    """A figure in words."""

    key: str
    """Its name in a `BetPlan`."""
    label: str
    value: str
    band: str
    """Empty if there is no value."""
    meaning: str


def bet_text(dollars: int) -> str:
    return dollars_text(dollars) if dollars else "sit out"


def cents_text(dollars: float, *, signed: bool = False) -> str:
    """With its cents even when they are 0, so that it does not look rounded."""
    text = format_money(round(dollars * CENTS), signed=signed)
    return text if "." in text else f"{text}.00"


def chance_text(chance: float) -> str:
    if chance < LEAST_CHANCE:
        return f"under {percent(LEAST_CHANCE)}"
    if chance == 1:
        return percent(chance, 0)
    return percent(chance, 2 if chance < _FINE_CHANCE else 1)


def risk_text(terms: Terms) -> str:
    return f"{100 * terms.chosen_risk:g}%"


def aim_text(terms: Terms) -> str:
    """What the ramp was chosen for."""
    bankroll = dollars_text(terms.bankroll)
    if terms.risk:
        return f"The bets that win most from {bankroll}, within a {risk_text(terms)} risk of ruin"
    if terms.kelly:
        return f"The bets at {terms.kelly:.3g} of Kelly's size for {bankroll}"
    return f"The bets of highest SCORE, with a bankroll of {bankroll}"


def figure_rows(figures: RampFigures, terms: Terms) -> list[FigureRow]:
    def row(key: str, label: str, write: Callable[[float], str], meaning: str) -> FigureRow:
        figure = getattr(figures, key)
        texts = (write(figure.value), _band_text(figure, write)) if figure else ("none", "")
        return FigureRow(key, label, *texts, meaning)

    def gain(dollars: float) -> str:
        return dollars_text(dollars, signed=True)

    trip = f"{terms.trip_hours:,g} {'hour' if terms.trip_hours == 1 else 'hours'}"
    return [
        row(
            "win_per_hour",
            "Win an hour",
            lambda dollars: cents_text(dollars, signed=True),
            "The average over very many hours.",
        ),
        row(
            "sd_per_hour",
            "Swing in an hour",
            dollars_text,
            "The standard deviation: most hours end within this much of the average.",
        ),
        row(
            "risk_of_ruin",
            "Lifetime risk of ruin",
            chance_text,
            "The chance of ever losing the whole bankroll, if these bets never change "
            "and all winnings stay in it.",
        ),
        row(
            "bankroll_needed",
            f"Bankroll for a {risk_text(terms)} risk",
            lambda dollars: dollars_text(three_figures(dollars)),
            "With this bankroll, these bets would have that lifetime risk of ruin.",
        ),
        row(
            "score",
            "SCORE",
            lambda score: f"{score:,.1f}",
            "What is won in the time of 100 rounds, with the ramp sized best for "
            f"{dollars_text(10_000)}. It compares games.",
        ),
        row(
            "n0",
            "N0, in rounds",
            lambda rounds: f"{three_figures(rounds):,.0f}",
            "After this long, the average win equals one standard deviation.",
        ),
        row("trip_low", f"A bad trip of {trip}", gain, "One trip in 20 ends worse than this."),
        row("trip_high", f"A good trip of {trip}", gain, "One trip in 20 ends better than this."),
        row(
            "trip_risk",
            "Going broke on the trip",
            chance_text,
            "The chance of losing the whole bankroll at some time in the trip.",
        ),
    ]


def bets_text(terms: Terms, top: int) -> str:
    if top == terms.bet:
        return f"a flat bet of {dollars_text(top)}"
    return f"bets of {dollars_text(terms.bet)} to {dollars_text(top)}"


def _band_text(figure: Banded | OpenBanded, write: Callable[[float], str]) -> str:
    if figure.high is None:
        return f"{write(figure.low)} or more"
    return range_text(write(figure.low), write(figure.high))


def three_figures(number: float) -> float:
    """Rounded, as no run measures it more finely."""
    return float(f"{number:.3g}")
