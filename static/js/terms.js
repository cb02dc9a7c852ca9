// Underlines the glossary's terms wherever the page shows them, and explains one on a tap or a hover.
// The marks are highlights, not elements, so the page's markup, layout and focus never change.
// The build writes terms.json: see tools/terms.py.

// A term is marked once in each of these.
const BLOCKS = "dialog, [popover], details, section, .panel, header, #felt, article";
// Where a tap does something else, and text that is not the page's own prose.
const UNMARKED = `a, button, summary, select, textarea, label:has([type=checkbox], [type=radio]),
  [data-command], [role=grid], h1, nav, dfn, code, pre, kbd, svg, .cm-editor, .unseen, #toast, #term-note,
  bdi, #edge-of, #visit-question`;
// A name of the user's is in a <bdi>, or between these.
const QUOTED = /“[^”]*”/g;
const WATCHED = { subtree: true, childList: true, characterData: true, attributes: true };
const SCAN_MS = 120;
const HOVER_MS = 250;
// In pixels: how far a finger may miss a term, and the note's distance from it and from the edges.
const FINGER = 8;
const GAP = 8;

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const beside = (path) => new URL(path, import.meta.url);
const note = element("div", { id: "term-note", popover: "manual", role: "tooltip", tabIndex: -1 });

let terms = [];
// Each has a `term` and its `range`.
let marks = [];
// What the note shows: a term's `range`, or all terms for their `opener`. A hover is not `isHeld`.
let explained = null;
// By text node: the text that it had at the last scan, and the terms in it once that has lasted.
const read = new WeakMap();

function termsIn(text) {
  const blank = (words) => "_".repeat(words.length);
  let rest = text.replace(QUOTED, blank).replace(/\s/g, " ");
  return terms.flatMap((term) => {
    const [first] = rest.matchAll(term.pattern);
    if (!first) return [];
    rest = rest.replace(term.pattern, blank);
    return { term, start: first.index, end: first.index + first[0].length };
  });
}

function* proseIn(parent) {
  for (const node of parent.childNodes) {
    if (node.nodeType === Node.TEXT_NODE) {
      if (node.data.trim()) yield node;
    } else if (node.nodeType === Node.ELEMENT_NODE && !node.hidden && !node.matches(UNMARKED)) {
      if (node.checkVisibility() || getComputedStyle(node).display === "contents") yield* proseIn(node);
    }
  }
}

// Text is marked only once it has outlasted a scan, so that a fast table does not flicker.
function scan() {
  const markedIn = new Map();
  let isSettled = true;
  marks = [];
  for (const node of proseIn(document.body)) {
    const known = read.get(node);
    if (known?.text !== node.data) {
      read.set(node, { text: node.data });
      isSettled = false;
      continue;
    }
    for (const { term, start, end } of (known.found ??= termsIn(node.data))) {
      const block = node.parentElement.closest(BLOCKS);
      if (!markedIn.has(block)) markedIn.set(block, new Set());
      if (markedIn.get(block).has(term)) continue;
      markedIn.get(block).add(term);
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      marks.push({ term, range });
    }
  }
  CSS.highlights?.set("term", new Highlight(...marks.map(({ range }) => range)));
  if (explained?.range && !explained.range.getBoundingClientRect().width) hideNote();
  if (isSettled) changes.observe(document.body, WATCHED);
  else scanSoon();
}

const changes = new MutationObserver(scanSoon);
let scanTimer = null;

// Until then nothing is watched, so a redraw costs no more than it would without the marks.
function scanSoon() {
  changes.disconnect();
  scanTimer ??= setTimeout(() => {
    scanTimer = null;
    scan();
  }, SCAN_MS);
}

function markAt({ target, clientX: x, clientY: y, pointerType }) {
  if (target.closest(UNMARKED)) return undefined;
  const within = (slack) =>
    marks.find(
      ({ range }) =>
        target.contains(range.startContainer) &&
        target.closest(BLOCKS) === range.startContainer.parentElement.closest(BLOCKS) &&
        [...range.getClientRects()].some(
          ({ left, right, top, bottom }) =>
            x >= left - slack && x <= right + slack && y >= top - slack && y <= bottom + slack,
        ),
    );
  return within(0) ?? (pointerType === "mouse" ? undefined : within(FINGER));
}

