"""Every way that a round can go, by the real engine. It knows nothing of the analysis."""

from collections import Counter

from game.core.cards import Card
from game.core.totals import total_of
from game.play.round import Need

ANTE = 1000
BANKROLL = 100 * ANTE
HOLE = 3
"""The hole card's place in the order dealt."""

# Few ranks keep a walk short. Each is a rank and the most cards of it.
_THEMES = (
    {1: 5, 9: 2},
    {1: 2, 13: 5},
    {8: 6, 1: 1},
    {1: 2, 6: 3},
    {2: 3, 1: 3},
    {5: 3, 4: 2, 1: 1},
    {7: 5, 3: 2},
)


class RanOutError(Exception):
    """A round needs a card, and the shoe has none."""


def small_shoe(rng, rules, theme=None):
    """A few cards, and enough tens that no round can use them all."""
    # These sevens are all spades, and the analysis takes a 7-7-7 at its average bonus.
    theme = theme or rng.choice(_THEMES[:-1] if rules.bonus_21s else _THEMES)
    cards = [Card(rank, "s") for rank in theme for _ in range(theme[rank] - rng.randrange(2))]
    while len(cards) < 10 or sum(card.value for card in cards) < 30 * rules.max_hands + 26:
        cards.append(rules.pack.card_worth(10))
    return cards


def walk(starts, decide):
    """From each (round, cards left, chance), yield each later (round, chance).

    Rounds that differ only in the order of their cards are merged, a step at a time.
    """
    while starts:
        merged = {}
        for round_, left, chance in starts:
            yield round_, chance
            for after, rest, share in _steps(round_, left, decide):
                merged.setdefault(_key(after, rest), [after, rest, 0])[2] += chance * share
        starts = list(merged.values())


def _steps(round_, left, decide):
    if round_.needs is Need.DECISION:
        after = round_.copy()
        after.act(decide(round_))
        yield after, left, 1
    elif round_.needs is Need.CARD:
        if not left:
            raise RanOutError
        for card, count in left.items():
            after = round_.copy()
            after.deal(card)
            yield after, left - Counter([card]), count / left.total()


def _key(round_, left):
    is_long = round_.rules.bonus_21s
    hands = tuple(
        (hand.stake, hand.ending, total_of(hand.cards).points, is_long and len(hand.cards))
        if hand.ending
        else (hand.stake, hand.cards[:1], tuple(sorted(hand.cards)))
        for hand in round_.hands
    )
    hole = round_.record().cards[HOLE : HOLE + 1]
    dealer = (tuple(round_.dealer[:1]), hole, total_of(round_.dealer))
    return hands, dealer, round_.phase, round_.legal, round_.insurance, frozenset(left.items())
