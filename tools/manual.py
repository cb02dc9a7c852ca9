"""Turns README.md and the pages that its contents table lists into the site's manual.

The manual carries its own styles, so that a new version of the app leaves its files unchanged.
"""

import json
import posixpath
import re
import shutil
import tempfile
from collections.abc import Iterator
from html import escape, unescape
from pathlib import Path
from string import Template

from tools import ROOT, node
from tools.terms import Term, marked_terms

FOLDER = "manual"
HOME = "README.md"
GLOSSARY = "docs/guide/glossary.md"
_CONTENTS = "The manual"
_HOME_SECTIONS = {_CONTENTS, "Limits", "Credit and licence"}
"""The rest of the README is for somebody who has not yet opened the page."""
_FONT = "static/vendor/inter/inter-latin-wght-normal.woff2"
_SHARED = ("static/css/theme.css", "static/css/terms.css", "static/js/terms.js", _FONT)
_LINK = re.compile(r'(?s)<a href="(?!\w+:)([^"#]*)(#[^"]*)?">(.*?)</a>')
_IMAGE = re.compile(r'(?<=<img src=")(?!\w+:)[^"]+')
_HEADING = re.compile(r'<h\d id="([^"]*)">(.*?)</h\d>')
_ROW = re.compile(r"<tr>\n<td>(.*?)</td>\n<td>(.*?)</td>\n</tr>")


def write_manual(packages: Path, version_folder: Path, site: Path) -> None:
    """Also gives the app its glossary. The version's folder must have its static files by now."""
    manual = Manual(packages, site / FOLDER)
    manual.write()
    for name in _SHARED:
        _copy(version_folder / name, manual.folder / name)
    for name in ("manual.css", "manual.js"):
        _copy(ROOT / "static/manual" / name, manual.folder / "static" / name)
    for folder in (version_folder, manual.folder):
        _write(folder / "static/terms.json", json.dumps(marked_terms(manual.terms)))


def address(source: str) -> str:
    """Where a file of the checkout lies in the manual. Hosts go by a file's ending for its type."""
    if source == HOME:
        return "index.html"
    stem, ending = posixpath.splitext(source.removeprefix("docs/"))
    return stem + {".md": ".html", "": ".txt"}.get(ending, ending)


class Manual:
    def __init__(self, packages: Path, folder: Path) -> None:
        self.folder = folder
        self._pages = _linked_pages(packages)
        """Each one's HTML, by its path in the checkout."""
        rows = _ROW.findall(self._pages[GLOSSARY])
        self.terms = [Term(_plain(name), _plain(meaning)) for name, meaning in rows]
        self._pages[GLOSSARY] = _ROW.sub(_defining_row, self._pages[GLOSSARY])

    def write(self) -> None:
        template = Template((ROOT / "static/manual/page.html").read_text("utf-8"))
        for source, body in self._pages.items():
            page = template.substitute(
                title=escape(_title(body)),
                root=_relative(".", source),
                contents=self._contents(source),
                body=self._with_manual_links(_for_any_width(body), source, source),
            )
            _write(self.folder / address(source), page)
        _write(self.folder / "static/search.json", json.dumps(list(self._passages())))

    def _contents(self, shown: str) -> str:
        """The README's table as lists, with the sections of the page that is shown."""
        lists = []
        for purpose, cell in _ROW.findall(self._pages[HOME]):
            items = []
            for link in _LINK.finditer(cell):
                item = self._with_manual_links(link[0], HOME, shown)
                if link[1] == shown:
                    item = item.replace("<a ", '<a aria-current="page" ')
                    item += _section_list(self._pages[shown])
                items.append(f"<li>{item}</li>")
            lists.append(f"<h2>To {purpose}</h2><ul>{''.join(items)}</ul>")
        return "\n".join(lists)

    def _with_manual_links(self, markup: str, source: str, shown: str) -> str:
        """A linked file that is no page is copied in. A link to a folder becomes plain text."""

        def lead_to(path: str) -> str:
            target = _target(source, path)
            if target not in self._pages:
                _copy(ROOT / target, self.folder / address(target))
            return _relative(address(target), shown)

        def relink(link: re.Match[str]) -> str:
            path, anchor, words = link.groups("")
            if not (ROOT / _target(source, path)).is_file():
                return words
            return f'<a href="{lead_to(path)}{anchor}">{words}</a>'

        return _IMAGE.sub(lambda image: lead_to(image[0]), _LINK.sub(relink, markup))

    def _passages(self) -> Iterator[dict[str, str]]:
        """What a search looks through. The earlier of two equal matches is listed first."""
        for name, meaning in self.terms:
            entry = f"{address(GLOSSARY)}#{_term_anchor(name)}"
            yield {"address": entry, "page": "Glossary", "title": name, "text": meaning}
        for source, body in self._pages.items():
            parts = _HEADING.split(_ROW.sub("", body) if source == GLOSSARY else body)
            for anchor, title, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
                yield {
                    "address": f"{address(source)}#{anchor}",
                    "page": _title(body),
                    "title": _plain(title),
                    "text": _plain(text),
                }


