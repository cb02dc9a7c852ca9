"""The dialogs that take in and hand out charts, driven by their commands."""

from game.app.exchange.export import Exporting
from game.app.exchange.importing import Importing
from game.app.sharing import Sharing
from game.formats.chart_csv import write_chart_csv
from game.formats.link import read_link
from game.strategy.presets import chart_preset
from tests.app.driving import play, refusal, run, stacked, tab

CSV = write_chart_csv(chart_preset("basic"))


def test_typed_text_is_read_after_a_pause_and_cannot_be_accepted_before():
    app = run(tab(), "open-rules")
    importing = app.use(Importing)
    run(run(app, "import-paste", "", CSV), "import-typed", "hand,2")
    assert (app.screen.dialogs, importing.can_accept) == ({"import-dialog"}, False)
    run(app, "import-typed", "").host.clock.advance(200)
    assert (importing.can_accept, run(app, "import-accept").screen.dialogs) == (True, set())


def test_a_huge_file_is_refused_by_its_size_and_the_next_one_clears_that():
    app = tab()
    importing = app.use(Importing)
    run(app, "import-offered", [("a.csv", 10**9)])
    assert "over the limit" in str(importing.refusal)
    run(app, "import-offered", [("a.csv", 10)])
    assert importing.refusal is None


def test_the_typed_title_names_a_download_but_only_while_the_dialog_is_open():
    app = tab()
    exporting = app.use(Exporting)
    run(run(run(app, "open-export"), "export-title", "My Card"), "export", "csv")
    assert app.screen.requests[-1].values[0] == "my-card.csv"
    app.notify("export-drawn", None)
    assert "could not draw" in exporting.status
    app.notify("closed", "export-dialog")
    assert exporting.current.name == "Simple player"


def test_a_link_follows_what_is_typed_and_copied_lapses_with_it():
    app = stacked("10 9 10 8")
    sharing = app.use(Sharing)
    assert "No round" in refusal(run(app, "open-share"), "share-last-round")
    run(play(app, "stand"), "share-last-round").notify("share-copied", True)
    page, _, fragment = sharing.offer.address.partition("#")
    assert (page, len(read_link(fragment).cards)) == (app.host.page_address, 4)
    assert sharing.offer.status == "Copied."
    run(app, "share-name", "Other")
    assert sharing.offer.status == ""
    run(app, "share-seed", "x")
    assert (sharing.offer.address, "A seed is" in sharing.offer.fault) == ("", True)
