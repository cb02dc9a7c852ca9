import pytest

from game.app.rules import rule_texts
from game.app.rules.rules_form import change_from_form, form_value, form_values
from game.app.table import table_texts
from game.app.table.hints import hint_for
from game.app.table.watcher import BETTING_TITLES
from game.core.actions import Action
from game.core.cards import parse_card, parse_cards
from game.core.errors import InputError
from game.core.rules import BOOK, CHOICES, RULE_PRESETS
from game.strategy.betting import BETTING_SYSTEMS
from game.strategy.chart import PAIR_CODES, Cell
from game.strategy.code_words import CODE_MEANINGS
from tests.app.driving import (
    play,
    stacked,
)

H17 = {"dealer_hits_soft_17": True}
LATE, EARLY = {"surrender": "late"}, {"surrender": "early", "peek": "ace_and_ten"}


@pytest.mark.parametrize(
    ("cards", "actions", "rules", "text"),
    [
        ("10 6 9 5", "", {}, "The shoe was shuffled."),
        ("10 A 9 5", "decline", {}, "The shoe was shuffled. Dealer peeked: no blackjack."),
        ("10 A 9 K", "decline", {}, "Dealer has blackjack."),
        ("10 10 9 8", "stand", {}, "Dealer stands on 18."),
        ("10 6 9 A", "stand", {}, "Dealer stands on soft 17."),
        ("10 6 6 5 K", "hit", {}, "Dealer draws nothing: no hand is left to play against."),
        ("10 6 9 5 K", "stand", {}, "Dealer had to draw on 11 (under 17), and stood on 21."),
        (
            "10 6 9 6 2 K",
            "stand",
            {},
            "Dealer had to draw on 12 and 14 (under 17), and bust with 24.",
        ),
        (
            "10 6 9 6 K",
            "stand",
            {"dealer_22_pushes": True},
            "Dealer had to draw on 12 (under 17), and ended on 22, which pushes.",
        ),
        (
            "10 6 9 A 2",
            "stand",
            H17,
            "Dealer had to draw on soft 17 (this table hits soft 17), and stood on soft 19.",
        ),
    ],
)
def test_why_the_dealer_drew(cards, actions, rules, text):
    assert table_texts.dealer_text(play(stacked(cards, **rules), actions).table.live.view) == text


def test_the_dealers_line_does_not_run_ahead_of_the_cards():
    app = play(stacked("10 6 9 6 K"))
    app.play.act(Action.STAND)
    while len(app.table.live.view.dealer) < 2:
        app.table.live.show_next()
    assert table_texts.dealer_text(app.table.live.view) == "Dealer has 12 and must draw."


@pytest.mark.parametrize(
    ("cards", "actions", "rules", "code", "text"),
    [
        ("10 10 6 7", "", {}, None, "Hard 16 against 10: hit"),
        ("A 6 A 7", "", {}, None, "Pair A against 6: split"),
        ("9 6 9 7", "", {}, None, "Hard 18 against 6: stand (do not split)"),
        ("6 9 5 7", "", {}, None, "Hard 11 against 9: double"),
        (
            "2 9 4 7 5",
            "hit",
            {"double_any_cards": False},
            None,
            "Hard 11 against 9: hit (cannot double here)",
        ),
        ("10 10 6 7", "", {}, "Rs", "Hard 16 against 10: stand (cannot surrender here)"),
        ("10 10 6 7", "", LATE, "Rs", "Hard 16 against 10: surrender"),
        ("10 10 6 7", "", EARLY, "Rh", "Hard 16 against 10: surrender"),
        ("10 10 6 7", "", EARLY, None, "Hard 16 against 10: do not surrender"),
        ("10 A 6 7", "", {}, None, "Insurance: decline"),
        ("10 A A 7", "", {}, None, "Even money: decline"),
    ],
)
def test_hints(cards, actions, rules, code, text):
    app = play(stacked(cards, **rules), actions)
    if code:
        app.editor.paint([Cell("hard 16", "10")], code)
    hint = hint_for(app.editor.chart, app.table.decision)
    assert hint.text == text
    assert hint.action in app.play.legal_actions


def test_a_charts_word_follows_its_switches():
    app = play(stacked("10 A 6 7"))
    app.editor.set_switch("insurance", on=True)
    assert hint_for(app.editor.chart, app.table.decision).text == "Insurance: take it"


def test_small_texts():
    view = play(stacked("10 A 9 5"), "insure").table.live.view
    assert table_texts.insurance_text(view) == "Insurance $5 lost"
    view = play(stacked("6 9 5 10 9"), "double").table.live.view
    assert table_texts.hand_note(view.hands[0]) == "doubled"
    assert table_texts.outcome_text(view) == "You win $20"
    assert table_texts.card_text(parse_card("Qh")) == "queen of hearts"
    totals = [table_texts.total_text(parse_cards(cards)) for cards in ("A", "A 6", "A K", "A 6 9")]
    assert totals == ["ace", "soft 17", "21", "16"]


def test_everything_that_can_be_chosen_has_words():
    assert set(rule_texts.PRESET_TITLES) == set(RULE_PRESETS)
    assert set(CODE_MEANINGS) == set(PAIR_CODES)
    assert set(BETTING_TITLES) <= set(BETTING_SYSTEMS)


@pytest.mark.parametrize("text", ["1.5", "1,5", " 1.500 ", "1.50"])
def test_decks_cut_off_move_the_cut_card(text):
    rules = change_from_form(BOOK, "decks_cut", text)
    assert (rules.shuffle_after, form_values(rules)["decks_cut"]) == (182, "1.5")


@pytest.mark.parametrize("text", ["", "half", "0", "6", "-1", "1e99"])
def test_an_impossible_cut_is_refused_in_the_form(text):
    with pytest.raises(InputError, match=r"ecks cut off”? must be a number"):
        change_from_form(BOOK, "decks_cut", text)


@pytest.mark.parametrize("key", CHOICES)
def test_every_choice_passes_through_the_form(key):
    for choice in CHOICES[key]:
        rules = change_from_form(BOOK, key, form_value(choice))
        assert getattr(rules, key) == choice


@pytest.mark.parametrize(
    ("key", "text", "message"),
    [
        ("decks", "9", "“Decks” must be"),
        ("shuffle_after", "260", "“Shuffle after” must be a whole number from 0 to 259"),
        ("shuffle_after", "-1", "must be a number of cards"),
        ("min_bet", "501", "above the maximum of \\$500"),
        ("min_bet", "2.50", "whole dollars"),
        ("max_bet", "", "is empty"),
    ],
)
def test_a_bad_rule_is_named_by_its_label(key, text, message):
    with pytest.raises(InputError, match=message):
        change_from_form(BOOK, key, text)


def test_rules_in_words():
    house = BOOK.change(decks=1, peek="none", charlie=6, **LATE, **H17)
    assert rule_texts.rules_summary(BOOK) == "5 decks, dealer stands on soft 17, 3:2"
    assert rule_texts.rules_summary(house) == (
        "1 deck, dealer hits soft 17, 3:2, no hole card, late surrender, 6-card charlie"
    )
    assert rule_texts.rules_brief(BOOK) == rule_texts.rules_summary(BOOK)
    assert rule_texts.rules_brief(house).endswith("soft 17, 3:2, no hole card and 2 more")
    assert [rule_texts.rules_title(rules) for rules in (BOOK, house)] == ["The book", "House rules"]
