"""Plays sessions, each from its own random stream, and sums up each one. Money is cents."""

from game.core.money import CENTS
from game.core.payouts import TENTHS
from game.core.seats import MAX_OWN
from game.simulation.kernels.alone import play_alone
from game.simulation.kernels.bets import (
    KIND,
    SCRIPTED,
    next_multiple,
    note_net,
    open_script,
    progression,
    restart,
    scripted_bet,
)
from game.simulation.kernels.counts import COUNTS, count_between_rounds
from game.simulation.kernels.generator import seed_stream
from game.simulation.kernels.hands import ANTE
from game.simulation.kernels.luck import add_shoes_earnings, clear_earnings, note_earnings
from game.simulation.kernels.results import add_noted, add_rounds, clear_results, note_alone
from game.simulation.kernels.rounds import NATURALS, ROUND_NET, play_round, result
from game.simulation.kernels.shoe import extend, open_shoe, shuffle
from game.simulation.piece import PATH_POINTS
from game.simulation.plan import BATCH_SESSIONS
from game.wasm.subset import floats, inline, int64s

UNLIMITED = 2**62
_CENTS_A_TENTH = CENTS // TENTHS

settings = int64s(15)
SHUFFLE_AFTER = 0
DEPTH = 1
"""How far a new shoe is shuffled at once."""
MIN_BET = 2
MAX_BET = 3
"""In dollars, as `bets` are."""
BANKROLL = 4
STOP_WIN = 5
STOP_LOSS = 6
COUNTING = 7
MANAGED = 8
"""Whether a bet depends on the rounds before: a progression, a bankroll or a stop."""
PATH_STRIDE = 9
LEAVE_BELOW = 10
"""The index of the lowest count at which the counter stays for another round."""
SEVERAL_SPOTS = 11
HAND_NEEDS = 12
ROUND_NEEDS = 13
"""The most half antes that one hand's doubles can take, and that a whole round can."""
REMOVES_LUCK = 14
bets = int64s(COUNTS)
"""The bet on each spot by count, before any progression. 0 sits out."""
spots_played = int64s(COUNTS)
"""How many of the user's spots are dealt at each count, if the bankroll covers them."""
spots_dealt = int64s(MAX_OWN + 1)
owners = int64s(MAX_OWN + 1)
"""The table as `play_round` takes it, by the number of the user's spots that are dealt."""

sums = int64s(BATCH_SESSIONS * 5)
ROUNDS = 0
NET = 1
WAGERED = 2
PEAK = 3
DEPARTURES = 4
SUMS = 5
moments = floats(BATCH_SESSIONS * 5)
"""Sums of squares and products, for the error bars. Floats, as they may overflow 64 bits."""
SQUARES = 0
SHOES = 1
SHOE_SQUARES = 2
SHOE_PRODUCTS = 3
SHOE_LENGTH_SQUARES = 4
MOMENTS = 5
paths = int64s(BATCH_SESSIONS * PATH_POINTS)
"""The net after every `PATH_STRIDE` rounds."""

last_round = int64s(3)
"""The last round's start and end in the shoe, and the index of the count that it was bet on."""

_multiple = int64s(1)


def play_sessions(seed: int, first: int, count: int, rounds: int) -> None:
    clear_results()
    if settings[REMOVES_LUCK]:
        clear_earnings()
    for slot in range(count):
        seed_stream(seed, first + slot)
        open_script(first + slot)
        _play_session(slot, rounds)
    add_noted(settings[COUNTING] != 0)


