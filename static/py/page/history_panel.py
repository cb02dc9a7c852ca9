"""The latest rounds, each of which can be replayed."""

from functools import lru_cache

from game.app.table.table_texts import notes_text
from game.core.money import currency_sign, format_money
from game.core.totals import total_of
from game.play.events import RoundEnded
from game.play.round import Round
from game.play.session import HISTORY_LENGTH
from game.play.spots import PlayerHand
from page.card_art import small_card_markup
from page.dom import node
from page.felt import tone
from page.shell import Panel

_ROWS_WHILE_WATCHING = 6


class HistoryPanel(Panel):
    def draw(self) -> None:
        table = self.app.table
        rounds = table.history()[: _ROWS_WHILE_WATCHING if self.app.play.seat.running else None]
        sign = currency_sign()
        node("history").newest_first([_row(number, past, sign) for number, past in rounds])


@lru_cache(maxsize=2 * HISTORY_LENGTH)
def _row(number: int, past: Round, _sign: str) -> str:
    """A finished round never changes, but its money is written with the sign of the moment."""
    hands = " · ".join(" / ".join(map(_hand, each.hands)) for each in past.own)
    net = format_money(past.net, signed=True) if past.staked else "sat out"
    return (
        f'<li><button data-command="replay" value="{number}" title="Replay this round">'
        f'<span class="number"><span class="unseen">Replay round </span>{number:,}</span>'
        f'<span class="held">{hands} <span class="muted">v {total_of(past.dealer).points}'
        f'{_remarks(past)}</span></span><b class="{tone(past.net)}">{net}</b>'
        "</button></li>"
    )


def _hand(hand: PlayerHand) -> str:
    """In an element of its own, so that a long row breaks between hands."""
    return f"<span>{''.join(map(small_card_markup, hand.cards))}</span>"


def _remarks(past: Round) -> str:
    if not isinstance(end := past.events[-1], RoundEnded):
        return ""
    nets = [bet.net for spot in end.spots for bet in spot.side_bets]
    side = f"side {format_money(sum(nets), signed=True)}" if nets else ""
    return "".join(f", {remark}" for remark in (notes_text(end), side) if remark)
