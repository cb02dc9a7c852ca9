"""Gives the stylesheets the currency's sign as `--currency`. first-paint.js does so until then."""

from js import document

from page.dom import Node
from page.shell import Panel, Shell


class CurrencySign(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._root = Node(document.documentElement)

    def draw(self) -> None:
        self._root.style("--currency", f'"{self.app.settings.currency_sign}"')
