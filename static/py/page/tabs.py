"""The tabs and their views, which load when first opened, and the button that brings the chart."""

from game.app.loop.screen import VIEWS
from page.dom import Js, listen, node
from page.late_panels import PANELS, home_id
from page.shell import Panel, Shell


class Tabs(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._names: list[str] = [button.value for button in node("tabs").element.children]
        listen(node("tabs").element, "keydown", self._on_key)

    def _on_key(self, event: Js) -> None:
        at = self._names.index(event.target.value)
        place = {"ArrowLeft": at - 1, "ArrowRight": at + 1, "Home": 0, "End": -1}.get(event.key)
        if place is not None:
            event.preventDefault()
            tab = node(f"tab-{self._names[place % len(self._names)]}").element
            tab.focus()
            tab.click()

    def draw(self) -> None:
        is_open = self.app.drawer.is_open
        node("body").attribute("data-tab", self.app.screen.view)
        node("body").attribute("data-chart", is_open)
        node("toggle-chart").flag("aria-pressed", is_open)
        for name in self._names:
            shown = name == self.app.screen.tab
            node(f"tab-{name}").flag("aria-selected", shown)
            node(f"tab-{name}").attribute("tabindex", 0 if shown else -1)
            node(name).show(shown)
            if name in PANELS:
                self.shell.late.follow_switch(name, shown)
        self._draw_views()

    def _draw_views(self) -> None:
        screen, late = self.app.screen, self.shell.late
        node("tab-learn").attribute("data-needs", screen.views["learn"])
        node("no-count").show(screen.is_closed("counting"))
        node("count-steps").show(not screen.is_closed("counting"))
        for tab, views in VIEWS.items():
            for view in views:
                is_chosen = view == screen.views[tab] and not screen.is_closed(tab)
                node(f"open-{view}").flag("aria-pressed", is_chosen)
                node(home_id(view)).show(is_chosen)
                if view in PANELS:
                    is_at_table = view == "practice" and self.app.settings.practice
                    late.follow_switch(view, view == screen.view or is_at_table)
