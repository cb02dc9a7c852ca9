"""The table rules, each declared once, and the preset tables."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from game.core.cards import ACE, INFINITE, MAX_DECKS, SPANISH_PACK, STANDARD_PACK, Card, Pack
from game.core.declarations import Amount, Option, as_json, declare, declared_in
from game.core.display import Summary
from game.core.errors import InputError, check_kind, is_number, one_of, unknown
from game.core.fields import set_fields
from game.core.money import MAX_DOLLARS
from game.core.shoe import Shoe
from game.core.wording import plural

MAX_HANDS = 4
DECKS_CUT = "decks_cut"
_SHOE, _MONEY, _DOUBLING, _SPLITTING, UNUSUAL = GROUPS = (
    "Shoe and dealer",
    "Payouts and limits",
    "Doubling",
    "Splitting",
    "Unusual rules",
)
_PACKS = {"standard": STANDARD_PACK, "spanish": SPANISH_PACK}
_ALLOWED = {True: Option("Allowed"), False: Option("Not allowed")}
NOTHING_TO_COUNT = "Infinite decks never change, so there is nothing to shuffle or count."
_AS_GOOD_AS_INFINITE = 10**13
"""With so many decks, the cards that are gone change no chance by as much as 1e-13."""


def _if_every_blackjack_is_peeked(rules: "Rules") -> str:
    is_idle = rules.peek == "ace_and_ten"
    return "No effect here: the dealer peeks at every blackjack." if is_idle else ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """One table's rules, checked when made. The defaults are the book's; limits are dollars."""

    decks: int | str = declare(
        5,
        group=_SHOE,
        label="Decks",
        help="Packs of cards in the shoe.",
        options={
            **{n: Option(str(n), plural(n, "deck")) for n in range(1, MAX_DECKS + 1)},
            INFINITE: Option("Infinite", "infinite decks"),
        },
    )
    deck: str = declare(
        "standard",
        group=UNUSUAL,
        label="Kind of deck",
        help="A Spanish deck has jacks, queens and kings, but no 10s.",
        options={"standard": Option("Standard"), "spanish": Option("Spanish", "no 10s", "No 10s")},
    )
    shuffle_after: int = declare(
        150,
        group=_SHOE,
        label="Shuffle after",
        help="Cards dealt; 0 shuffles every round.",
        amount=Amount(
            "cards", lambda rules: (0, min(rules.deck_count, MAX_DECKS) * rules.pack.size - 1)
        ),
        idle=lambda rules: (
            "No effect here: infinite decks need no shuffle." if rules.is_infinite else ""
        ),
    )
    dealer_hits_soft_17: bool = declare(
        False,
        group=_SHOE,
        label="Dealer on soft 17",
        help="A 17 with an ace counted as 11.",
        options={
            True: Option("Hits", "dealer hits soft 17", "Dealer hits soft 17"),
            False: Option("Stands", "dealer stands on soft 17", "Dealer stands on all 17s"),
        },
    )
    blackjack_pays: str = declare(
        "3:2",
        group=_MONEY,
        label="Blackjack pays",
        help="An ace and a ten-value card as the first two.",
        options={odds: Option(odds, odds) for odds in ("3:2", "6:5", "7:5", "1:1", "2:1")},
    )
    dealer_22_pushes: bool = declare(
        False,
        group=UNUSUAL,
        label="Dealer on 22",
        help="A push gives back the bet of every hand that stood.",
        options={
            True: Option("Pushes", "dealer 22 pushes", "22 pushes"),
            False: Option("Busts"),
        },
    )
    peek: str = declare(
        "ace",
        group=_SHOE,
        label="Hole card",
        help="When the dealer checks for blackjack.",
        options={
            "ace_and_ten": Option("Peek: ace or ten"),
            "ace": Option("Peek: ace only"),
            "none": Option("No hole card", "no hole card", "No hole card"),
        },
    )
    double_on: str = declare(
        "any",
        group=_DOUBLING,
        label="Double on",
        help="Twice the bet, for exactly one more card.",
        options={
            "any": Option("Any total"),
            "9-11": Option("Hard 9 to 11"),
            "10-11": Option("Hard 10 or 11"),
            "none": Option("No doubling", "no doubling", "No doubling"),
        },
    )
    double_any_cards: bool = declare(
        True,
        group=_DOUBLING,
        label="Double after a hit",
        help="On three or more cards.",
        options=_ALLOWED,
    )
    double_after_split: bool = declare(
        True,
        group=_DOUBLING,
        label="Double after a split",
        help="On each split hand.",
        options=_ALLOWED,
    )
    split_by: str = declare(
        "rank",
        group=_SPLITTING,
        label="A pair is two cards of",
        help="By value, a king and a queen are a pair.",
        options={"rank": Option("The same rank"), "value": Option("The same value")},
    )
    max_hands: int = declare(
        4,
        group=_SPLITTING,
        label="Split up to",
        help="Each new hand costs another bet.",
        options={
            1: Option("No splitting"),
            **{n: Option(f"{n} hands") for n in range(2, MAX_HANDS + 1)},
        },
    )
    resplit_aces: bool = declare(
        True,
        group=_SPLITTING,
        label="Resplit aces",
        help="When a split ace draws an ace.",
        options=_ALLOWED,
    )
    hit_split_aces: bool = declare(
        True,
        group=_SPLITTING,
        label="Hit split aces",
        help="If not, each gets one card.",
        options=_ALLOWED,
    )
    blackjack_after_split: bool = declare(
        True,
        group=_SPLITTING,
        label="Two-card 21 after a split",
        help="Whether it pays as a blackjack.",
        options={True: Option("Is a blackjack"), False: Option("Is a plain 21")},
    )
    surrender: str = declare(
        "none",
        group=_MONEY,
        label="Surrender",
        help="Give up half the bet. Early works even against a blackjack; "
        "“2 to 10” means not against an ace.",
        options={
            "none": Option("None"),
            "late": Option("Late", "late surrender"),
            "early": Option("Early", "early surrender"),
            "early_ten": Option("Early, 2 to 10", "early surrender against 2 to 10"),
            "late_ten": Option("Late, 2 to 10", "late surrender against 2 to 10"),
        },
    )
    original_bets_only: bool = declare(
        False,
        group=_SHOE,
        label="Original bets only",
        help="Doubles and splits come back from a blackjack that was not peeked at.",
        options={
            True: Option("Yes", "original bets only", "Original bets only"),
            False: Option("No"),
        },
        idle=lambda rules: (
            _if_every_blackjack_is_peeked(rules)
            or (
                ""
                if rules.dealer_blackjack_beats_21
                else "No effect here: a blackjack is a plain 21."
            )
        ),
    )
    charlie: int | None = declare(
        None,
        group=UNUSUAL,
        label="Charlie",
        help="A hand of this many cards wins if it has not bust.",
        options={
            None: Option("None"),
            **{
                n: Option(f"{n} cards", f"{n}-card charlie", f"{n}-card charlie wins")
                for n in (5, 6, 7)
            },
        },
    )
    dealer_wins_ties: str = declare(
        "none",
        group=UNUSUAL,
        label="Dealer wins ties",
        help="Two blackjacks still push.",
        options={
            "none": Option("Never"),
            "17-19": Option("At 17 to 19", "ties at 17 to 19 lose", "Ties at 17 to 19 lose"),
            "all": Option("Always", "ties lose", "Ties lose"),
        },
    )
    always_wins: str = declare(
        "none",
        group=UNUSUAL,
        label="Always wins",
        help="Even against the dealer's blackjack. There is then no even money.",
        options={
            "none": Option("No hand"),
            "blackjack": Option("A blackjack", "blackjack always wins", "Blackjack always wins"),
            "21": Option("Any 21", "21 always wins", "21 always wins"),
        },
    )
    bonus_21s: bool = declare(
        False,
        group=UNUSUAL,
        label="Bonus 21s",
        help="More for a 21 of five or more cards, 6-7-8 or 7-7-7, unless doubled.",
        options={
            True: Option("Paid", "bonus 21s", "Bonus 21s"),
            False: Option("None"),
        },
    )
    double_rescue: bool = declare(
        False,
        group=UNUSUAL,
        label="Rescue a double",
        help="Surrender a doubled hand, for half of its bet.",
        options={
            True: Option("Allowed", "double rescue", "Double rescue"),
            False: Option("Not allowed"),
        },
    )
    max_doubles: int = declare(
        1,
        group=UNUSUAL,
        label="Double a hand",
        help="Each further double doubles the whole bet, for one more card.",
        options={
            1: Option("Once"),
            2: Option("Up to twice", "double twice", "Double twice"),
            3: Option("Up to 3 times", "double up to 3 times", "Double up to 3 times"),
        },
    )
    free_bets: bool = declare(
        False,
        group=UNUSUAL,
        label="Free bets",
        help="The house pays to double hard 9, 10 or 11, and to split anything but tens.",
        options={
            True: Option("Given", "free doubles and splits", "Free doubles and splits"),
            False: Option("None"),
        },
    )
    dealer_blackjack_beats_21: bool = declare(
        True,
        group=UNUSUAL,
        label="Dealer's blackjack",
        help="When it was not peeked at, and the hand is no blackjack.",
        options={
            True: Option("Beats a 21"),
            False: Option(
                "Is a plain 21", "dealer's blackjack ties 21", "Dealer's blackjack ties 21"
            ),
        },
        idle=_if_every_blackjack_is_peeked,
    )
    min_bet: int = declare(
        5,
        group=_MONEY,
        label="Minimum bet",
        help="A whole amount.",
        amount=Amount("dollars", lambda _: (1, MAX_DOLLARS)),
    )
    max_bet: int = declare(
        500,
        group=_MONEY,
        label="Maximum bet",
        help="Doubles and splits may go above it.",
        amount=Amount("dollars", lambda rules: (rules.min_bet, MAX_DOLLARS)),
    )

    def __post_init__(self) -> None:
        for key, rule in DECLARED_RULES.items():
            rule.check(getattr(self, key), self)
        if self.is_infinite:
            set_fields(self, shuffle_after=0)
        if self.free_bets and self.plays_on_after_a_double:
            other = "rescuing a double (double_rescue)"
            if not self.double_rescue:
                other = "doubling again (max_doubles)"
            raise InputError(f"Free bets (free_bets) cannot go with {other}. Turn one of them off.")

    @property
    def plays_on_after_a_double(self) -> bool:
        return self.double_rescue or self.max_doubles > 1

    @property
    def pack(self) -> Pack:
        return _PACKS[self.deck]

    @property
    def returns_added_bets(self) -> bool:
        """Whether a dealer's blackjack that was not peeked at takes the original bet only."""
        return self.original_bets_only and self.dealer_blackjack_beats_21

    @property
    def is_infinite(self) -> bool:
        return self.decks == INFINITE

    @property
    def deck_count(self) -> int:
        """To work out chances with. It is huge for infinite decks, so never show it."""
        return self.decks if isinstance(self.decks, int) else _AS_GOOD_AS_INFINITE

    @property
    def finite_decks(self) -> int:
        """For whatever follows the cards that are gone, which infinite decks must refuse."""
        self.check_finite()
        return self.deck_count

    def check_finite(self) -> None:
        if self.is_infinite:
            raise InputError(f"{NOTHING_TO_COUNT} Choose a table with 1 to {MAX_DECKS} decks.")

    @property
    def shoe_size(self) -> int:
        """Huge for infinite decks."""
        return self.deck_count * self.pack.size

    @property
    def shoe_cards(self) -> tuple[Card, ...]:
        """Before any shuffle."""
        return self.finite_decks * self.pack.cards

    def new_shoe(self, **state: Any) -> Shoe:
        """It takes any other fields of a `Shoe`, such as the `seed`."""
        return Shoe(decks=self.decks, pack=self.pack, **state)

    def change(self, /, **changes: Any) -> "Rules":
        """New rules with `changes`. `shuffle_after`, unless given, follows the shoe's size.

        `decks_cut` may be given in place of `shuffle_after`.
        """
        if DECKS_CUT in changes:
            if "shuffle_after" in changes:
                raise InputError(f"Give shuffle_after or {DECKS_CUT}, not both.")
            cut = changes.pop(DECKS_CUT)
            return with_decks_cut(self.change(**changes), cut)
        for key in changes:
            if key not in DECLARED_RULES:
                raise unknown("rule", key, (*DECLARED_RULES, DECKS_CUT))
        if changes.keys() & {"decks", "deck"} and "shuffle_after" not in changes:
            changed = replace(self, **changes, shuffle_after=0)
            size = 0 if changed.is_infinite else changed.shoe_size
            depth = VEGAS if self.is_infinite else self
            changes["shuffle_after"] = depth.shuffle_after * size // depth.shoe_size
        return replace(self, **changes)

    def to_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in DECLARED_RULES}

    def _repr_html_(self) -> str:
        rows = [(key, str(value)) for key, value in self.to_dict().items()]
        title = f"Rules: {rules_preset_name(self) or 'custom'}"
        return Summary(title, [[("Rule", "Value"), *rows]]).html()

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Rules":
        """A missing key takes the value of the data's "preset", or else the book's."""
        check_kind("The rules", data, Mapping)
        changes = {str(key): value for key, value in data.items()}
        return rules_preset(changes.pop("preset", "book")).change(**changes)


