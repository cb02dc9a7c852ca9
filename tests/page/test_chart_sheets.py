"""The grid builds free and doubled rows only for a table that uses them."""

from importlib import import_module

from game.core.rules import RULE_PRESETS
from game.strategy.chart import CELLS, Cell
from tests.app.driving import paint, run, set_rules, stacked
from tests.page.whole_page import whole_page


def test_the_grid_shows_the_rows_of_the_table():
    app = stacked()
    with whole_page(app) as app.view:
        document = import_module("js").document

        def shown():
            tables = [each for each in document.querySelectorAll("#chart table") if not each.hidden]
            cells = [cell for table in tables for cell in table.querySelectorAll("td")]
            return {
                (cell.getAttribute("data-hand"), cell.getAttribute("data-up")): cell.getAttribute(
                    "data-code"
                )
                for cell in cells
            }

        app.step()
        assert len(document.querySelectorAll("#chart td")) == len(CELLS)
        assert all(
            document.getElementById(name).hidden for name in ("sheets", "digits", "digit-legend")
        )

        run(set_rules(app, RULE_PRESETS["free-bet"]), "sheet", "free")
        paint(app, Cell("hard 15", "2"), "S4")
        assert (len(shown()), shown()["free hard 15", "2"]) == (260, "S4")
        assert not document.getElementById("digit-legend").hidden

        set_rules(app, RULE_PRESETS["vegas"])
        assert list(shown()) == list(CELLS)