def _play_session(slot: int, rounds: int) -> None:
    for at in range(SUMS):
        sums[slot * SUMS + at] = 0
    for at in range(MOMENTS):
        moments[slot * MOMENTS + at] = 0.0
    open_shoe()
    _multiple[0] = restart()
    while sums[slot * SUMS + ROUNDS] < rounds and _goes_on(sums[slot * SUMS + NET]):
        played = sums[slot * SUMS + ROUNDS]
        before = sums[slot * SUMS + NET]
        if settings[REMOVES_LUCK]:
            _table_shoe(slot, rounds)
            add_shoes_earnings()
        elif settings[SEVERAL_SPOTS]:
            _table_shoe(slot, rounds)
        elif settings[MANAGED]:
            _managed_shoe(slot, rounds)
        elif settings[COUNTING]:
            _counted_shoe(slot, rounds)
        else:
            _flat_shoe(slot, rounds)
        length = float(sums[slot * SUMS + ROUNDS] - played)
        net = float(sums[slot * SUMS + NET] - before)
        moments[slot * MOMENTS + SHOES] += min(length, 1.0)
        moments[slot * MOMENTS + SHOE_SQUARES] += net * net
        moments[slot * MOMENTS + SHOE_PRODUCTS] += net * length
        moments[slot * MOMENTS + SHOE_LENGTH_SQUARES] += length * length
    if settings[MANAGED]:
        for point in range(sums[slot * SUMS + ROUNDS] // settings[PATH_STRIDE], PATH_POINTS):
            paths[slot * PATH_POINTS + point] = sums[slot * SUMS + NET]


def _flat_shoe(slot: int, rounds: int) -> None:
    _fixed_bet_shoe(slot, rounds, False)


def _counted_shoe(slot: int, rounds: int) -> None:
    _fixed_bet_shoe(slot, rounds, True)


@inline
def _fixed_bet_shoe(slot: int, rounds: int, counting: bool) -> None:
    """One shoe, alone and with money to spare. It is compiled twice, with counting and without."""
    shuffled = shuffle(settings[DEPTH], counting)
    left = rounds - sums[slot * SUMS + ROUNDS]
    at = 0
    net = 0
    wagered = 0
    squares = 0.0
    count = count_between_rounds(0) if counting else 0
    while True:
        end = play_alone(at, UNLIMITED, False, counting)
        if end > shuffled:
            shuffled = extend(at)
            continue
        won = bets[count] * result[ROUND_NET]
        note_alone(count, result[ROUND_NET], result[NATURALS])
        net += won
        wagered += bets[count]
        squares += float(won) * float(won)
        left -= 1
        if left == 0 or end >= settings[SHUFFLE_AFTER]:
            break
        if counting:
            following = count_between_rounds(end)
            if _leaves(slot, following):
                break
            count = following
        at = end
    _note_round(at, end, count)
    sums[slot * SUMS + ROUNDS] = rounds - left
    sums[slot * SUMS + NET] += net * _CENTS_A_TENTH
    sums[slot * SUMS + WAGERED] += wagered * CENTS
    moments[slot * MOMENTS + SQUARES] += squares * (_CENTS_A_TENTH * _CENTS_A_TENTH)


def _managed_shoe(slot: int, rounds: int) -> None:
    _staked_shoe(slot, rounds, False)


def _table_shoe(slot: int, rounds: int) -> None:
    _staked_shoe(slot, rounds, True)


@inline
def _staked_shoe(slot: int, rounds: int, several: bool) -> None:
    """One shoe, minding the bankroll. It is compiled twice, for one spot and for `several`."""
    counting = settings[COUNTING] != 0
    shuffled = shuffle(settings[DEPTH], counting)
    own = slot * SUMS
    is_scripted = progression[KIND] == SCRIPTED
    at = 0
    count = count_between_rounds(0) if counting else 0
    while True:
        bankroll = settings[BANKROLL] + sums[own + NET]
        bet = min(max(bets[count] * _multiple[0], settings[MIN_BET]), settings[MAX_BET])
        if is_scripted:
            bet = scripted_bet(sums[own + ROUNDS])
        played = spots_played[count] if several else 1
        spare = UNLIMITED
        if bets[count] == 0 or bet == 0:
            bet = 0
        elif bankroll < bet * CENTS * settings[ROUND_NEEDS]:
            bet = min(bet, bankroll // CENTS)
            half_antes = ANTE * bankroll // (bet * CENTS)
            played = min(played, half_antes // ANTE) if several else 1
            spare = half_antes - ANTE * played
        if several:
            end = play_round(at, spots_dealt[played], owners[played], spare, counting)
        else:
            end = play_alone(at, spare, spare < settings[HAND_NEEDS], counting)
        if end > shuffled:
            extended = extend(at)
            if extended == shuffled:  # The round is void: it counts for nothing, and ends the shoe.
                return
            shuffled = extended
            continue
        net = result[ROUND_NET]
        note_net(sums[own + ROUNDS], net)
        if several:
            _note_at_table(count, played, at, end)
        else:
            note_alone(count, net, result[NATURALS])
        _record(slot, bet * played, bet * net * _CENTS_A_TENTH)
        ended = sums[own + ROUNDS] == rounds or not _goes_on(sums[own + NET])
        if ended or end >= settings[SHUFFLE_AFTER]:
            break
        if counting:
            following = count_between_rounds(end)
            if _leaves(slot, following):
                break
            count = following
        at = end
    _note_round(at, end, count)


@inline
def _note_at_table(count: int, played: int, start: int, end: int) -> None:
    add_rounds(1, count, result[ROUND_NET], result[NATURALS], played, spots_dealt[played])
    if settings[REMOVES_LUCK]:
        note_earnings(count, start, end, spots_dealt[played], owners[played])


@inline
def _record(slot: int, antes: int, won: int) -> None:
    own = slot * SUMS
    sums[own + ROUNDS] += 1
    sums[own + NET] += won
    sums[own + WAGERED] += antes * CENTS
    sums[own + PEAK] = max(sums[own + PEAK], sums[own + NET])
    moments[slot * MOMENTS + SQUARES] += float(won) * float(won)
    if won:
        _multiple[0] = next_multiple(_multiple[0], won > 0)
    point = int(sums[own + ROUNDS] / settings[PATH_STRIDE])
    if point * settings[PATH_STRIDE] == sums[own + ROUNDS]:
        paths[slot * PATH_POINTS + point - 1] = sums[own + NET]


@inline
def _leaves(slot: int, count: int) -> bool:
    if count >= settings[LEAVE_BELOW]:
        return False
    sums[slot * SUMS + DEPARTURES] += 1
    return True


@inline
def _goes_on(net: int) -> bool:
    can_bet = settings[BANKROLL] + net >= settings[MIN_BET] * CENTS
    return can_bet and -settings[STOP_LOSS] < net < settings[STOP_WIN]


@inline
def _note_round(start: int, end: int, count: int) -> None:
    last_round[0] = start
    last_round[1] = end
    last_round[2] = count
