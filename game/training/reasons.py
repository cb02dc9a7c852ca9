"""Why a sentence of a chart is right, or where it is wrong, from exact figures.

A reason is given only if the figures bear it out in every cell that it speaks of.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from game import analysis
from game.analysis.composition import Composition, blackjack_chance
from game.analysis.position import Position
from game.core.actions import Action, offers_early_surrender
from game.core.cards import as_cards
from game.core.dealer import DEALER_STANDS_ON, dealer_peeks
from game.core.display import percent
from game.core.hands import is_pair, state_of
from game.core.rules import Rules
from game.strategy.chart import (
    DOUBLED_ROWS,
    FREE_ROWS,
    PAIR_ROWS,
    ROWS,
    UP_CARDS,
    UP_VALUES,
    Cell,
    Chart,
    plain_row,
    split_digit,
)
from game.strategy.code_words import digit_text
from game.strategy.lookup import look_up, pair_row
from game.strategy.table_chart import PAIR_TOTALS, fallback
from game.training.sentences import (
    PLAY_NAMES,
    Clause,
    Sentence,
    SentenceKind,
    is_free_play,
    play_words,
    up_cards_text,
)

_SAFE_HARD_TOTAL = 11
_NEAR_ZERO = 1e-12
_BEST = "No other play does better."


class Reason(NamedTuple):
    """About one of a sentence's plays."""

    play: str
    """Such as "Stand against 2 to 6"."""
    text: str
    example: str
    """A hand such as "10,6 against 6". Empty if no first two cards make this play."""
    values: Mapping[str, float]
    """The example's mean result after each action, in bets, the best first."""


