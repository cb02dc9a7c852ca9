"""The bar that the first Tab shows: ways past the header, and the switch for the letter keys."""

from page.dom import Js, listen, node
from page.focus import FocusKeeper, table_rest
from page.shell import Panel, Shell


class KeyboardBar(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        listen(node("skip-to-table").element, "click", self._skip_to_table)
        listen(node("skip-to-chart").element, "click", self._skip_to_chart)

    def draw(self) -> None:
        node("letter-keys").check(self.app.settings.keys)
        node("body").attribute("data-no-letter-keys", not self.app.settings.keys)

    def _skip_to_table(self, _: Js) -> None:
        self.app.run("tab", "table")
        self.shell.add(FocusKeeper).rest_on(table_rest(), scroll=True)

    def _skip_to_chart(self, _: Js) -> None:
        self.app.run("show-chart")
        node("chart").element.querySelector('td[tabindex="0"]').focus()