// Over `box` if there is room, as a finger covers what is under it.
function showNote(shown, near, box) {
  const list = element("dl");
  for (const { name, meaning } of shown) {
    list.append(element("dt", { textContent: name }), element("dd", { textContent: meaning }));
  }
  note.replaceChildren(shown.length ? list : "No word on this screen is in the glossary.");
  // Outside an open dialog it would be inert, and a click on it would close the dialog.
  (near.closest("dialog, [popover]") ?? document.body).append(note);
  note.showPopover();
  const { clientWidth, clientHeight } = document.documentElement;
  const { width, height } = note.getBoundingClientRect();
  const onScreen = (start, size, room) => `${Math.max(GAP, Math.min(start, room - size - GAP))}px`;
  const top = box.top > height + 2 * GAP ? box.top - height - GAP : box.bottom + GAP;
  note.style.left = onScreen((box.left + box.right - width) / 2, width, clientWidth);
  note.style.top = onScreen(top, height, clientHeight);
}

function explain({ term, range }, isHeld) {
  explained = { range, isHeld };
  showNote([term], range.startContainer.parentElement, range.getBoundingClientRect());
}

function hideNote() {
  if (note === document.activeElement) explained.opener?.focus();
  explained = null;
  note.remove();
}

// A keyboard or a screen reader cannot point at a term, so it is given them all.
function explainAll({ target: opener }) {
  explained = { opener, isHeld: true };
  const shown = [...new Set(marks.map(({ term }) => term))];
  shown.sort((one, other) => one.name.localeCompare(other.name));
  showNote(shown, opener, opener.getBoundingClientRect());
  note.focus();
}

let hoverTimer;

function onMove(event) {
  clearTimeout(hoverTimer);
  if (event.pointerType !== "mouse" || event.buttons || explained?.isHeld) return;
  if (note.contains(event.target)) return;
  hoverTimer = setTimeout(() => {
    const mark = markAt(event);
    if (mark) explain(mark, false);
    else hideNote();
  }, HOVER_MS);
}

// Not a click, which an iPhone may not send for plain text. A finger that scrolls is never lifted.
function onLift(event) {
  clearTimeout(hoverTimer);
  if (event.button || note.contains(event.target)) return;
  const mark = markAt(event);
  if (mark) explain(mark, true);
  else hideNote();
}

// In a label it would go on to the field, and bring up a phone's keyboard.
function onClick(event) {
  if (event.detail && markAt(event)) event.preventDefault();
}

function onKey(event) {
  clearTimeout(hoverTimer);
  if (!explained) return;
  if (event.key === "Escape") {
    // Or it would also close the dialog that the term is in.
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  if (["Escape", "Tab"].includes(event.key) || note !== document.activeElement) hideNote();
}

function onScroll({ target }) {
  if (explained?.range && target.contains(explained.range.startContainer)) hideNote();
}

async function start() {
  const listed = await (await fetch(beside("../terms.json"))).json();
  terms = listed.map((term) => ({ ...term, pattern: new RegExp(term.pattern, term.flags) }));
  document.head.append(element("link", { rel: "stylesheet", href: beside("../css/terms.css") }));
  const all = element("button", { textContent: "Explain the terms on screen", onclick: explainAll });
  document.getElementById("keyboard-bar")?.append(all);
  const handlers = { pointermove: onMove, pointerup: onLift, click: onClick, keydown: onKey, scroll: onScroll };
  for (const [type, handler] of Object.entries(handlers)) addEventListener(type, handler, true);
  addEventListener("resize", hideNote);
  note.addEventListener("click", hideNote);
  // These show text without changing any markup.
  for (const type of ["resize", "toggle"]) addEventListener(type, scanSoon, true);
  scan();
}

// With no connection the page goes without its marks, and the Help link still has the glossary.
start().catch(() => {});