DECLARED_RULES = declared_in(Rules)
CHOICES = {key: tuple(rule.options) for key, rule in DECLARED_RULES.items() if rule.options}
"""The values of each rule that is not typed as a number."""
_BUT_FOR_AN_ACE = {"early_ten": "early", "late_ten": "late"}


def against(rules: Rules, up: int) -> Rules:
    """The rules as they are under one up card, where surrender is none, late or early."""
    if kind := _BUT_FOR_AN_ACE.get(rules.surrender):
        return _with_surrender(rules, "none" if up == ACE else kind)
    return rules


@lru_cache(maxsize=32)
def _with_surrender(rules: Rules, kind: str) -> Rules:
    return replace(rules, surrender=kind)


def decks_cut(rules: Rules) -> float:
    """The decks behind the cut card, to two places, which is enough to name each card."""
    return round(rules.finite_decks - rules.shuffle_after / rules.pack.size, 2)


def with_decks_cut(rules: Rules, decks: float) -> Rules:
    """The rules with so many decks cut off, to the nearest card."""
    least = round(1 / rules.pack.size, 2)
    if not (is_number(decks) and least <= decks <= rules.finite_decks):
        raise InputError(
            f"The decks cut off must be a number from {least} (one card) to {rules.decks} "
            f"(the whole shoe), not {as_json(decks)}."
        )
    return replace(rules, shuffle_after=rules.shoe_size - int(rules.pack.size * decks + 0.5))


