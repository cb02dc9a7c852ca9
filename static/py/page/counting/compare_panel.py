"""The comparison beneath the plan: a row for each game, system or penetration."""

from game.app.planner.comparer import KINDS, Comparer, Contender, headline, score_of, status
from game.app.planner.planner import bet_range_text
from game.app.planner.study import Study
from game.planning.wording import figure_rows
from page.counting.plan_markup import draw_status, figure_markup
from page.dom import Js, Node, escape, listen, node
from page.shell import Panel, Shell


class ComparePanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._comparer = self.app.use(Comparer)
        self._contenders: list[Contender] = []
        self._rows: list[dict[str, Node]] = []
        listen(node("compare-rows").element, "change", self._on_pick)

    def _on_pick(self, event: Js) -> None:
        self.app.run("compare-pick", event.target.value, bool(event.target.checked))

    def draw(self) -> None:
        comparer = self._comparer
        if not comparer.is_shown:
            return
        for kind in KINDS:
            node(f"compare-{kind}").flag("aria-pressed", kind == comparer.kind)
        node("compare-headline").text(headline(comparer))
        is_stalled = any(study.is_stalled for study in comparer.studies)
        draw_status("compare", *status(comparer), is_stalled=is_stalled)
        self._draw_rows()

    def _draw_rows(self) -> None:
        comparer, body = self._comparer, node("compare-rows")
        if (contenders := [contender for contender, _ in comparer.rows]) != self._contenders:
            self._contenders = contenders
            body.element.innerHTML = "".join(map(_row_markup, comparer.rows))
            roots, names = map(Node, body.element.children), ("bar", "bets", "fault", "score")
            self._rows = [{name: root.find(f".compare-{name}") for name in names} for root in roots]
        scores = map(score_of, comparer.studies)
        top = max((score.value for score in scores if score), default=0)
        for (_, study), cells in zip(comparer.rows, self._rows, strict=True):
            _draw_row(cells, study if comparer.form.terms else None, top)


def _draw_row(cells: dict[str, Node], study: Study | None, top: float) -> None:
    plan, score = study and study.plan, score_of(study)
    rows = {row.key: row for row in figure_rows(plan, plan.terms)} if plan else {}
    cells["score"].html(figure_markup(rows.get("score")) if study else "")
    cells["bets"].text(bet_range_text(step.dollars for step in plan.steps) if plan else "")
    cells["fault"].text(study.fault if study else "")
    cells["bar"].style("--share", f"{score.value / top:.3f}" if score and top else 0)


def _row_markup(row: tuple[Contender, Study | None]) -> str:
    contender, study = row
    title = escape(contender.title)
    if contender.key:
        checked = " checked" if study else ""
        box = f'<input type="checkbox" value="{escape(contender.key)}"{checked}>'
        title = f"<label>{box}{title}</label>"
    return (
        f'<tr><th scope="row">{title}<small>{escape(contender.detail)}</small>'
        '<small class="compare-fault"></small><i class="compare-bar"></i></th>'
        '<td class="compare-bets"></td><td class="compare-score"></td></tr>'
    )
