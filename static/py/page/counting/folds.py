"""The parts that unfold beneath the Count tab's steps. Each loads when it is first opened."""

from functools import partial

from game.app.loop.screen import FOLDS
from page.dom import Js, listen, node
from page.shell import Panel, Shell


class CountingFolds(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        for name in FOLDS:
            listen(
                node(f"{name}-fold").find("summary").element, "click", partial(self._on_click, name)
            )

    def _on_click(self, name: str, event: Js) -> None:
        event.preventDefault()
        self.app.run("fold-away" if self.app.screen.shows_fold(name) else "tab", name)

    def draw(self) -> None:
        screen = self.app.screen
        for name, view in FOLDS.items():
            node(f"{name}-fold").show(screen.view == view)
            node(f"{name}-fold").attribute("open", name in screen.unfolded)
            self.shell.late.follow_switch(name, screen.shows_fold(name))
