"""The indices that the counter lists itself, which overrule the generated ones."""

from game.app.count_texts import index_rule, loss_text
from game.app.counting.counter_editor import CounterEditor
from game.app.counting.index_warnings import IndexWarnings
from game.app.edge.edge import Edge
from game.core.wording import sentence
from game.strategy.chart import UP_CARDS
from game.strategy.indices import Index, plays_for
from game.strategy.lookup import rows_at
from game.strategy.other_games import is_other_game
from game.strategy.stock_indices import fit_counter
from page.counting.editing import take_fields, write_count
from page.dom import escape, listen, node, on_submit, options
from page.shell import Panel, Shell


class OwnIndicesPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._editor = self.app.use(CounterEditor)
        self._warnings, self._edge = self.app.use(IndexWarnings), self.app.use(Edge)
        self._rows: tuple[str, ...] = ()
        node("index-up").html(options({up: up for up in UP_CARDS}))
        node("index-up").value("10")
        listen(node("index-hand").element, "change", lambda at: self._offer_plays(at.target.value))
        take_fields("indices-listed", self.app)
        on_submit("index-form", self._on_index_given)

    def _offer_rows(self, rows: tuple[str, ...]) -> None:
        if rows != self._rows:
            self._rows = rows
            node("index-hand").html(options({row: sentence(row) for row in rows}))
            node("index-hand").element.value = "hard 16"
            self._offer_plays("hard 16")

    def _offer_plays(self, hand: str) -> None:
        node("index-play").html(options((play, play) for play in plays_for(hand)))

    def _on_index_given(self) -> None:
        hand, up, play, count, side = (
            node(f"index-{name}").element.value for name in ("hand", "up", "play", "count", "side")
        )
        self.app.run("set-index", hand, up, play, count, side == "below", errors="index-error")

    def draw(self) -> None:
        if not self.app.screen.shows_fold("indices"):
            return
        rules = self.app.table.rules
        self._offer_rows(rows_at(rules))
        counter, indices, losses = self._editor.counter, self._editor.indices, self._warnings.losses
        write_count("index-insurance", fit_counter(counter, rules).insurance)
        node("index-insurance").attribute("placeholder", "auto" if counter.generated else "chart")
        left_out = set(counter.indices) - set(self.app.counting.at_table.indices)
        marks: dict[Index | None, str] = dict.fromkeys(left_out, "left out")
        marks |= {loss.index: "loses" for loss in losses}
        # Marks are no part of the markup, or one could replace a button as it is clicked.
        node("index-list").children(list(map(_index_markup, enumerate(indices))))
        for index, item in zip(indices, node("index-list").element.children, strict=False):
            item.querySelector("em").textContent = item.dataset.mark = marks.get(index, "")
        node("index-list").flag("aria-busy", self._warnings.unchecked and not self._edge.failure)
        node("index-clear").enable(counter.index_count)
        why = "would lose at this table" if counter.system.name == "hi-lo" else "are Hi-Lo's"
        why = "were made for classic blackjack" if is_other_game(rules) else why
        node("index-left-out").text(
            f"Struck-out indices are left out, as they {why}." if left_out else ""
        )
        lines = (escape(loss_text(loss, counter.system)) for loss in losses)
        node("index-warning").html("".join(f"<p>{line}</p>" for line in lines))


def _index_markup(entry: tuple[int, Index]) -> str:
    place, index = entry
    return (
        f"<li><span>{sentence(index.cell)}: <b>{index_rule(index)}</b></span><em></em>"
        f'<button class="quiet" data-command="remove-index" value="{place}" data-single-click '
        f'aria-label="Remove the index to {index.play} {index.cell}">×</button></li>'
    )
