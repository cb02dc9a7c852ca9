"""The stored formats' versions, against the samples and against the game of today."""

import json
from hashlib import sha256

import pytest

from game.core.cards import MAX_DECKS, STANDARD_PACK
from game.core.errors import InputError
from game.core.money import MAX_DOLLARS
from game.core.rules import BOOK, CHOICES
from game.formats import link_layout
from game.formats.envelope import read_stored, write_stored
from game.formats.link import Link, read_link, write_link
from game.formats.named_chart import NamedChart, read_named_chart, write_named_chart
from game.formats.versions import MIGRATIONS, VERSIONS
from game.strategy.chart import ROWS, UP_CARDS
from game.strategy.counting import DECK_SIZE
from game.strategy.presets import CHART_PRESETS, chart_preset
from tests.support.data import DATA
from tests.support.saves import sample


def live_rules():
    most = MAX_DECKS
    yield BOOK.change(decks=most, shuffle_after=most * DECK_SIZE - 1)
    yield BOOK.change(shuffle_after=0, min_bet=MAX_DOLLARS, max_bet=MAX_DOLLARS)
    for key, values in CHOICES.items():
        yield from (BOOK.change(**{key: value}) for value in values)


@pytest.mark.parametrize("kind", VERSIONS)
def test_each_version_of_each_format_has_a_sample(kind):
    for version in range(1, VERSIONS[kind] + 1):
        text = (DATA / f"saves/v{version}/{kind}.json").read_text(encoding="utf-8")
        assert json.loads(text)["version"] == version
        assert read_stored(kind, text)


def test_every_rule_and_value_of_today_is_kept_in_a_save_and_in_a_link():
    chart = chart_preset("simple")
    for rules in live_rules():
        named = NamedChart("Mine", chart, rules, "simple")
        assert read_named_chart(write_named_chart(named)) == named
        assert read_link(write_link(Link(chart, rules, "simple"))).rules == rules


def test_a_links_digits_never_change():
    """If this fails, undo the edit: what the digits cannot hold goes into the JSON part."""
    lists = [value for name, value in sorted(vars(link_layout).items()) if name.isupper()]
    assert sha256(repr(lists).encode()).hexdigest()[:8] == "b711a056"


def test_a_links_digits_hold_every_card_and_preset_of_today():
    assert set(link_layout.CARDS) == set(map(str, STANDARD_PACK.cards))
    assert set(link_layout.PRESETS) == set(CHART_PRESETS)


def test_cells_keep_their_places():
    """A row's codes, and the drill's picked cells, are stored by place and not by name."""
    assert UP_CARDS == link_layout.UP_CARDS
    assert ROWS[: len(link_layout.ROWS)] == tuple(link_layout.ROWS)


def test_old_data_is_migrated_in_order_and_written_in_the_newest_version(monkeypatch):
    monkeypatch.setitem(VERSIONS, "code", 4)
    monkeypatch.setitem(MIGRATIONS, ("code", 1), lambda data: {"steps": [data["text"], 1]})
    monkeypatch.setitem(MIGRATIONS, ("code", 3), lambda data: {"steps": [*data["steps"], 3]})
    data = read_stored("code", '{"format": "upcard-code", "version": 1, "text": "x"}')
    assert data == {"steps": ["x", 1, 3]}
    assert json.loads(write_stored("code", data))["version"] == 4
    with pytest.raises(InputError, match="not what version 1 of its format holds"):
        read_stored("code", '{"format": "upcard-code", "version": 1}')


def test_data_of_a_newer_upcard_is_refused_as_such():
    newer = json.loads(sample("rules")) | {"version": VERSIONS["rules"] + 1}
    with pytest.raises(InputError, match="a newer Upcard wrote it"):
        read_stored("rules", json.dumps(newer))


def test_a_version_3_link_opens():
    text = (DATA / "saves/v3/link.txt").read_text(encoding="utf-8").strip()
    assert read_link(text).rules.surrender == "late_ten"
