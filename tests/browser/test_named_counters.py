"""Named counters: from a dropped file to a link."""

from playwright.sync_api import expect

from tests.browser.driver import expect_text, press

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const options = { dataTransfer, bubbles: true, cancelable: true };
  document.body.dispatchEvent(new DragEvent("drop", options));
}"""


def test_a_dropped_counter_is_kept_renamed_and_shared(open_page, audit):
    page = open_page()
    page.get_by_role("tab", name="Lab").click()
    page.evaluate(DROP, ["<i>Zen.json", '{"preset": "zen", "leave_below": -4}'])
    expect_text(page, "#counters-list", "<i>Zen")
    press(page, "Open <i>Zen", "Rename <i>Zen")
    page.keyboard.type("Roamer\n")
    expect(page.get_by_role("button", name="Rename Roamer")).to_be_focused()
    expect_text(page, "#counters-list", "In use")
    audit(page, "My counters", "#counters-dialog")

    press(page, "Share Roamer")
    expect_text(page, "#share-counter", "Roamer")
    link = page.input_value("#share-link")
    press(page, "Close", "Delete Roamer", "Done")
    page.click("#lab-settings > summary")
    page.select_option("#lab-betting-0", "count")
    expect_text(page, "#lab-counter-0", "In use: My Zen")
    page.evaluate("fragment => location.hash = fragment", link.partition("#")[2])
    expect_text(page, "#visit-text", "the counter “Roamer”")
    expect(page.get_by_role("tab", name="Count")).to_have_attribute("aria-selected", "true")
