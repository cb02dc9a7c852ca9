"""Rules files."""

import json

import pytest
from hypothesis import given

import upcard
from game.core.errors import InputError
from game.core.rules import BOOK, VEGAS, Rules, decks_cut, with_decks_cut
from game.formats.arguments import as_counter, as_rules
from game.formats.named_counter import is_counter_file, write_counter_file
from game.formats.rules_json import read_rules_json
from tests.support.generators import any_rules


@given(any_rules)
def test_rules_survive_their_file(rules):
    assert read_rules_json(json.dumps(rules.to_dict())) == rules


def test_a_missing_key_comes_from_the_preset_or_the_book():
    assert read_rules_json("\ufeff{}") == BOOK
    expected = VEGAS.change(decks=2, shuffle_after=78)
    assert read_rules_json('{"decks": 2.0, "preset": "Vegas"}') == expected


@pytest.mark.parametrize(
    "form", ["```json\n{}\n```\n", "```json {}```", "Here they are:\r\n~~~\r\n{}\r\n~~~\r\nEnjoy!"]
)
def test_rules_and_counters_may_stand_in_a_markdown_fence(form):
    assert as_rules(form.format('{"preset": "vegas"}')) == VEGAS
    assert as_counter(form.format('{"preset": "ko"}')) == as_counter('{"preset": "ko"}')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ('{\r"decks": 2,\r"peek": ace}', "Line 3, column 9"),
        ('Mine:\n```json\n{"peek": ace}\n```', "Line 3, column 10"),
        ("```\n{}\n```\nBut with 8 decks.", "'But with 8 decks.' is outside the block"),
        ('```\n{}\n```\n```\n{"peek": "none"}\n```', "is outside the block"),
        ("[1]", "JSON object"),
        ('{"decks": 2, "decks": 3}', "'decks' is given twice"),
        ('{"dekcs": 2}', "Unknown rule 'dekcs'"),
        ('{"self": 2}', "Unknown rule 'self'"),
        ('{"decks": 2.5}', "decks must be"),
        ('{"decks": NaN}', "decks must be"),
        ('{"preset": ["vegas"]}', "Unknown rules preset"),
        pytest.param("[" * 100_000, "nested|not valid", id="deep"),
        pytest.param('{"decks": ' + "9" * 5000 + "}", "too long", id="long"),
    ],
)
def test_a_bad_file_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_rules_json(text)


def test_penetration_may_be_given_in_decks_cut_off():
    assert read_rules_json('{"preset": "vegas", "decks_cut": 1}').shuffle_after == 260
    assert read_rules_json('{"decks_cut": 1.5, "decks": 8}').shuffle_after == 338


def test_decks_cut_off_name_every_place_of_the_cut_card():
    for cards in range(104):
        rules = Rules(decks=2, shuffle_after=cards)
        assert with_decks_cut(rules, decks_cut(rules)) == rules


@pytest.mark.parametrize("cut", ["0", "5.5", "-1", "true", '"1"', "NaN", "1e999", "null"])
def test_an_impossible_cut_is_refused(cut):
    with pytest.raises(InputError, match=r"decks cut off must be a number from 0.02 .* to 5 "):
        read_rules_json(f'{{"decks_cut": {cut}}}')


def test_the_penetration_cannot_be_given_twice():
    with pytest.raises(InputError, match="not both"):
        read_rules_json('{"decks_cut": 1, "shuffle_after": 100}')


def test_the_decks_cut_off_take_rules_as_text():
    assert upcard.decks_cut("vegas") == 1.5
    assert upcard.with_decks_cut({"preset": "vegas"}, 1).shuffle_after == 260


def test_a_saved_counter_may_stand_in_a_fence_too():
    counter = as_counter("ko")
    text = f"Mine:\n```json\n{write_counter_file(counter)}```"
    assert is_counter_file(text.encode())
    assert as_counter(text) == counter


def test_a_key_that_is_given_twice_in_a_plans_counter_is_refused():
    with pytest.raises(InputError, match="'insurance' is given twice"):
        as_counter('{"counter": {"insurance": 2, "insurance": 3}}')
