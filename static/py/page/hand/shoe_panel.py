"""What the shoe does to the game: its best chart, the exceptions, and the effects of removal."""

from game.analysis.perfect_report import Exceptions, HandException
from game.analysis.removal_report import RemovalEffects
from game.analysis.wording import points
from game.app.edge.edge import Edge
from game.app.hand import hand_texts as texts
from game.app.hand.entry import from_pack, read_cards
from game.app.hand.figures import HandFigures
from game.app.hand.hand_tab import HandTab
from game.app.hand.tags import correlation_rows, fitted_tags
from game.core.cards import VALUES, Pack
from game.core.display import signed
from game.core.errors import InputError
from game.core.money import currency_sign
from game.core.wording import sentence
from game.strategy.chart import Chart
from page.dom import node
from page.edge.bars import Bar, bars_markup
from page.felt import tone
from page.mini_chart import mini_chart_markup
from page.shell import Panel, Shell


class ShoePanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._hand_tab, self._edge = self.app.use(HandTab), self.app.use(Edge)
        self._drawn: dict[str, object] = {}

    def draw(self) -> None:
        hand_tab = self._hand_tab
        if not (figures := hand_tab.figures):
            return
        if "best" in hand_tab.folds:
            self._draw_best(figures)
        if "exceptions" in hand_tab.folds:
            self._draw_exceptions(figures.exceptions)
        if "removal" in hand_tab.folds:
            node("calc-removal-chart").value("mine" if hand_tab.removes_from_mine else "best")
            node("calc-tags").value(hand_tab.tags)
            self._draw_removal(figures.removal)

    def _is_due(self, name: str, *figures: object, choice: object) -> bool:
        """Whether a fold has new figures, or a new choice. While it waits, it is greyed out."""
        fault = next((each for each in figures if isinstance(each, str)), None)
        is_busy = not fault and None in figures
        node(f"calc-{name}-figures").flag("aria-busy", is_busy)
        node(f"calc-{name}-figures").show(not fault)
        if fault or is_busy:
            node(f"calc-{name}-lead").text(fault or self._edge.waiting_text)
            self._drawn.pop(name, None)
            return False
        is_new = self._drawn.get(name) != (figures, choice, currency_sign())
        self._drawn[name] = figures, choice, currency_sign()
        return is_new

    def _draw_best(self, figures: HandFigures) -> None:
        best, ev, full = figures.best, figures.best_ev, self._hand_tab.full_shoe_best
        is_full_shoe = not self._hand_tab.entry.readable("gone")
        is_due = self._is_due("best", best, ev, full, choice=is_full_shoe)
        if is_due and isinstance(best, Chart) and full and isinstance(ev, float):
            node("calc-best-lead").text(texts.best_text(best, full, ev, is_full_shoe=is_full_shoe))
            node("calc-best-chart").html(mini_chart_markup(best, full, self._hand_tab.rules))

    def _draw_exceptions(self, found: Exceptions | str | None) -> None:
        shown = self._hand_tab.exceptions_shown
        if self._is_due("exceptions", found, choice=shown) and isinstance(found, Exceptions):
            node("calc-exceptions-lead").text(texts.exceptions_text(found))
            rows = [_exception_markup(each, self._hand_tab.rules.pack) for each in found[:shown]]
            node("calc-exception-rows").children(rows)
            node("calc-more-exceptions").show(len(found) > shown)

    def _draw_removal(self, removal: RemovalEffects | str | None) -> None:
        tags, pack = self._hand_tab.tags, self._hand_tab.rules.pack
        if not (
            self._is_due("removal", removal, choice=tags) and isinstance(removal, RemovalEffects)
        ):
            return
        try:
            dots: list[float | None] = list(fitted_tags(removal, tags))
            fault = ""
        except InputError as error:
            dots, fault = [None] * len(VALUES), str(error)
        bars = [
            Bar(
                pack.card_worth(value).name,
                effect,
                signed(100 * effect, 3) if left else "none",
                tone(effect),
                dot,
            )
            for value, effect, left, dot in zip(
                VALUES, removal.effects, removal.counts, dots, strict=True
            )
        ]
        node("calc-removal-lead").text(texts.removal_text(removal, pack))
        node("calc-removal-plot").html(bars_markup(bars))
        node("calc-tags-error").text(fault)
        node("calc-correlations").children(
            [
                f'<tr><th scope="row">{_system_markup(title, text)}</th>'
                f"<td>{betting}</td><td>{insurance}</td></tr>"
                for title, text, betting, insurance in correlation_rows(removal, tags)
            ]
        )


def _system_markup(title: str, tags: str) -> str:
    if not tags:
        return f"<b>{title}</b>"
    return f'<button class="quiet" data-command="calc-tags" value="{tags}">{title}</button>'


def _exception_markup(each: HandException, pack: Pack) -> str:
    *cards, up = (card.name for card in from_pack(pack, read_cards(f"{each.cards} {each.up}")))
    often = f"1 in {round(1 / each.frequency):,}" if each.frequency else "never"
    return (
        '<tr><th scope="row"><button class="quiet" data-command="calc-exception" '
        f'value="{each.cards} against {each.up}">{", ".join(cards)} v {up}'
        f"</button></th><td><b>{sentence(each.perfect_play)}</b>, not {each.chart_play}</td>"
        f"<td>{points(each.margin)}%</td><td>{often}</td><td>{points(each.worth)}</td></tr>"
    )
