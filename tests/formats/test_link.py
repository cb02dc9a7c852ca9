import random
import string
from dataclasses import replace
from pathlib import Path

import pytest

from game.core.cards import STANDARD_PACK, parse_cards
from game.core.errors import InputError
from game.core.money import MAX_DOLLARS
from game.core.rules import RULE_PRESETS, VEGAS, Rules
from game.formats.link import MAX_CARDS, VERSION, Link, frame, read_link, write_link
from game.strategy.presets import CHART_PRESETS, chart_preset
from tests.support.generators import random_chart, random_rules

SAMPLE = (Path(__file__).parents[1] / "data" / "saves" / "v1" / "link.txt").read_text().strip()
MAX_FRAGMENT = 339
LONGEST_ADDRESS = f"https://{'u' * 39}.github.io/{'r' * 100}/#"


def test_the_version_1_link_opens_whole():
    chart = chart_preset("basic")
    chart["hard 16", "10"], chart.insurance = "S", True
    cards = tuple(parse_cards("8 6 8 10"))
    assert read_link(SAMPLE) == Link(chart, VEGAS.change(charlie=6), "basic", "Zoë's ♠", 7, cards)


def test_any_link_comes_back_whole_in_letters_and_digits():
    rng = random.Random(1)
    for _ in range(100):
        rules = random_rules(rng)
        low, high = sorted(rng.randint(1, MAX_DOLLARS) for _ in "lh")
        link = Link(
            random_chart(rng, rng.choice([None, rules])),
            rules.change(min_bet=low, max_bet=high),
            rng.choice(CHART_PRESETS),
            "".join(rng.choices("a<é語🂡", k=rng.randrange(13))),
            rng.choice([None, 0, 2**53 - 1]),
            tuple(rng.choices(rules.pack.cards, k=rng.randint(0, MAX_CARDS))),
        )
        text = write_link(link)
        assert (read_link("#" + text), text.isascii(), text.isalnum()) == (link, True, True)


def test_the_longest_link_is_under_500_characters():
    # Every digit has a fixed radix, so the last of them, the name's, decide the length.
    link = replace(read_link(SAMPLE), name="\U0010ffff" * 12, cards=STANDARD_PACK.cards[:MAX_CARDS])
    assert len(write_link(link)) < MAX_FRAGMENT < 500 - len(LONGEST_ADDRESS)
    assert read_link(write_link(replace(link, name="語" * 60))).name == "語" * 15 + "…"
    with pytest.raises(InputError, match="52 cards, not 53"):
        write_link(replace(link, cards=(*STANDARD_PACK.cards, STANDARD_PACK.cards[0])))


def test_an_impossible_link_names_the_cause(monkeypatch):
    link = Link(chart_preset("basic"), RULE_PRESETS["spanish-21"], "basic")
    with_a_ten = replace(link, cards=tuple(parse_cards("K 10")))
    with pytest.raises(InputError, match="no 10s"):
        write_link(with_a_ten)
    with monkeypatch.context() as unchecked:
        unchecked.setattr(Rules, "__post_init__", lambda _: None)
        unchecked.setattr(type(STANDARD_PACK), "check", lambda *_: None)
        faults = {
            "no 10s": write_link(with_a_ten),
            "Free bets.*rescuing": write_link(
                replace(link, rules=link.rules.change(free_bets=True))
            ),
            "does not know": write_link(replace(link, rules=link.rules.change(max_doubles=9))),
        }
    for cause, text in faults.items():
        with pytest.raises(InputError, match=cause):
            read_link(text)


def test_every_cut_is_explained():
    for size in range(1, len(SAMPLE)):
        with pytest.raises(InputError, match="cut short"):
            read_link(SAMPLE[:size])


def test_every_change_or_loss_of_one_character_is_explained():
    for at, old in enumerate(SAMPLE):
        for new in {*string.ascii_letters, *string.digits, *"-_%. é", ""} - {old}:
            with pytest.raises(InputError, match=r"altered|cut short"):
                read_link(SAMPLE[:at] + new + SAMPLE[at + 1 :])


@pytest.mark.parametrize("end", [".", ").", ",", "!?", "%22", "%3E", "…", "%E3%80%82", "%20", "_"])
def test_closing_punctuation_is_ignored(end):
    assert read_link(SAMPLE + end) == read_link(SAMPLE)


def test_anchors_newer_links_and_unknown_values():
    assert [read_link(text) for text in ("", "#", "#table", "#update")] == [None] * 4
    with pytest.raises(InputError, match="newer Upcard"):
        read_link(frame(SAMPLE[5:-6], version=VERSION + 1))
    with pytest.raises(InputError, match="does not know"):
        read_link(frame("z" * 400))