def _linked_pages(packages: Path) -> dict[str, str]:
    """The home page, and every Markdown file that links lead to from there."""
    pages: dict[str, str] = {}
    wanted = [HOME]
    while wanted:
        pages |= zip(wanted, _rendered(packages, list(map(_markdown, wanted))), strict=True)
        linked = (_target(each, link[0]) for each in wanted for link in _LINK.findall(pages[each]))
        new = [path for path in dict.fromkeys(linked) if path not in pages]
        wanted = [path for path in new if path.endswith(".md") and (ROOT / path).is_file()]
    return pages


def _markdown(source: str) -> str:
    text = (ROOT / source).read_text("utf-8")
    if source != HOME:
        return text
    opening, *sections = text.split("\n## ")
    kept = [section for section in sections if section.partition("\n")[0] in _HOME_SECTIONS]
    kept.sort(key=lambda section: not section.startswith(_CONTENTS))
    title, summary, *_ = opening.split("\n\n")
    return "\n## ".join([f"{title}\n\n{summary}\n", *kept])


def _rendered(packages: Path, texts: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "texts.json")
        _write(file, json.dumps(texts))
        node.run("node", ROOT / "tools/markdown.mjs", packages, file)
        pages: list[str] = json.loads(file.read_text("utf-8"))
    return pages


def _defining_row(row: re.Match[str]) -> str:
    term = f'<dfn id="{_term_anchor(row[1])}">{row[1]}</dfn>'
    return f"<tr>\n<td>{term}</td>\n<td>{row[2]}</td>\n</tr>"


def _term_anchor(name: str) -> str:
    return "term-" + re.sub(r"\W+", "-", _plain(name).lower())


def _for_any_width(body: str) -> str:
    """What is too wide scrolls by itself, for which a keyboard must be able to reach it."""
    body = re.sub("<td(?=>.{50,}</td>)", '<td class="prose"', body)
    return re.sub("<(table|pre)>", r'<\1 tabindex="0">', body)


def _section_list(body: str) -> str:
    sections = re.findall(r'<h2 id="([^"]*)">(.*?)</h2>', body)
    items = (f'<li><a href="#{at}">{escape(_plain(title))}</a></li>' for at, title in sections)
    return f"<ul>{''.join(items)}</ul>" if sections else ""


def _target(source: str, path: str) -> str:
    """The file of the checkout that a link in `source` leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), path)) if path else source


def _relative(target: str, shown: str) -> str:
    """An address in the manual, as the page that is shown must write it."""
    return posixpath.relpath(f"/{target}", posixpath.dirname(f"/{address(shown)}"))


def _title(body: str) -> str:
    return _plain(_HEADING.findall(body)[0][1])


def _plain(markup: str) -> str:
    return " ".join(unescape(re.sub("<[^>]*>", "", markup)).split())


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
