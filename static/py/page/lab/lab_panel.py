"""The Lab tab's experiments and settings."""

from game.app.chart_choices import fixed_charts
from game.app.lab.choices import (
    PLAYER,
    chart_or_player_titles,
    counter_titles,
    rules_choices,
)
from game.app.lab.company import company_text, hands_titles, others_titles
from game.app.lab.experiments import EXPERIMENTS
from game.app.lab.lab import Lab
from game.app.lab.lab_form import LETTERS
from game.core.seats import ALONE
from page.dom import Js, escape, listen, node, on_submit, options
from page.lab.results_panel import ResultsPanel
from page.shell import Panel, Shell

_TO_THE_PLAN = (
    '<button data-command="tab" value="plan" data-needs="plan">What does counting win? →</button>'
)


class LabPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._lab = self.app.use(Lab)
        self._drawn: object = None
        node("lab-experiments").html("".join(map(_experiment, EXPERIMENTS)) + _TO_THE_PLAN)
        node("lab-setups").html("".join(map(_setup_row, range(len(LETTERS)))))
        listen(node("lab").element, "input", self._on_input)
        shell.add(ResultsPanel)
        on_submit("lab-form", lambda: self.app.run("lab-run", errors="lab-error"))

    def draw(self) -> None:
        lab = self._lab
        node("lab-long-text").text(lab.question)
        if self.app.screen.tab != "lab":
            return
        self._draw_form()
        lines = lab.link_lines
        node("lab-link").show(lines)
        node("lab-link-lines").html("".join(f"<li>{escape(line)}</li>" for line in lines))
        node("lab-time").text(lab.time_note)
        node("lab-finding").show(lab.indices_progress is not None)
        node("lab-finding").attribute("value", lab.indices_progress or None)
        node("lab-stop").enable(lab.is_busy)
        node("lab-bar").attribute("data-idle", not (lab.is_busy or lab.run))
        node("lab-adopt").show(lab.can_adopt)
        node("lab-replaced").show(lab.replaced)
        shown = lab.run.experiment if lab.run else None
        for name, experiment in EXPERIMENTS.items():
            node(f"lab-try-{name}").attribute("aria-current", experiment is shown and "true")

    def _draw_form(self) -> None:
        form, app = self._lab.form, self.app
        charts, counters = chart_or_player_titles(app), counter_titles(app)
        bets = [choice.betting_titles(app) for choice in form.setups]
        if (form, charts, counters, bets) == self._drawn:
            return
        self._drawn = form.copy(), charts, counters, bets
        rules = {key: choice.title for key, choice in rules_choices(app).items()}
        others_charts = {key: choice.title for key, choice in fixed_charts(app).items()}
        for name, text in form.fields.items():
            node(f"lab-{name}").value(text)
        node("lab-form").attribute("data-mode", form.fields["mode"])
        for place in range(len(LETTERS)):
            node(f"lab-setup-{place}").show(place < len(form.setups))
        for place, choice in enumerate(form.setups):
            menus = {"chart": charts, "rules": rules, "betting": bets[place], "counter": counters}
            menus |= {"others": others_titles(choice.hands), "hands": hands_titles(choice.others)}
            menus["others_chart"] = others_charts
            node(f"lab-others_chart-{place}").enable(choice.others)
            company = "" if choice.seats == ALONE else company_text(choice.seats)
            node(f"lab-company-{place}").text(company)
            node(f"lab-counts-{place}").show(choice.counts)
            for key, titles in menus.items():
                node(f"lab-{key}-{place}").html(options(titles))
                node(f"lab-{key}-{place}").value(str(getattr(choice, key)))
            node(f"lab-indices-{place}").check(choice.indices)
            node(f"lab-indices-{place}").enable(choice.chart != PLAYER)
            node(f"lab-remove-{place}").enable(len(form.setups) > 1)
        node("lab-run").text("Run my code" if form.runs_code else "Run")
        node("lab-add").enable(len(form.setups) < len(LETTERS))

    def _on_input(self, event: Js) -> None:
        field = event.target
        if field.hasAttribute("data-change"):
            return
        text = str(field.checked).lower() if field.type == "checkbox" else field.value
        self.app.run("lab-field", field.id.removeprefix("lab-"), text, errors="lab-error")


def _experiment(name: str) -> str:
    return (
        f'<button type="button" id="lab-try-{name}" data-command="lab-experiment" value="{name}">'
        f"{escape(EXPERIMENTS[name].title)}</button>"
    )


def _setup_row(place: int) -> str:
    letter = LETTERS[place]
    selects = _selects(place, chart="Chart", rules="Rules", betting="Betting")
    company = _selects(
        place, others="Other players", hands="Your hands", others_chart="Their chart"
    )
    return (
        f'<div id="lab-setup-{place}" class="lab-setup" role="group" aria-label="Set-up {letter}">'
        f'<b class="lab-letter" data-place="{place}" aria-hidden="true">{letter}</b>{selects}'
        f'<label class="switch"><input id="lab-indices-{place}" type="checkbox">Indices</label>'
        f'<button type="button" id="lab-remove-{place}" class="quiet" data-command="lab-remove" '
        f'value="{place}" aria-label="Remove set-up {letter}">×</button>'
        f'<label id="lab-counts-{place}" class="lab-counter"><span>Counter</span>'
        f'<select id="lab-counter-{place}"></select></label>'
        '<details class="lab-company"><summary>Players and hands '
        f'<span id="lab-company-{place}" class="muted"></span></summary>'
        f"<div>{company}</div></details></div>"
    )


def _selects(place: int, **labels: str) -> str:
    return "".join(
        f'<label><span>{label}</span><select id="lab-{key}-{place}"></select></label>'
        for key, label in labels.items()
    )
