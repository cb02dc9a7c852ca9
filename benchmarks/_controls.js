// Picks a control that a user could reach now, by three random numbers, and says where it is.
// `uses` counts the earlier picks of each kind, so that rare kinds get their turn.
([uses, [kindDraw, memberDraw, optionDraw]]) => {
  const CONTROLS = "button, select, input, textarea, summary, td[data-code], [contenteditable=true]";
  const OFTEN = {
    ...{ deal: 12, act: 25, step: 4, tab: 3, "take-seat": 3, "drill-answer": 4, cell: 2 },
    ...{ "open-seating": 6, chair: 9, "side-on": 4, "practice-start": 12, "practice-bet": 12 },
  };
  // At these the felt skips rounds, so no ledger could be kept from it.
  const RACING = ["50", "500"];
  const pick = (list, draw) => list[Math.floor(draw * list.length)];
  const place = (element) => element.parentElement.closest("[id]")?.id;

  function kindOf(element) {
    const { command, change, code } = element.dataset;
    return command ?? change ?? (code ? "cell" : element.id || `${place(element)} ${element.tagName}`);
  }

  const scope = [...document.querySelectorAll("dialog:modal, :popover-open")].pop() ?? document;
  const kinds = new Map();
  for (const element of scope.querySelectorAll(CONTROLS)) {
    if (element.matches(":disabled") || !element.checkVisibility({ visibilityProperty: true })) continue;
    const kind = kindOf(element);
    kinds.set(kind, [...(kinds.get(kind) ?? []), element]);
  }
  if (!kinds.size) return null;
  const weight = (kind) => OFTEN[kind] ?? (kind === "open-file-menu" ? 4 : 3 / Math.sqrt(1 + (uses[kind] ?? 0)));
  let left = kindDraw * [...kinds.keys()].reduce((sum, kind) => sum + weight(kind), 0);
  const kind = [...kinds.keys()].find((each) => (left -= weight(each)) <= 0);
  const element = pick(kinds.get(kind), memberDraw);
  const view = element.closest("dialog, [role=tabpanel]")?.id ?? "";
  const found = { kind, view, faults: ledger.faults };

  if (element.matches("select")) {
    const options = [...element.options].filter(
      ({ disabled, value }) => !disabled && !(kind === "speed" && RACING.includes(value)),
    );
    element.focus();
    element.value = pick(options, optionDraw)?.value;
    for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
    return found;
  }
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const takesText = element.matches(":read-write");
  return { ...found, takesText, point: [x + width / 2, y + Math.min(height / 2, 20)] };
}
