"""Amounts, outcomes, the bets placed on them, and the errors of a bad bet.

The book counts in dollars and the engine in cents. Both are exact.
"""

from dataclasses import dataclass
from fractions import Fraction

from game.book.slips import BookClass
from game.core.errors import IllegalMoveError, check_kind, quoted
from game.core.fields import Checked
from game.core.money import CENTS
from game.core.payouts import INSURANCE_ODDS, TENTHS, Result, blackjack_tenths
from game.core.rules import BOOK, Rules

Amount = int | Fraction
"""Dollars: an int if whole, otherwise a Fraction."""
_FLOAT_DENOMINATOR = 1_000_000
"""A float is rounded to a fraction with at most this denominator, so 0.1 + 0.2 is 30 cents."""


class InvalidBet(IllegalMoveError):  # noqa: N818 (the book's name)
    """A bet that the table does not take, or an answer of the wrong type or with the wrong bets."""

    place = ""
    """The file and line of the player's method, which a traceback no longer passes through."""

    def __str__(self) -> str:
        return f"{self.place}: {super().__str__()}" if self.place else super().__str__()


class InsufficientStake(InvalidBet):
    """An ante that the player's stake does not cover."""


def exact(number: Amount | float) -> Amount:
    if type(number) is int:
        return number
    try:
        if isinstance(number, str | bool):
            raise TypeError
        fraction = number if type(number) is Fraction else Fraction(number)
    except (TypeError, ValueError, OverflowError):
        raise InvalidBet(f"An amount must be a number, not {quoted(number)}.") from None
    if isinstance(number, float):
        fraction = fraction.limit_denominator(_FLOAT_DENOMINATOR)
    return fraction.numerator if fraction.denominator == 1 else fraction


def in_dollars(cents: int) -> Amount:
    return Fraction(cents, CENTS) if cents % CENTS else cents // CENTS


def in_cents(dollars: Amount | float) -> int:
    if type(dollars) is int:
        return dollars * CENTS
    amount = exact(dollars)
    cents, rest = divmod(amount.numerator * CENTS, amount.denominator)
    if rest:
        raise InvalidBet(f"An amount of {dollars} dollars holds a fraction of a cent.")
    return cents


@dataclass(frozen=True, eq=False)
class Outcome:
    """Outcomes of one name are equal, so a 6:5 blackjack is still `Blackjack`."""

    name: str
    odds: Amount
    """What each dollar wins. At -1 it is lost."""

    def __post_init__(self) -> None:
        check_kind("An outcome's name", self.name, str)
        object.__setattr__(self, "odds", exact(self.odds))
        if self.odds < -1:
            raise InvalidBet(f"Odds of {self.odds} would lose more than the bet: use -1 or more.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outcome) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def winAmount(self, amount: Amount | float) -> Amount:
        """The winnings on `amount`, without the amount itself."""
        return exact(exact(amount) * self.odds)

    def __str__(self) -> str:
        return f"{self.name} ({self.odds.numerator}:{self.odds.denominator})"


def blackjackOutcome(rules: Rules) -> Outcome:
    return Outcome("Blackjack", Fraction(blackjack_tenths(rules), TENTHS))


Ante = Outcome("Ante", 1)
Insurance = Outcome("Insurance", INSURANCE_ODDS)
EvenMoney = Outcome("Even Money", 1)
Blackjack = blackjackOutcome(BOOK)
Win = Outcome("Win", 1)
Push = Outcome("Push", 0)
Lose = Outcome("Lose", -1)
_SPECIAL = frozenset({Result.BLACKJACK, Result.BONUS, Result.EVEN_MONEY})


def specialOutcome(rules: Rules, result: Result, won: int, bet: int) -> Outcome | None:
    """Of a hand whose `bet` has `won` so much. None unless it is paid in a way of its own."""
    if result not in _SPECIAL:
        return None
    if result is Result.BONUS:
        return Outcome("Bonus", Fraction(won, bet)) if won else None
    return blackjackOutcome(rules) if result is Result.BLACKJACK else EvenMoney


class Bet(BookClass):
    """Dollars on an outcome. An Ante that wins at other odds takes another, as `Blackjack`."""

    PASSED_OVER = dict.fromkeys(
        ("winAmount", "loseAmount"), "To pay other odds, override the game's check_winner."
    )

    outcome = Checked[Outcome](check_kind, Outcome)

    def __init__(self, amount: Amount | float, outcome: Outcome) -> None:
        self._amount = amount if type(amount) is int else exact(amount)
        self.outcome = outcome
        self.free: Amount = 0
        """The part of the amount that the house put up. It wins like money, and costs nothing."""

    @property
    def amountBet(self) -> Amount:
        return self._amount

    @amountBet.setter
    def amountBet(self, amount: Amount | float) -> None:
        self._amount = exact(amount)

    def winAmount(self) -> Amount:
        """What a win returns, the amount bet included."""
        return exact(self.amountBet + self.outcome.winAmount(self.amountBet))

    def loseAmount(self) -> Amount:
        return self.amountBet

    def __repr__(self) -> str:
        return f"Bet({self.amountBet}, {self.outcome})"
