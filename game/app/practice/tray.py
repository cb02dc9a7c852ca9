"""The discard tray and the cut card, as someone at the table sees them."""

from typing import NamedTuple

from game.app.table.table import Table
from game.core.wording import plural
from game.play.events import shown_card
from game.strategy.counting import DECK_SIZE, plain
from game.training.fair_counts import judging_step


class Tray(NamedTuple):
    cards: int
    decks: float
    """The whole shoe, which would fill the tray, in the decks that counters reckon in."""
    is_cut_card_out: bool

    @property
    def words(self) -> str:
        """No closer than an eye can tell."""
        step = judging_step(self.decks)
        judged, whole = (
            plain((cards + step // 2) // step * step / DECK_SIZE)
            for cards in (self.cards, round(self.decks * DECK_SIZE))
        )
        held = f"about {plural(judged, 'deck')}" if judged else "a few cards"
        return f"The discard tray holds {held if self.cards else 'nothing'}, of {whole}."


def tray_of(table: Table) -> Tray:
    """A round's cards reach the tray when it ends."""
    view, rules, round_ = table.live.view, table.playing_rules, table.session.round
    seen = len(view.seen)
    on_felt = 0
    if round_ and not table.is_between_rounds:
        to_come = sum(shown_card(event) is not None for event in table.live.waiting)
        on_felt = len(round_.shown) - to_come
    is_out = seen + view.hole_down >= rules.shuffle_after
    return Tray(max(seen - on_felt, 0), plain(rules.shoe_size / DECK_SIZE), is_out)
