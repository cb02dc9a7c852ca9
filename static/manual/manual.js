// The manual's search, and its way back to the app.
import "./js/terms.js";

const MOST_RESULTS = 20;
const EXCERPT = { before: 60, length: 220 };
const [search, found, results, back, contents] = ["search", "found", "results", "back", "contents"].map(
  (name) => document.getElementById(`manual-${name}`),
);
const inManual = (path) => new URL(`../${path}`, import.meta.url);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Every word must begin a word of the passage. A title counts most, and a guide before a reference.
function score({ address, page, title, text }, words) {
  if (!words.every((word) => word.test(`${page} ${title} ${text}`))) return 0;
  const inTitle = words.filter((word) => word.test(title)).length;
  return 1 + (4 * inTitle) / words.length + (address.startsWith("guide/") ? 2 : 0);
}

function result({ address, page, title, text }, [word]) {
  const start = text.lastIndexOf(" ", text.search(word) - EXCERPT.before) + 1;
  const end = text.indexOf(" ", start + EXCERPT.length);
  const excerpt = (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
  const item = element("li");
  item.append(
    element("a", { href: inManual(address), textContent: title }),
    element("small", { textContent: page === title ? "" : page }),
    element("p", { textContent: excerpt }),
  );
  return item;
}

let passages;

async function showResults() {
  try {
    passages ??= await (await fetch(inManual("static/search.json"))).json();
  } catch {
    found.textContent = search.value && "The search could not be loaded. Check your connection.";
    return;
  }
  const typed = search.value.match(/[\p{L}\p{N}]+/gu) ?? [];
  const words = typed.map((word) => new RegExp(`(?<![\\p{L}\\p{N}])${word}`, "iu"));
  const matches = (words.length ? passages : [])
    .map((passage) => ({ passage, worth: score(passage, words) }))
    .filter(({ worth }) => worth)
    .sort((one, other) => other.worth - one.worth)
    .slice(0, MOST_RESULTS);
  results.replaceChildren(...matches.map(({ passage }) => result(passage, words)));
  const verdict = matches.length ? "Best matches for" : "Nothing was found for";
  found.textContent = words.length ? `${verdict} “${search.value.trim()}”` : "";
  if (words.length) scrollTo(0, 0);
}

search.addEventListener("input", showResults);

// A link may lead to a section of this very page, which the results or the menu would cover.
for (const list of [results, contents]) {
  list.addEventListener("click", ({ target }) => {
    if (target.closest("a")?.pathname !== location.pathname) return;
    search.value = found.textContent = "";
    results.replaceChildren();
    contents.hidePopover();
  });
}

// The app opens the manual in a tab of its own, and is still running in the one behind.
back.addEventListener("click", (event) => {
  try {
    if (opener.document.getElementById("help")) close();
  } catch {
    // That tab is gone, or shows another site, so the link starts the app here.
  }
  if (closed) event.preventDefault();
});