class Reasoner:
    """Finds the reasons for one chart, which is as `table_chart` gives it."""

    def __init__(self, rules: Rules, chart: Chart) -> None:
        self._rules, self._chart = rules, chart
        self._analysis = analysis.analyse(rules, chart)
        self._cards = dict(zip(UP_CARDS, map(rules.pack.card_worth, UP_VALUES), strict=True))
        self._dealer = {
            up: analysis.dealer_chances(rules, card) for up, card in self._cards.items()
        }
        self._openings = _openings(rules)

    def reasons(self, sentences: Sequence[Sentence]) -> list[list[Reason]]:
        """For each sentence, one for each of its plays."""
        clauses = [clause for each in sentences for clause in each.clauses]
        needed = {hand for clause in clauses for hand in self._hands_to_value(clause)}
        # By up card, as the dealer's chances are worked out afresh whenever that changes.
        values = {hand: self._values(*hand) for hand in sorted(needed)}
        return [
            [self._insurance()]
            if each.kind is SentenceKind.INSURANCE
            else [self._reason(clause, values) for clause in each.clauses]
            for each in sentences
        ]

    def _reason(self, clause: Clause, values: Mapping[tuple[str, str], dict[str, float]]) -> Reason:
        ups = {cell.up for cell in clause.cells}
        hands = self._hands_to_value(clause)
        play = _play_title(clause)
        if len(ups) < len(UP_CARDS) and clause.code != "R" and not _is_long(clause):
            play += f" against {up_cards_text(ups)}"
        busts = sorted(map(self._busts, ups))
        span = " to ".join(dict.fromkeys(percent(each, 0) for each in (busts[0], busts[-1])))
        fault = self._fault(clause)
        why = fault or _why_at_other_games(self._rules, clause)
        why = why or self._why_returned(clause, {hand: values[hand] for hand in hands})
        why = why or _why(self._rules, clause, [values[hand] for hand in hands])
        but = ", not counting a 22, which pushes" if self._rules.dealer_22_pushes else ""
        dealer = "" if _is_long(clause) else f"The dealer busts {span} of the time{but}. "
        text = f"{dealer}{why}{self._exception(clause)}"
        if not hands:
            return Reason(play, text, "", {})
        # A cell's best play need not be the best with every two cards that make its total.
        name = PLAY_NAMES.get(clause.code[0])
        fitting = (hand for hand in hands if (next(iter(values[hand])) == name) != bool(fault))
        up, cards = next(fitting, hands[0])
        return Reason(play, text, f"{cards} against {up_cards_text([up])}", values[up, cards])

    def _why_returned(
        self, clause: Clause, hands: Mapping[tuple[str, str], Mapping[str, float]]
    ) -> str:
        """For a double that original bets only makes safe from a blackjack that is yet to show."""
        rules = self._rules
        if not (rules.returns_added_bets and _is_plain_double(rules, clause)):
            return ""
        risks = {hand: self._unpeeked_blackjack(*hand) for hand in hands}
        if any(risks.values()) and all(hands[hand]["double"] + risks[hand] > 0 for hand in hands):
            return (
                "The extra bet comes back if the dealer has a blackjack, "
                "and otherwise wins more often than it loses."
            )
        return ""

    def _unpeeked_blackjack(self, up: str, cards: str) -> float:
        if self._peeks(up):
            return 0.0
        card = self._cards[up]
        shoe = Composition.of_table(self._rules).without(card.rank).values()
        return blackjack_chance(shoe, card.value, *(each.value for each in as_cards(cards)))

    def _exception(self, clause: Clause) -> str:
        """Names the clause's cells in which the play is only the fallback of a surrender."""
        ups: dict[str, list[str]] = {}
        for cell in clause.cells:
            if self._surrenders(cell) and clause.code not in {"R", "N"} and not _is_long(clause):
                ups.setdefault(cell.hand, []).append(cell.up)
        hands = "; ".join(f"{hand} against {up_cards_text(each)}" for hand, each in ups.items())
        return f" If you may, surrender first with {hands}." if hands else ""

    def _surrenders(self, cell: Cell) -> bool:
        return self._chart[cell][0] == "R" and cell.hand in ROWS

    def _busts(self, up: str) -> float:
        """The dealer's chance of a bust, once any peek has found no blackjack."""
        chances = self._dealer[up]
        return chances["bust"] / (1 - chances["blackjack"]) if self._peeks(up) else chances["bust"]

    def _peeks(self, up: str) -> bool:
        return dealer_peeks(self._rules, UP_VALUES[UP_CARDS.index(up)])

    def _rivals(self, clause: Clause, cell: Cell) -> dict[str, float]:
        """The gain from each code that would go against the clause."""
        gains, (own, digit) = self._analysis[cell].gains, split_digit(self._chart[cell])
        if cell.hand not in ROWS:
            return dict(gains)
        if clause.code == "N":
            return {"P": gains["P"]}
        if _is_long(clause):
            return {code: gain for code, gain in gains.items() if split_digit(code)[0] == own}
        if digit:
            # The digit has a sentence of its own, which answers for it.
            gains = {code: gain for code, gain in gains.items() if split_digit(code)[0] != own}
        if clause.code == "R":
            return {code: gain for code, gain in gains.items() if code[0] != "R"}
        if own[0] == "R":
            return {fallback(code): gain for code, gain in gains.items() if code[0] == "R"}
        return dict(gains)

    def _fault(self, clause: Clause) -> str:
        """What is wrong with the clause, or "" if no other play does better in its cells."""
        if not any(self._analysis[cell].frequency for cell in clause.cells):
            return "This chart never leads to these hands."
        best = {cell: max(self._rivals(clause, cell).values()) for cell in clause.cells}
        wrong = [cell for cell in best if best[cell] > _NEAR_ZERO]
        if not wrong:
            return ""
        worst = max(wrong, key=best.__getitem__)
        rivals, plainest = self._rivals(clause, worst), self._analysis[worst].best_code
        code = max(rivals, key=lambda code: (rivals[code], code == plainest))
        better = self._better_text(worst, code)
        where = f"in {len(wrong)} of these {len(best)} cases" if len(best) > 1 else "here"
        return f"Another play does better {where}: with {worst}, {better}."

    def _better_text(self, cell: Cell, code: str) -> str:
        if code == "N":
            return "play the total"
        own, (plain, digit) = split_digit(self._chart[cell])[0], split_digit(code)
        if plain == own or (own[0] == "R" and plain == fallback(own)):
            return digit_text(digit) if digit else "do not hit a long hand"
        if plain[0] == own[0] == "D":
            better = f"{PLAY_NAMES[fallback(plain)]} when you cannot double"
        else:
            better = play_words(plain, cell.hand)
        return f"{better}, but {digit_text(digit)}" if digit else better

    def _hands_to_value(self, clause: Clause) -> list[tuple[str, str]]:
        """Up cards and first two cards that make the play, starting with the cell to show."""
        if _is_long(clause):
            return []
        cells = [
            cell
            for cell in clause.cells
            if (self._chart[cell][0] == "R") == (clause.code == "R") and cell.hand in self._openings
        ]
        cells.sort(key=lambda cell: self._stake(clause, cell))
        # Only what is said of doubles and splits rests on every hand's value.
        cells = cells if clause.code[0] in "DP" else cells[:1]
        return [(cell.up, cards) for cell in cells for cards in self._openings[cell.hand]]

    def _stake(self, clause: Clause, cell: Cell) -> float:
        """Lowest where the play matters most. A wrong play comes first, to show its fault."""
        rivals = self._rivals(clause, cell)
        gain = max((gain for gain in rivals.values() if abs(gain) > _NEAR_ZERO), default=0.0)
        return -1 - gain if gain > 0 else gain

    def _values(self, up: str, cards: str) -> dict[str, float]:
        rules, position = self._rules, Position(cards, self._cards[up])
        is_early = offers_early_surrender(rules, position.up.value)
        play = look_up(self._chart, rules, position.hand_state(rules), position.up.value).action
        if is_early and play is Action.SURRENDER:
            position = Position(cards, position.up, offer=Action.SURRENDER)
        values = dict(analysis.position_values(rules, self._chart, position).actions)
        if is_early and not position.offer:
            del values[Action.SURRENDER]
        return _ranked(values, "play on")

    def _insurance(self) -> Reason:
        cards = f"{self._cards['10'].name},9"
        position = Position(cards, "A", offer=Action.INSURE)
        values = analysis.position_values(self._rules, self._chart, position).actions
        text = (
            "It pays 2 to 1, so it needs a dealer blackjack 33.3% of the time. "
            f"An ace has one only {percent(self._dealer['A']['blackjack'], 1)} of the time."
        )
        return Reason("Insurance", text, f"{cards} against ace", _ranked(values, "decline"))


