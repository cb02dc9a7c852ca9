"""A seat passes over the methods that a player only inherits. Nobody can tell that it has."""

import random
from unittest import mock

import pytest

from game.book import BlackjackGame, BlackjackPlayer, BlackjackTable, Shoe, SimpleBlackjackPlayer
from game.book.trace import Trace
from game.strategy.betting import BETTING_SYSTEMS
from tests.support.generators import random_chart, random_rules, random_seats

NAMES = "evenMoney insurance surrender split doubleDown hit placeBets win leavesShoe".split()  # noqa: SIM905


def seen_by(player):
    table = player.table
    hands = [
        (*vars(hand.ante).values(), hand.cards, hand.splitDeclined, hand.fromSplit, hand.doubles)
        for hand in player
    ]
    felt = table.seen.copy(), table.upCard, table.bets.copy(), table.rules, table.sittingOut
    return repr((player.stake, player.betting, hands, felt))


def watched(seed, is_traced):
    """All that a player with some methods of its own can see, in them and between rounds."""
    rng, log = random.Random(seed), []
    rules = random_rules(rng)

    def own(name):
        def method(self, *given):
            log.append((name, seen_by(self) if given else self.stake))
            if name in {"surrender", "doubleDown", "hit"} and len(log) % 3 == 0:
                return False
            return getattr(SimpleBlackjackPlayer, name)(self, *given)

        return method

    methods = {name: own(name) for name in rng.sample(NAMES, rng.choice((0, 0, 1, 2)))}
    player = type("Mine", (SimpleBlackjackPlayer,), methods)(BlackjackTable(rules))
    player.chart, player.betting = random_chart(rng, rules), rng.choice(list(BETTING_SYSTEMS))
    player.stake = rules.min_bet * rng.choice((6, 1000))
    seats = rng.choice(("you", "you", random_seats(rng)))
    game = BlackjackGame(Shoe(rules.decks, seed=seed), player.table, seats=seats)
    while len(log) < 100 and player.playing():
        game.cycle(player, Trace() if is_traced else None)
        log.append(seen_by(player))
    return log


@pytest.mark.parametrize("seed", range(60))
def test_it_sees_the_same_as_when_every_call_is_made(seed):
    assert watched(seed, is_traced=False) == watched(seed, is_traced=True)


@pytest.mark.parametrize("where", ["player", "class", "base", "table"])
def test_a_method_that_is_replaced_between_rounds_is_called(where):
    table = BlackjackTable()
    game, player = (
        BlackjackGame(Shoe.stacked("10 9 10 10 " * 2), table),
        SimpleBlackjackPlayer(table),
    )
    game.cycle(player)
    owner, name = {
        "player": (player, "hit"),
        "class": (SimpleBlackjackPlayer, "hit"),
        "base": (BlackjackPlayer, "win"),
        "table": (table, "placeBet"),
    }[where]
    with mock.patch.object(owner, name, side_effect=KeyError(name)), pytest.raises(KeyError):
        game.cycle(player)
