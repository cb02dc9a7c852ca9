"""The plan: its answer and figures, its terms, and the counter's ramp."""

from game.app.count_texts import count_name
from game.app.counting.generated import GeneratedIndices
from game.app.counting.terms_form import AIMS, FIELDS, MAX_TEXT
from game.app.lab.company import company_text
from game.app.planner.planner import Planner, headline, play_text, status
from game.app.rules.rule_texts import rules_title
from game.app.saving.my_counters import MyCounters
from game.core.display import percent, signed_percent
from game.core.seats import YOU
from game.core.wording import plural, sentence
from game.planning.counts import PooledCounts
from game.planning.wording import WARNING, FigureRow, bet_text, figure_rows
from game.simulation.estimates import tone
from page.counting.editing import draw_note, take_fields, write, write_count
from page.counting.plan_markup import draw_status, figure_markup
from page.dom import Js, Node, listen, node, options
from page.shell import Panel, Shell

_FIELD = f'type="text" autocomplete="off" maxlength="{MAX_TEXT}"'
_ROW = (
    '<tr><th scope="row"></th>'
    f'<td><div><input class="plan-bet" name="{{count}}" inputmode="numeric" {_FIELD}>'
    f'<input class="plan-hands" name="{{count}}" placeholder="all" {_FIELD}><span><i></i></span>'
    '</div></td><td class="plan-share"></td><td class="plan-edge"></td></tr>'
)
_PARTS = ("th", ".plan-bet", ".plan-hands", "i", ".plan-share", ".plan-edge")


class PlanPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._planner, self._generated = self.app.use(Planner), self.app.use(GeneratedIndices)
        self._shelf = self.app.use(MyCounters)
        node("plan-caution").text(WARNING)
        for panel in (TermsPanel, RampPanel):
            shell.add(panel)

    def draw(self) -> None:
        planner, table = self._planner, self.app.table
        if not planner.is_shown:
            return
        pricing, answer = planner.pricing if planner.form.terms else None, headline(planner)
        node("plan-headline").text(answer.title)
        node("plan-lead").text(answer.lead)
        node("plan-answer").attribute("data-warning", answer.is_warning)
        pace = pricing.figures.rounds_per_hour if pricing else planner.form.stake.rounds_per_hour
        node("plan-subject").text(
            f"{self._shelf.on_screen.name} · {rules_title(table.rules)} · "
            f"{plural(pace, 'round')} an hour · {company_text(table.seats)}"
        )
        progress, doing = status(planner, self._generated.progress)
        draw_status("plan", progress, doing, is_stalled=planner.study.is_stalled)
        # A screen reader hears the answer once it has settled, and not at each sharpening.
        node("plan-spoken").text(answer.title if pricing and progress is None else "")
        node("plan-notes").text(
            " ".join([play_text(planner.study), *pricing.notes]) if pricing else ""
        )
        rows = figure_rows(pricing.figures, pricing.terms) if pricing else []
        node("plan-facts").children([_fact(row) for row in rows if row.key != "win_per_hour"])


def _fact(row: FigureRow) -> str:
    return (
        f"<div><dt>{row.label}<small>{row.meaning}</small></dt><dd>{figure_markup(row)}</dd></div>"
    )


class TermsPanel(Panel):
    """The fields, and the message beside each."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._planner = self.app.use(Planner)
        self._homes = {name: node("plan").find(f'[data-term="{name}"]') for name in FIELDS}
        for name, home in self._homes.items():
            home.html(_field_markup(name))
        node("plan-aim").html(options(AIMS))
        listen(node("plan").element, "input", lambda at: self._take("plan-type", at.target))
        listen(node("plan").element, "change", lambda at: self._take("plan-field", at.target))
        take_fields("plan", self.app)

    def _take(self, command: str, field: Js) -> None:
        if field.name in FIELDS:
            self.app.run(command, field.name, field.value)

    def draw(self) -> None:
        if not self._planner.is_shown:
            return
        form = self._planner.form
        for name, home in self._homes.items():
            home.show(form.is_used(name))
            node(f"term-{name}").value(form.text(name))
            node(f"term-{name}").flag("aria-invalid", name in form.errors)
            node(f"term-{name}-error").text(form.errors.get(name, ""))
        node("term-chip").attribute("placeholder", form.text("bet"))
        node("term-rounds_per_hour").attribute("placeholder", "As the table deals")
        node("plan-aim").value(form.typed.aim)
        node("plan-sit-out").check(form.typed.sit_out)
        write_count("plan-leave", self.app.counting.counter.leave_below)


def _field_markup(name: str) -> str:
    return (
        f'<label>{FIELDS[name].label}<input id="term-{name}" name="{name}" inputmode="decimal" '
        f'{_FIELD} aria-describedby="term-{name}-error"></label>'
        f'<small id="term-{name}-error" class="error" role="alert"></small>'
    )


class RampPanel(Panel):
    """A row for each count. One is never redrawn whole, as the user may be typing in it."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._planner = self.app.use(Planner)
        self._rows: dict[int, dict[str, Node]] = {}
        listen(node("plan-steps").element, "change", self._on_typed)

    def _on_typed(self, event: Js) -> None:
        """A field's class is its command, and its name is its count."""
        field = event.target
        self.app.run(field.className, int(field.name), field.value)

    def draw(self) -> None:
        planner, table, body = self._planner, self._planner.table, node("plan-steps")
        if not planner.is_shown:
            return
        if list(table.counts) != list(self._rows):
            body.element.innerHTML = "".join(_ROW.format(count=count) for count in table.counts)
            self._rows = {
                count: {part: Node(row).find(part) for part in _PARTS}
                for count, row in zip(table.counts, body.element.children, strict=True)
            }
        name = count_name(self.app.counting.counter.system)
        has_hands = self.app.table.seats.count(YOU) > 1 or bool(table.ramp.hands)
        node("plan-count-name").text(sentence(name))
        node("plan-bet-name").text("Bet on each, and hands" if has_hands else "Bet")
        top = max(map(table.dollars, table.counts))
        for count, parts in self._rows.items():
            label, dollars = table.label(count), table.dollars(count)
            parts["th"].text(label)
            parts[".plan-bet"].attribute("aria-label", f"Bet at {name} {label}")
            write(parts[".plan-bet"], bet_text(dollars))
            parts[".plan-hands"].attribute("aria-label", f"Hands at {name} {label}")
            parts[".plan-hands"].show(has_hands)
            write(parts[".plan-hands"], str(table.ramp.hands_at(count) or ""))
            parts["i"].style("--share", f"{dollars / top:.3f}")
            _draw_result(parts, planner.pricing.by_count.get(count) if planner.pricing else None)
        node("plan-design").enable(planner.form.terms and not planner.study.fault)
        draw_note("plan", self.app)
        if planner.is_designing:
            node("plan-note").text("They will be ready when the simulation ends…")


def _draw_result(parts: dict[str, Node], result: PooledCounts | None) -> None:
    share, edge, margin = "", "", ""
    if result:
        share, edge = percent(result.share, 1), signed_percent(result.edge)
        margin = f"± {100 * result.margin:.2f}"
    parts[".plan-share"].text(share)
    parts[".plan-edge"].html(f'<span class="{tone(edge)}">{edge}</span> <small>{margin}</small>')
