import html
import json
import re
import struct
from pathlib import Path

import pytest
from playwright.sync_api import expect

from game.analysis.wording import percent
from game.app.exchange.export import Export
from game.core.rules import VEGAS, Rules
from game.formats.arguments import as_chart
from game.formats.chart_csv import write_chart_csv
from game.strategy.presets import chart_preset
from tests.browser.driver import button, expect_code, expect_text, keys, press
from tests.support.chart_files import workbook
from upcard import analyse

BASIC = chart_preset("basic")
CSV = write_chart_csv(BASIC)
HEADER, *LINES = CSV.splitlines()
HOSTILE = "</svg><img src=x onerror=alert(1)>"
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector("#felt").dispatchEvent(drop);
  return drop.defaultPrevented;
}"""
COPY = """flavours => navigator.clipboard.write([new ClipboardItem(Object.fromEntries(
  Object.entries(flavours).map(([type, text]) => [type, new Blob([text], { type })])))])"""
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def part(kind):
    return "\n".join([HEADER, *(line for line in LINES if line.startswith(kind))])


def as_html(text):
    rows = ("<tr><td>" + line.replace(",", "<td>") for line in text.splitlines())
    return f"<table>{''.join(rows)}</table>"


def open_ready(open_page, query="", **options):
    page = open_page(query, **CLIPBOARD, **options)
    expect(page.locator("#mistakes")).to_have_attribute("aria-busy", "false")
    return page


def choose(page, name, data):
    with page.expect_file_chooser() as chooser:
        press(page, "Choose files…")
    data = data.encode() if isinstance(data, str) else data
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def test_a_sheet_is_ticked_and_its_missing_rows_are_filled_in(open_page, audit):
    page = open_ready(open_page)
    assert page.evaluate(DROP, ["chart.py", f"CHART = {[x.split(',') for x in [HEADER, *LINES]]}"])
    expect(button(page, "Accept")).to_be_enabled()
    press(page, "Remove chart.py")
    texts = {HOSTILE[6:]: write_chart_csv(chart_preset("mimic")), "Mine": CSV}
    sheets = [
        (html.escape(name), [line.split(",") for line in text.splitlines()[:18]])
        for name, text in texts.items()
    ]
    choose(page, "book.xlsx", workbook(sheets))
    expect(page.get_by_label(HOSTILE[6:])).not_to_be_checked()
    page.get_by_role("checkbox", name="Mine").click()
    expect(page.get_by_role("checkbox", name="Mine")).to_be_focused()
    expect(button(page, "Accept")).to_be_disabled()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.get_by_label("Copied from basic strategy")).to_be_checked()
    expect_text(page, "#import-filled", "Soft 12 to 20: copied from basic strategy")
    audit(page, "the import's questions", "#import-dialog")
    press(page, "Accept")
    expect_code(page, "soft 18", "3", "Ds")


def test_a_dropped_chart_is_questioned_previewed_accepted_and_undone(open_page):
    page = open_ready(open_page)
    chart = BASIC.copy()
    chart["hard 13", "6"] = "H"
    lines = write_chart_csv(chart).replace("Rh", "<x&").splitlines()
    text = "\n".join(line for line in lines if not line.startswith(("hard 4", "hard 5")))
    assert page.evaluate(DROP, [f"{HOSTILE}.csv", text])
    expect_text(page, "#import-files", HOSTILE)
    expect(button(page, "Accept")).to_be_disabled()
    page.get_by_label("What does '<x&' mean?").select_option("Rh")
    for place, each in {
        "#import-edge": chart,
        "#import-current-edge": chart_preset("simple"),
    }.items():
        expect_text(page, place, percent(abs(analyse(Rules(), each).ev), 3))
    gain = analyse(Rules(), chart).ev - analyse(Rules(), chart_preset("simple")).ev
    expect_text(page, "#import-verdict", f"this chart does ${gain * 1000:.2f} an hour better.")
    expect_text(page, "#import-odd", "Hard 13 against 6 says H; S is better by")
    expect_text(page, "#import-filled", "Hard 4 to 5: hit")
    expect(page.locator("#import-chart .filled")).to_have_count(2)
    expect_code(page, "hard 16", "10", "H")
    press(page, "Accept")
    expect_code(page, "hard 16", "10", "Rh")
    press(page, "Undo")
    expect_code(page, "hard 16", "10", "H")
    expect(button(page, "Undo")).to_be_disabled()

    page.evaluate("() => { File.prototype.arrayBuffer = null }")
    page.evaluate(DROP, ["big.csv", "H" * 2_000_001])
    expect_text(page, "#import-error", "big.csv: The file is over the limit of 2 MB.")
    page.evaluate("delete File.prototype.arrayBuffer")
    page.evaluate(DROP, ["all.json", '{"format": "upcard-backup"}'])
    press(page, "Open My charts")
    expect(page.get_by_role("dialog", name="My charts")).to_be_visible()


def test_a_chart_is_pasted_typed_or_chosen(open_page):
    page = open_ready(open_page, viewport={"width": 1280, "height": 800})
    assert page.locator("#strategy .toolbar").bounding_box()["height"] < 40
    page.evaluate(COPY, {"text/html": as_html(CSV), "text/plain": "no chart"})
    keys(page, "Control+V")
    expect_text(page, "#import-difference", "cells differ")
    press(page, "Remove Pasted table")
    page.evaluate(COPY, {"text/plain": "\n".join(line.partition(",")[2] for line in LINES)})
    page.get_by_label("Paste a chart").press("Control+V")
    expect_text(page, "#import-order", "36 rows have no labels")
    expect(page.locator("#import-orders :checked")).to_have_count(0)
    page.get_by_label("hard 4-20, soft 12-20, pair 2-A").check()
    expect(button(page, "Accept")).to_be_enabled()
    press(page, "Cancel")
    expect(button(page, "Undo")).to_be_disabled()

    button(page, "File").press("Enter")
    keys(page, "ArrowDown", "Enter")
    choose(page, "one.csv", part("hard"))
    expect_text(page, "#import-fill", "no soft totals")
    choose(page, "two.csv", part("soft"))
    expect_text(page, "#import-filled", "Pair 2")
    press(page, "Remove one.csv", "Remove two.csv")
    choose(page, "mine.json", Export(BASIC, "Mine", VEGAS, 0.5).text("json"))
    page.get_by_label("Take the file's rules too").check()
    expect_text(page, "#import-edge", percent(-analyse(VEGAS, BASIC).ev, 3))
    press(page, "Accept")
    expect_text(page, "#rules-title", "Las Vegas")
    expect(button(page, "File")).to_be_focused()


def test_the_chart_is_printed_and_exported_with_its_own_edge(open_page):
    page = open_ready(open_page, "?rules=vegas", color_scheme="dark")
    # Printing in the same task as an edit: the worker cannot have answered yet.
    hasty = page.evaluate("""() => {
      const preset = document.querySelector("#chart-preset");
      preset.value = "mimic";
      preset.dispatchEvent(new Event("change", { bubbles: true }));
      dispatchEvent(new Event("beforeprint"));
      return document.querySelector("#print-view").textContent;
    }""")
    assert "Edge not worked out" in hasty
    page.select_option("#chart-preset", "basic")
    page.emulate_media(media="print")
    expect(page.locator("main")).to_be_hidden()
    card = page.locator("#print-view svg").last.locator("rect").nth(1).bounding_box()
    assert [card[side] * 25.4 / 96 for side in ("width", "height")] == pytest.approx(
        [108, 85.6], abs=0.3
    )
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
    page.emulate_media(media="screen")
    expect(page.locator("#print-view")).to_have_count(0)

    press(page, "File", "Export and print…")
    page.get_by_label("Title", exact=True).fill(HOSTILE)
    expect_text(page, "#export-picture", HOSTILE)
    ev = analyse(VEGAS, BASIC).ev
    assert json.loads(downloaded(page, "JSON")[1])["house_edge"] == pytest.approx(-ev, abs=1e-12)
    export = Export(as_chart("best", VEGAS), HOSTILE, VEGAS, ev)
    for name, extension in {"CSV": "csv", "Markdown": "md", "SVG": "svg"}.items():
        expected = f"svg-img-src-x-onerror-alert-1.{extension}", export.text(extension).encode()
        assert downloaded(page, name) == expected
    assert struct.unpack(">4s12x2I", downloaded(page, "PNG")[1][:24]) == (b"\x89PNG", 1860, 1540)
    press(page, "Copy Markdown")
    expect_text(page, "#export-status", "Copied")
    assert page.evaluate("navigator.clipboard.readText()") == export.text("md")


def test_a_file_dropped_while_loading_does_not_replace_the_page(open_page):
    def hold_python(page):
        page.route("**/python/table-*", lambda _: None)

    page = open_page(own_python=True, ready=False, prepare=hold_python)
    assert page.evaluate(DROP, ["a.csv", CSV])
