"""The manual as the build writes it into the site."""

import json
import re
from html import unescape
from importlib import import_module
from urllib.parse import unquote, urldefrag, urljoin, urlparse

import pytest

from game.app.loop.screen import ALL_VIEWS
from tools import ROOT
from tools.manual import FOLDER, GLOSSARY, address
from tools.offline import WORKER, version_folder
from tools.paper_browser import paper_browser
from tools.terms import EVERYDAY, FORMS

HOST = "https://example.org/upcard/"
HOME = f"{HOST}{FOLDER}/"


def broken(site, base, links):
    """Those that lead out of the site's folder, to no file, or to no anchor."""

    def resolves(link):
        url, anchor = urldefrag(urljoin(base, link))
        file = site / unquote(url.removeprefix(HOST) + ("index.html" if url.endswith("/") else ""))
        if not url.startswith(HOST) or not file.is_file():
            return False
        return not anchor or f' id="{unquote(anchor)}"' in file.read_text("utf-8")

    return [link for link in links if not urlparse(link).scheme and not resolves(link)]


def pages(site):
    paths = sorted((site / FOLDER).rglob("*.html"))
    return {HOST + path.relative_to(site).as_posix(): path.read_text("utf-8") for path in paths}


def test_every_page_of_the_docs_is_built_and_in_the_contents_of_each(site):
    sources = [path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/**/*.md")]
    wanted = {HOME + address(source) for source in sources}
    assert wanted <= set(pages(site))
    for url, page in pages(site).items():
        links = re.findall(r'href="([^"]*)"', page.partition("<nav")[2])
        assert wanted <= {urljoin(url, link) for link in links}


def test_every_link_and_anchor_resolves_under_a_sub_path(site):
    for url, page in pages(site).items():
        links = map(unescape, re.findall(r'(?:href|src)="([^"]*)"', page))
        assert broken(site, url, links) == [], url
        ids = re.findall(r' id="([^"]*)"', page)
        assert len(ids) == len(set(ids)), url


def test_every_search_result_resolves(site):
    passages = json.loads((site / FOLDER / "static/search.json").read_text("utf-8"))
    assert {"push", "Work offline"} <= {passage["title"] for passage in passages}
    assert broken(site, HOME, [passage["address"] for passage in passages]) == []


def test_every_view_has_a_section(site):
    with paper_browser((ROOT / "index.html").read_text("utf-8")):
        sections = import_module("page.help").SECTIONS
    assert set(sections) == set(ALL_VIEWS)
    assert broken(site, HOME, sections.values()) == []


def test_a_linked_file_comes_along_and_a_linked_folder_is_only_named(site):
    notebook = (site / FOLDER / "example.ipynb").read_bytes()
    assert notebook == (ROOT / "docs/example.ipynb").read_bytes()
    assert "\n<code>tests/data/saves</code> has" in pages(site)[HOME + "reference/formats.html"]


def test_the_manual_is_kept_offline_and_names_no_version(site):
    worker = (site / WORKER).read_text("utf-8")
    for path in (site / FOLDER).rglob("*.*"):
        assert f'"{path.relative_to(site).as_posix()}"' in worker
        assert version_folder(site).name.encode() not in path.read_bytes()


def test_each_term_of_the_glossary_is_explained_or_is_an_everyday_word(site):
    rows = re.findall(r"(?m)^\| (.*?) \| (.*) \|$", (ROOT / GLOSSARY).read_text("utf-8"))[1:]
    terms = json.loads((version_folder(site) / "static/terms.json").read_text("utf-8"))
    assert {(term["name"], term["meaning"]) for term in terms} == {
        (name, meaning) for name, meaning in rows if name not in EVERYDAY
    }
    assert {*EVERYDAY, *FORMS} <= set(dict(rows))


@pytest.mark.parametrize("money", ["$", "dollar", "cents"])
def test_the_glossary_suits_any_currency(money):
    assert money not in (ROOT / GLOSSARY).read_text("utf-8")
