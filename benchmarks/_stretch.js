// Plays on at the table, however the walk has set it: one click for each random number.
async (draws) => {
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => !each.disabled && each.checkVisibility());
  const pick = (list, draw) => list[Math.floor(draw * list.length)];
  const ledgerHasLooked = () => new Promise((resolve) => setTimeout(resolve));
  const PLAYS = "#actions button, #offer button, #deal, #way-on, [data-command=practice-lost]";

  // A deal is refused if the walk has spoiled a bet, or bet more than there is.
  function mend(draw) {
    pick(all("#spots .circle"), draw)?.click();
    const box = document.querySelector("#bet");
    box.value = /[\d,]+/.exec(document.querySelector("#limits").textContent)[0];
    box.dispatchEvent(new Event("input", { bubbles: true }));
    if (draw < 0.3) document.querySelector(".side-head .switch :checked")?.click();
  }

  document.querySelector("#tab-table").click();
  document.querySelector("#seating-dialog")?.close();
  await ledgerHasLooked();
  for (const draw of draws) {
    // A dialog that was still loading may open at any moment.
    if (document.querySelector("dialog:modal, #felt[data-arc-due]")) return;
    if (document.querySelector("#bet-error").textContent) mend(draw);
    await ledgerHasLooked();
    pick(all(PLAYS), draw)?.click();
    await ledgerHasLooked();
  }
}
