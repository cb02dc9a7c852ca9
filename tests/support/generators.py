"""Random rules, charts and sessions, from a `random.Random` or as Hypothesis strategies."""

import random

from hypothesis import strategies as st

from game.core.cards import STANDARD_PACK, Pack
from game.core.rules import BOOK, CHOICES, RULE_PRESETS, Rules
from game.core.seats import ALONE, MAX_OWN, MAX_SPOTS, OTHER, YOU
from game.core.side_bets import SIDE_BETS, SideBet
from game.play.session import Session
from game.play.spots import lay_table
from game.strategy.chart import CELLS, ROWS, UP_CARDS, Chart, codes_for
from game.strategy.lookup import codes_at, rows_at

# A fair shoe seldom deals resplits, charlies or insured blackjacks. These deal little else.
_EVENTFUL_RANKS = ((1, 8), (1, 10, 13), (1, 2, 3), (1, 1, 5, 8, 8, 10, 12), (4, 4, 5, 6, 7))


COUNTABLE_PRESETS = {name: rules for name, rules in RULE_PRESETS.items() if not rules.is_infinite}
FINITE_CHOICES = CHOICES | {"decks": CHOICES["decks"][:-1]}


def random_rules(rng: random.Random) -> Rules:
    """Each rule has a stream of its own, so that a new one leaves a seed's other choices alone."""
    seed = rng.getrandbits(32)
    chosen = {
        key: random.Random(f"{seed} {key}").choice(each) for key, each in FINITE_CHOICES.items()
    }
    if chosen["free_bets"] and random.Random(seed).random() < 0.5:
        chosen |= {"double_rescue": False, "max_doubles": 1}
    elif chosen["double_rescue"] or chosen["max_doubles"] > 1:
        chosen["free_bets"] = False
    rules = Rules(**chosen, shuffle_after=0)
    return rules.change(shuffle_after=rng.randrange(rules.shoe_size))


def random_chart(rng: random.Random, rules: Rules | None = None) -> Chart:
    """With `rules`, it has digits, and most of the further rows that those use."""
    codes = {cell: rng.choice(codes_at(BOOK, cell.hand)) for cell in CELLS}
    chart = Chart(codes, insurance=rng.random() < 0.5, even_money=rng.random() < 0.5)
    for hand in rows_at(rules) if rules else ():
        if hand in ROWS or rng.random() < 0.8:
            for up in UP_CARDS:
                if hand not in ROWS or rng.random() < 0.3:
                    chart[hand, up] = rng.choice(codes_for(hand))
    return chart


def random_seats(rng: random.Random) -> tuple:
    own = rng.randint(1, MAX_OWN)
    seats = [YOU] * own + [OTHER] * rng.randint(0, MAX_SPOTS - own)
    return tuple(rng.sample(seats, len(seats)))


def random_spots(rng: random.Random, rules: Rules, bankroll: int) -> tuple:
    """Bets that the bankroll covers, on a table that is often the plain one."""
    seats = ALONE if rng.random() < 1 / 3 else random_seats(rng)
    antes, sides = [], []
    for _ in range(seats.count(YOU)):
        ante = rng.choice((0, 500, 700, 700))
        bets = [SideBet(name, 100) for name in SIDE_BETS if ante and rng.random() < 0.2]
        if ante + 100 * len(bets) <= bankroll:
            antes.append(ante)
            sides.append(bets)
            bankroll -= ante + 100 * len(bets)
    return lay_table(rules, seats, antes, sides)


def eventful_cards(rng: random.Random, count: int, pack: Pack = STANDARD_PACK) -> list:
    ranks = rng.choice(_EVENTFUL_RANKS)
    return rng.choices([card for card in pack.cards if card.rank in ranks], k=count)


def random_session(rng: random.Random, rules: Rules | None = None) -> Session:
    """Often short of money, and often with eventful cards on top of the shoe."""
    rules = rules or random_rules(rng)
    stack = eventful_cards(rng, rng.choice((0, 30, 30)), rules.pack)
    shoe = rules.new_shoe(seed=rng.getrandbits(32), stack=stack)
    return Session(rules=rules, shoe=shoe, bankroll=rng.choice((500, 750, 1000, 1750, 9000, 9000)))


rngs = st.integers(0, 2**32).map(random.Random)
any_rules = rngs.map(random_rules)
any_chart = rngs.map(random_chart)
