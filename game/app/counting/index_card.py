"""A counter on one printed page: its tags, its bets and its indices. No text is the user's."""

from collections.abc import Iterable, Sequence

from game.app.count_texts import count_name, start_text, system_title, when_text
from game.core.actions import Action, offers_even_money
from game.core.cards import value_name
from game.core.rules import Rules
from game.core.wording import sentence
from game.strategy.chart import ALL_ROWS, UP_CARDS, Cell
from game.strategy.counter import Counter
from game.strategy.counting import DECK_SIZE, signed_count
from game.strategy.indices import Index
from game.strategy.lookup import uses_digits
from game.training.wagers import RampBets

_PLAYS = (Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
_DIGITS = " A digit in the chart still holds: with that many cards or more, hit."
_TAG_ORDER = (*range(2, 11), 1)
_ROUNDED = {"floor": "rounded down", "truncate": "with its fraction dropped", "round": "rounded"}


def card_markup(bets: RampBets, caption: str) -> str:
    """The counter has its generated indices written out. `caption` names the rules and chart."""
    counter, rules = bets.counter, bets.rules
    system, name = counter.system, count_name(counter.system)
    insurance = "Follow your chart."
    if counter.insurance is not None:
        also = ", and even money," if offers_even_money(rules) else ""
        insurance = f"Take it{also} <b>{when_text(counter.insurance)}</b>."
    grids = "".join(_grid(play, counter.indices) for play in _PLAYS)
    key = (
        f"<p>Make the play at that {name} or more, and not otherwise. “&lt; +2” means only below "
        "+2. Where there is no number, follow the chart. Surrender comes first, then splitting, "
        f"doubling and standing.{_DIGITS if uses_digits(rules) else ''}</p>"
    )
    return (
        f'<article id="index-card"><h1>{system_title(system)} card</h1><p>{caption}</p>'
        f"<section><h2>Count</h2>{_tags(counter)}<p>{_count_text(counter, rules)}</p></section>"
        f"<section><h2>Bet</h2>{_ramp(bets)}</section>"
        f"<section><h2>Insurance</h2><p>{insurance}</p></section>"
        + (f"<section><h2>Indices</h2><div>{grids}</div>{key}</section>" if grids else "")
        + "</article>"
    )


def _count_text(counter: Counter, rules: Rules) -> str:
    system = counter.system
    parts = [f"Start each shoe at {start_text(system, rules)}."]
    if system.red_sevens:
        parts.append("Count red sevens only.")
    if system.imbalance:
        parts.append("Bet and play by the running count.")
    else:
        judged = "" if system.estimate == "exact" else f" (to the {system.estimate} deck)"
        decks = "decks" if rules.pack.size == DECK_SIZE else f"decks of {DECK_SIZE} cards"
        parts.append(
            f"The true count is the running count divided by the {decks} unseen{judged}, "
            f"{_ROUNDED[system.rounding]}."
        )
    if system.aces:
        parts.append(f"To bet, first add {signed_count(system.aces)} for each spare ace left.")
    return " ".join(parts)


def _tags(counter: Counter) -> str:
    tags = (signed_count(counter.system.tags[value - 1]) for value in _TAG_ORDER)
    return _table(["Card", *map(value_name, _TAG_ORDER)], [["Tag", *tags]])


def _ramp(bets: RampBets) -> str:
    counts, wagers = zip(*bets.row_texts(), strict=True)
    return _table([sentence(count_name(bets.counter.system)), *counts], [["Bet", *wagers]])


def _grid(play: Action, indices: Iterable[Index]) -> str:
    counts = {index.cell: _short(index) for index in indices if index.play is play}
    rows = [
        [sentence(hand), *(counts.get(Cell(hand, up), "") for up in UP_CARDS)] for hand in ALL_ROWS
    ]
    rows = [row for row in rows if any(row[1:])]
    return _table([sentence(play), *UP_CARDS], rows) if rows else ""


def _short(index: Index) -> str:
    words = when_text(index.count, below=index.below)
    number = f"&lt; {signed_count(index.count)}" if index.below else signed_count(index.count)
    return {"always": "yes", "never": "no"}.get(words, number)


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    heads = "".join(f"<th>{each}</th>" for each in head)
    body = "".join(
        f"<tr><th>{first}</th>{''.join(f'<td>{each}</td>' for each in rest)}</tr>"
        for first, *rest in rows
    )
    return f"<table><thead><tr>{heads}</tr></thead><tbody>{body}</tbody></table>"