BOOK = Rules()
VEGAS = Rules(
    decks=6,
    shuffle_after=234,
    peek="ace_and_ten",
    double_any_cards=False,
    split_by="value",
    resplit_aces=False,
    hit_split_aces=False,
    blackjack_after_split=False,
)
RULE_PRESETS: Mapping[str, Rules] = {
    "book": BOOK,
    "vegas": VEGAS,
    "vegas-h17": VEGAS.change(dealer_hits_soft_17=True, surrender="late", resplit_aces=True),
    "atlantic-city": VEGAS.change(decks=8, shuffle_after=312, surrender="late"),
    "european": VEGAS.change(peek="none", double_on="9-11", max_hands=2),
    "double-deck": VEGAS.change(decks=2, shuffle_after=70, dealer_hits_soft_17=True),
    "single-deck-6-5": VEGAS.change(
        decks=1,
        shuffle_after=30,
        dealer_hits_soft_17=True,
        blackjack_pays="6:5",
        double_after_split=False,
    ),
    "spanish-21": VEGAS.change(
        deck="spanish",
        dealer_hits_soft_17=True,
        double_any_cards=True,
        resplit_aces=True,
        hit_split_aces=True,
        surrender="late",
        always_wins="21",
        bonus_21s=True,
        double_rescue=True,
    ),
    "free-bet": VEGAS.change(
        dealer_hits_soft_17=True, resplit_aces=True, dealer_22_pushes=True, free_bets=True
    ),
    "textbook": VEGAS.change(
        decks=INFINITE,
        peek="none",
        double_on="none",
        max_hands=1,
        blackjack_pays="1:1",
        dealer_blackjack_beats_21=False,
    ),
}


def rules_preset(name: object) -> Rules:
    """The rules of a preset table, such as "book" or "vegas"."""
    return RULE_PRESETS[one_of("rules preset", name, RULE_PRESETS)]


def rules_preset_name(rules: Rules) -> str | None:
    """The preset that `rules` equal, if any."""
    return next((name for name, preset in RULE_PRESETS.items() if preset == rules), None)
