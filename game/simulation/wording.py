"""A simulation's set-ups and sizes in words, alike in the Lab and on the command line."""

from itertools import pairwise

from game.core.display import signed
from game.core.money import CENTS, format_money
from game.core.seats import OTHER
from game.core.wording import plural
from game.simulation.estimates import Estimate
from game.simulation.plan import Setup
from game.strategy.betting import CountBetting, Flat, betting_system, times
from game.strategy.counter import Counter, habits
from game.strategy.counting import signed_count
from game.strategy.other_games import is_other_game

CUT_CARD_COST = 0.0012
"""What a usual cut card costs, over the number of decks. See docs/reference/simulation.md."""
_LARGE = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"))
_TIMES = ((86_400, "days"), (3600, "hours"), (60, "minutes"))


def bets_text(setup: Setup) -> str:
    """The amounts really bet, such as "$10, then $20 from +2, $40 from +3"."""
    unit, limit = setup.unit, setup.rules.max_bet * CENTS

    def bet(units: float) -> str:
        return format_money(min(times(unit, units), limit)) if units else "nothing"

    def step(units: float, count: int) -> str:
        spots = setup.spots_at(count)
        return f"{spots} × {bet(units)}" if units and spots > 1 else bet(units)

    if setup.counter and setup.betting == CountBetting.name:
        ramp = setup.counter.ramp
        lowest = step(ramp.lowest, min(ramp.steps, default=(0,))[0] - 1)
        bets = [(lowest, 0), *((step(units, at), at) for at, units in ramp.steps)]
        changes = (now for before, now in pairwise(bets) if now[0] != before[0])
        steps = ", ".join(f"{amount} from {signed_count(at)}" for amount, at in changes)
        return lowest + (f", then {steps}" if steps else " at every count")
    each = f" on each of {setup.own_spots} spots" if setup.own_spots > 1 else ""
    if setup.chases_losses:
        return f"{bet(1)} base bet{each}, up to the table limit of {format_money(limit)}"
    is_flat = setup.betting == Flat.name and not setup.player
    return f"{bet(1)} {'a round' if is_flat else 'base bet'}{each}"


def seats_text(setup: Setup) -> str:
    """Such as "other you other, the others playing basic"."""
    seats = " ".join(setup.seats)
    if OTHER not in setup.seats:
        return seats
    chart = setup.settings()["others"]
    return f"{seats}, the others playing {'their own chart' if chart == 'custom' else chart}"


def spots_note(setup: Setup) -> str:
    """Empty if each round is one hand of the user's."""
    sentences = []
    if setup.own_spots > 1:
        sentences.append("A round's result and bet are those of all your spots together.")
    if setup.counter and setup.betting == CountBetting.name:
        ramp = setup.counter.ramp
        if (most := max(filter(None, ramp.hands), default=0)) > setup.own_spots:
            held = plural(setup.own_spots, "spot")
            sentences.append(f"The ramp asks for up to {most} hands, but you have {held}.")
        if OTHER in setup.seats and not all([ramp.lowest, *(units for _, units in ramp.steps)]):
            sentences.append(
                "Rounds that you sit out count as rounds, but deal you no hand, so they are in "
                "neither the shares of wins and losses nor the advantage at a count."
            )
    return " ".join(sentences)


def indices_text(counter: Counter) -> str:
    """Such as "21 indices, insurance from +3"."""
    count = len(counter.indices)
    plays = f"{count or 'no'} {'index' if count == 1 else 'indices'}"
    if counter.insurance is None:
        return plays
    return f"{plays}, insurance from {signed_count(counter.insurance)}"


def counting_text(counter: Counter) -> str:
    """All but its bets, such as "Counting by zen: 90 indices, a side count of aces"."""
    ways = ", ".join([indices_text(counter), *habits(counter)])
    return f"Counting by {counter.system.name or 'your own tags'}: {ways}"


def limit_note(setup: Setup) -> str:
    """Empty unless the table limit cuts a ramp, or a system with a top bet of its own."""
    if setup.counter and setup.betting == CountBetting.name:
        ramp = setup.counter.ramp
        what, most = "the ramp", max([ramp.lowest, *(units for _, units in ramp.steps)])
    elif not setup.system and (top := betting_system(setup.betting).top):
        what, most = setup.betting, top
    else:
        return ""
    wanted, limit = times(setup.unit, most), setup.rules.max_bet * CENTS
    if wanted <= limit:
        return ""
    return (
        f"The table limit of {format_money(limit)} cuts {what}, "
        f"which asks for up to {format_money(wanted)}."
    )


def stop_note(setup: Setup) -> str:
    """Empty unless the stop loss lies beyond the bankroll."""
    if not (setup.stop_loss and setup.bankroll and setup.stop_loss > setup.bankroll):
        return ""
    stop, bankroll = (format_money(each * CENTS) for each in (setup.stop_loss, setup.bankroll))
    return f"A stop loss of {stop} can never be reached from a bankroll of {bankroll}."


def cut_card_note(setup: Setup, ev: Estimate, exact: float, rounds: int) -> str:
    """Why a flat bettor's `ev`, measured over `rounds`, differs from the exact edge.

    Both are for the whole round, which is all of the user's spots together.
    The band alone decides whether the gap is called the cut card's effect. Going by the gap itself
    would pick out the runs in which luck has swollen it.
    """
    gap = ev._replace(value=ev.value - exact)
    if not setup.rules.shuffle_after:
        if gap.is_more_than_noise:
            return "The exact edge lies outside the band, as luck has it in one run in twenty."
        if setup.rules.is_infinite:
            return "Infinite decks never change, so any gap from the exact edge is luck."
        return "Every round is from a fresh shoe, so any gap from the exact edge is luck."
    decks = setup.rules.finite_decks
    usual = CUT_CARD_COST / decks
    note = (
        "The exact edge is for a fresh shoe. These rounds were dealt to the cut card, which "
        f"usually costs about {100 * usual:.2f} points with {plural(decks, 'deck')}."
    )
    if is_other := is_other_game(setup.rules):
        note = "The exact edge is for a fresh shoe. Dealing to the cut card moves it a little."
    elif not setup.is_alone:
        note = f"{note[:-1]} for one hand alone. With more spots it may cost each hand less."
    usual *= setup.own_spots
    if not (gap.has_band and gap.margin):
        return note
    if gap.margin <= usual / 2:
        size = f"{signed(100 * gap.value, 3)} ± {100 * gap.margin:.3f}"
        whole = f" for all {setup.own_spots} spots" if setup.own_spots > 1 else ""
        return f"{note} This run measures its effect at {size} points{whole}."
    if is_other:
        return note
    millions = float(f"{rounds * (2 * gap.margin / usual) ** 2 / 10**6:.1g}")
    return f"{note} It takes some {millions:,.0f} million rounds to tell that from luck."


def large(count: int, noun: str) -> str:
    """Such as "2.5 million rounds"."""
    for size, name in _LARGE:
        if count >= size:
            return f"{round(count / size, 1):g} {name} {noun}s"
    return plural(count, noun)


def duration(seconds: float, places: int = 1) -> str:
    for size, name in _TIMES:
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {name}"
    return f"{seconds:.{places}f} s"


def time_left(seconds: float) -> str:
    return f"about {duration(max(seconds, 1), 0)} left"
