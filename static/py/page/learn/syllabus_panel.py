"""The Learn tab's line that says which table it teaches, and that table's chart in the grid."""

from game.app.learn.syllabus import CASINO, Syllabus
from game.core.wording import sentence
from page.dom import node, options
from page.shell import Panel, Shell


class SyllabusPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._syllabus = self.app.use(Syllabus)
        node("learn").element.append(node("syllabus").element)
        node("chart-preset").element.before(node("taught-chart-name").element)

    def draw(self) -> None:
        syllabus, is_shown = self._syllabus, self.app.screen.tab == "learn"
        node("strategy").attribute("data-stand-in", syllabus.stands_in)
        node("strategy").attribute("data-picking", self.app.cursor.is_picking)
        node("taught-chart-name").show(syllabus.stands_in)
        is_elsewhere = is_shown and syllabus.choice == CASINO
        node("body").attribute("data-other-table", is_elsewhere)
        if is_shown:
            node("learn-choice").html(options(syllabus.titles))
            node("learn-choice").value(syllabus.choice)
            node("learn-rules").text(sentence(syllabus.rules_text))
            node("taught-chart-name").text(f"The best chart for {syllabus.rules_text}")