def _ranked(values: Mapping[Action, float], declining: str) -> dict[str, float]:
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    return {declining if each is Action.DECLINE else str(each): values[each] for each in ranked}


def _openings(rules: Rules) -> dict[str, list[str]]:
    """By row, the first two cards that it decides, those with the highest card first."""
    found: dict[str, list[str]] = {}
    for values in combinations_with_replacement(UP_VALUES[::-1], 2):
        cards = [*map(rules.pack.card_worth, values)]
        is_split = is_pair(rules, *cards) and rules.max_hands > 1
        row = pair_row(values[0]) if is_split else str(state_of(rules, cards).total)
        found.setdefault(row, []).append(",".join(card.name for card in cards))
    return found


def _totals(clause: Clause) -> Iterator[tuple[bool, int]]:
    """Whether each hand is soft, and its points."""
    for hand, _ in clause.cells:
        kind, points = plain_row(PAIR_TOTALS.get(hand, hand)).split()
        yield kind == "soft", int(points)


def _is_long(clause: Clause) -> bool:
    return clause.code[0] == "H" and clause.code != "H"


def _free_plays(rules: Rules, clause: Clause) -> set[bool]:
    return {is_free_play(rules, cell.hand, clause.code) for cell in clause.cells}


def _is_plain_double(rules: Rules, clause: Clause) -> bool:
    """One that wins or loses twice the bet, so that its value says which is likelier."""
    is_paid = _free_plays(rules, clause) == {False}
    return clause.code[0] == "D" and is_paid and not rules.plays_on_after_a_double


def _play_title(clause: Clause) -> str:
    if clause.code == "N":
        return "Do not split"
    return play_words(clause.code, clause.cells[0].hand).capitalize()


def _why_at_other_games(rules: Rules, clause: Clause) -> str:
    """For a best play that only a bonus, a charlie, a free bet or a rescue explains."""
    row = clause.cells[0].hand
    if row in DOUBLED_ROWS:
        return {
            "Rs": "Standing loses more than half of the doubled bet on average, so give up half.",
            "Ds": "One more card is worth twice the bet again.",
            "S": "You may not hit, and no other play does better.",
        }[clause.code]
    if _is_long(clause):
        prizes = (
            ["a 21 of five or more cards pays a bonus unless it is doubled"]
            if rules.bonus_21s
            else []
        )
        prizes += [f"{rules.charlie} cards win if they do not bust"] if rules.charlie else []
        return (
            f"Another card is worth more than usual: {', and '.join(prizes)}." if prizes else _BEST
        )
    if _free_plays(rules, clause) == {True}:
        return (
            "On two cards the house puts up the extra bet. "
            "It wins like your own money, and costs you nothing if it loses."
        )
    if row in FREE_ROWS and clause.code[0] != "D":
        return "A free bet pays nothing on a push and costs nothing on a loss, so only wins count."
    return ""


def _why(rules: Rules, clause: Clause, hands: Sequence[Mapping[str, float]]) -> str:
    """The reason for a play that is the best in all of its cells."""
    letter, totals = clause.code[0], list(_totals(clause))
    cannot_bust = all(soft or points <= _SAFE_HARD_TOTAL for soft, points in totals)
    is_stiff = all(not soft and _SAFE_HARD_TOTAL < n < DEALER_STANDS_ON for soft, n in totals)
    if letter == "R":
        return "Played on, these hands lose more than half a bet on average."
    if letter == "D" and hands and all(each["double"] > 0 for each in hands):
        if _is_plain_double(rules, clause):
            return "With one more card you win more often than you lose, so bet twice as much."
        return "With one more card these hands make money on average, so double the bet."
    if letter == "P" and hands:
        wins = {each["split"] > 0 for each in hands}
        one_way = "win more" if True in wins else "lose less"
        return f"Two hands {'win more, or lose less,' if len(wins) > 1 else one_way} than one."
    if letter == "N" or (letter in "HS" and clause.cells[0].hand in PAIR_ROWS):
        return "Two hands would do worse than one."
    if letter == "S":
        if is_stiff:
            return "A hit could bust you first, so leave the risk to the dealer."
        return "Another card does more harm than good."
    if letter == "H" and is_stiff:
        return "Standing wins only then, which is too seldom: take the risk of a card."
    if letter == "H" and cannot_bust:
        return "One card cannot bust you, so take it, at no extra bet."
    return _BEST
