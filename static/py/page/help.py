"""Points the Help link at the manual's section for the view, and has terms explained in place."""

from js import document

from page.dom import Js, listen, node
from page.shell import Panel, Shell

SECTIONS = {
    "table": "guide/table.html",
    "calculator": "guide/hand.html",
    "casino": "guide/learn.html#get-ready-for-a-casino",
    "drill": "guide/learn.html#drill-the-chart",
    "counter": "guide/count.html#choose-a-count",
    "plan": "guide/count.html#plan-your-bets",
    "countdrill": "guide/count.html#learn-it",
    "practice": "guide/count.html#practise-as-in-a-casino",
    "lab": "guide/lab.html",
    "code": "guide/code.html",
}


class Help(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        script = document.createElement("script")
        script.type, script.src = "module", "static/js/terms.js"
        document.head.append(script)
        listen(node("help").element, "click", _leave_enter)

    def draw(self) -> None:
        node("help").attribute("href", f"../manual/{SECTIONS.get(self.app.screen.view, '')}")


def _leave_enter(event: Js) -> None:
    """Back from the manual, whoever clicked the link means Enter for Deal."""
    if event.detail:
        node("help").element.blur()
