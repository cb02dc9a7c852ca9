"""Learn to play: the sentence under the felt, and the one button that goes on."""

from game.app.keymap import action_key
from game.app.tutorial import STEPS, Tutorial
from game.core.actions import Action
from game.core.wording import sentence
from page.dom import node
from page.shell import Panel, Shell


class TutorialPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._tutorial = self.app.use(Tutorial)

    def draw(self) -> None:
        tutorial = self._tutorial
        node("body").attribute("data-tutorial", tutorial.is_running)
        node("tutorial").show(tutorial.is_running)
        node("tutorial-sentence").text(tutorial.sentence if tutorial.is_running else "")
        node("tutorial-on").flag("aria-disabled", tutorial.is_dealing)
        if tutorial.is_dealing:
            return
        way_on = tutorial.step.way_on
        key = action_key(way_on) if isinstance(way_on, Action) else "Enter"
        node("tutorial-progress").attribute("value", (tutorial.at + 1) / len(STEPS))
        node("tutorial-way").text(
            "Open the casino guide" if way_on == "finish" else sentence(way_on)
        )
        node("tutorial-key").text(key)
        node("tutorial-on").attribute("aria-keyshortcuts", key)
