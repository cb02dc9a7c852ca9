"""A chart in words: the sentences hold the whole chart, and their figures and reasons are true."""

import re
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

import pytest

import upcard
from game.core.actions import Action, is_free
from game.core.hands import state_of
from game.core.rules import RULE_PRESETS, VEGAS
from game.formats.arguments import as_chart
from game.formats.casino_card import casino_card
from game.strategy.chart import CELLS, UP_CARDS, UP_VALUES
from game.strategy.lookup import WISHES, look_up, pair_row
from game.strategy.presets import CHART_PRESETS, chart_preset
from game.strategy.table_chart import table_chart
from game.training.dealing import SentenceHands
from game.training.sentences import SentenceKind, chart_knowing, sentences_of
from tests.support.generators import random_chart, random_rules
from tests.support.sentence_reader import read_sentences
from tests.support.soak import seeds
from upcard import expected_value, hand_values, lessons_of

SURRENDER = VEGAS.change(dealer_hits_soft_17=True, surrender="late")
TABLES = [SURRENDER, SURRENDER.change(peek="none", decks=1), *RULE_PRESETS.values()]
SPANISH, FREE = RULE_PRESETS["spanish-21"], RULE_PRESETS["free-bet"]
words_of = cache(upcard.chart_in_words)


def texts(chart, rules):
    return [each.text for each in sentences_of(chart, rules)]


def check_rebuilt(chart, rules):
    read, played = read_sentences(texts(chart, rules)), table_chart(chart, rules)
    assert [read[cell] for cell in CELLS] == [played[cell] for cell in CELLS]
    # A free hand that is left to the plain row cannot make all of that row's plays.
    assert table_chart(read, rules) == played


def test_the_presets_are_rebuilt_from_their_text():
    for name, rules in product(CHART_PRESETS, RULE_PRESETS.values()):
        check_rebuilt(chart_preset(name), rules)


@pytest.mark.parametrize("seed", seeds(15, 500))
def test_a_random_chart_is_rebuilt_from_its_text(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    check_rebuilt(random_chart(rng, rules), rules)


@pytest.mark.parametrize("seed", seeds(3, 100))
def test_a_best_chart_of_any_table_is_rebuilt_from_few_sentences(seed):
    rules = random_rules(Random(seed))
    chart = upcard.best_chart(rules)
    check_rebuilt(chart, rules)
    assert len(texts(chart, rules)) <= 45


@pytest.mark.parametrize("seed", seeds(3, 60))
def test_the_chart_for_a_table_plays_as_the_chart_does(seed):
    rng = Random(seed)
    rules = random_rules(rng).change(decks=6)
    chart = random_chart(rng, rules)
    played = table_chart(chart, rules)
    assert not {"N", "Ph"} & {code for _, code in played.items()}
    for lesson in lessons_of(rules, chart).values():
        for hand in (hand for hands in lesson.hands.values() for hand in hands):
            ours, theirs = (look_up(each, rules, hand, lesson.up) for each in (played, chart))
            assert ours.action is theirs.action
    known = chart_knowing(sentences_of(chart, rules), played)
    assert expected_value(rules, known) == pytest.approx(expected_value(rules, chart), abs=1e-12)


def test_basic_strategy_reads_as_people_teach_it():
    found = texts(chart_preset("basic"), VEGAS.change(surrender="late"))
    assert {
        "Hard 13 to 16: stand against 2 to 6, otherwise hit, unless you surrender.",
        "Pairs of 8s and aces: always split.",
        "Never split 5s or 10s: play the total.",
        "Before any other play, surrender hard 15 against 10; hard 16 (not 8,8) against 9 to ace.",
    } < set(found)
    assert len(found) == 18


def test_other_games_are_told_in_their_own_words():
    spanish, free = ({each.text for each in words_of(rules).sentences} for rules in (SPANISH, FREE))
    assert {
        "Hard 14: stand against 4 to 6, otherwise hit. Long hands differ.",
        "With 6 or more cards: hit soft 19 against 10 or ace.",
        "After a double, hard 17, and soft 17: rescue against ace, otherwise stand.",
    } < spanish
    assert {
        "Hard 9 to 11: always take the free double.",
        "Never split 5s or 10s: play the total.",
        "On a free hand, hard 17: hit against 7 to 9 or ace.",
    } < free
    assert not any("free double" in text for text in texts(chart_preset("basic"), FREE))


def test_the_savings_and_shares_are_exact():
    words = words_of(SURRENDER)
    savings = [each.saves for each in words.sentences]
    assert savings == sorted(savings, reverse=True)
    assert words.baseline_ev == pytest.approx(expected_value(SURRENDER, "mimic"), abs=1e-12)
    assert words.ev == pytest.approx(expected_value(SURRENDER, "best"), abs=1e-12)
    # The test's own reader is given the first five, and then all but one.
    closing = [
        "Any other total: hit 16 or less, stand on 17 or more.",
        "Never take insurance or even money.",
    ]
    five = read_sentences([*(each.text for each in words.sentences[:5]), *closing])
    for cell, _ in list(five.items())[-100:]:
        five[cell] = "N"
    gain = expected_value(SURRENDER, five) - words.baseline_ev
    assert words.share(5) == pytest.approx(gain / (words.ev - words.baseline_ev))
    eleven = words.sentences[1]
    assert eleven.text == "Hard 11: always double."
    forgetful = read_sentences([each.text for each in words.sentences if each is not eleven])
    assert eleven.saves == pytest.approx(words.ev - expected_value(SURRENDER, forgetful))


def first_cards(rules, cell):
    for values in combinations_with_replacement(UP_VALUES, 2):
        cards = [*map(rules.pack.card_worth, values)]
        hand = state_of(rules, cards)
        if cell.hand == (pair_row(hand.pair) if hand.pair else str(hand.total)):
            yield cards


def check_reason(words, code, cells, reason):
    rules, text = words.rules, reason.text
    cards_up = dict(zip(UP_CARDS, map(rules.pack.card_worth, UP_VALUES), strict=True))
    if "than usual" in text:
        assert ("bonus" in text, "cards win" in text) == (rules.bonus_21s, bool(rules.charlie))
        return
    assert ("not counting a 22" in text) == rules.dealer_22_pushes
    low, *high = map(int, re.findall(r"(\d+)%", text))
    for up in {cell.up for cell in cells}:
        chances = upcard.dealer_chances(rules, cards_up[up])
        peeks = up in {"ace_and_ten": ("A", "10"), "ace": ("A",), "none": ()}[rules.peek]
        busts = chances["bust"] / (1 - chances["blackjack"] * peeks)
        assert low <= round(100 * busts) <= max([low, *high])
    for cell in sorted(cells, key=lambda cell: cell.up):
        if "cannot bust" in text:
            assert cell.hand.startswith("soft") or int(cell.hand.split()[1]) <= 11
        if "could bust you" in text or "Standing wins only" in text:
            assert cell.hand in [f"hard {points}" for points in range(12, 17)]
        if code[0] in "DP" and words.chart[cell][0] != "R":
            for cards in first_cards(rules, cell):
                values = hand_values(rules, words.chart, cards, cards_up[cell.up]).actions
                if "house puts up" in text:
                    assert is_free(rules, state_of(rules, cards), WISHES[code][0])
                if "win more often" in text or "make money" in text:
                    assert values[Action.DOUBLE] > 0
                if "win more than one" in text or "lose less than one" in text:
                    assert (values[Action.SPLIT] > 0) == ("win more" in text)


@pytest.mark.parametrize("seed", seeds(3, 30))
def test_the_best_charts_reasons_hold_in_every_cell(seed):
    words = words_of([SPANISH, FREE, *TABLES][seed % (len(TABLES) + 2)])
    for report in words.sentences:
        for clause, reason in zip(report.sentence.clauses, report.reasons, strict=False):
            assert "Another play" not in reason.text
            check_reason(words, clause.code, clause.cells, reason)
            best = next(iter(reason.values), None)
            assert best in {None, reason.play.split()[0].lower()} or clause.code == "N"


def test_a_fallback_says_where_surrender_comes_first():
    sixteen = next(each for each in words_of(SURRENDER).sentences if "Hard 16" in each.text)
    assert sixteen.reasons[0].text.endswith("surrender first with hard 16 against 10.")


def test_a_poor_play_gets_no_reason_but_the_better_play():
    words = upcard.chart_in_words(SURRENDER, "simple")
    (doubles,) = (each for each in words.sentences if each.text.startswith("Hard 10 and 11"))
    assert doubles.reasons[1].text.endswith(
        "Another play does better in 10 of these 10 cases: with hard 11 against 6, double."
    )
    assert next(iter(doubles.reasons[1].values)) == "double"


@pytest.mark.parametrize("seed", seeds(2, 30))
def test_any_chart_at_any_table_has_words_and_drills(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    words = upcard.chart_in_words(rules, random_chart(rng, rules) if seed % 2 else "best")
    hands = SentenceHands(rules, words.chart, rng)
    assert words.explained().count("\n    - ") >= len(words.sentences)
    assert sum(len(hands.deal(each.sentence, 2)) for each in words.sentences) > 10


@pytest.mark.parametrize("seed", seeds(1, 20))
def test_a_drill_deals_hands_that_its_sentence_decides(seed):
    words = words_of(SURRENDER)
    hands = SentenceHands(SURRENDER, words.chart, Random(seed))
    for sentence in (each.sentence for each in words.sentences):
        dealt = [each.round for each in hands.deal(sentence, 3)]
        if sentence.kind is SentenceKind.INSURANCE:
            assert [each.legal for each in dealt] == [(Action.INSURE, Action.DECLINE)]
            continue
        plays = set()
        for round_ in dealt:
            action, cell = look_up(
                words.chart, SURRENDER, round_.hand_state(), round_.up_card.value
            )
            (code,) = (code for code, cells in sentence.clauses if cell in cells)
            assert (action is Action.SURRENDER) == (code == "R")
            plays.add(code)
        assert (len(dealt), len(plays)) == (3, len(sentence.clauses))


@pytest.mark.parametrize("rules", [SPANISH, FREE])
def test_a_sentence_on_long_free_or_doubled_hands_is_drilled_with_such_hands(rules):
    words, kinds = words_of(rules), {SentenceKind.LONG, SentenceKind.FREE, SentenceKind.DOUBLED}
    hands = SentenceHands(rules, words.chart, Random(1))
    for sentence in (each.sentence for each in words.sentences if each.sentence.kind in kinds):
        dealt = [each.round for each in hands.deal(sentence, 3)]
        assert len(dealt) == 3
        for round_ in dealt:
            action, cell = look_up(words.chart, rules, round_.hand_state(), round_.up_card.value)
            (code,) = (code for code, cells in sentence.clauses if cell in cells)
            assert action in WISHES["H" if code[0] == "H" else code]


def test_the_card_reads_as_casino_cards_do():
    card = casino_card(as_chart("basic"), VEGAS)
    hard, soft, pairs = (dict(block.rows) for block in card.blocks)
    assert list(hard) == ["4–8", "9", "10", "11", "12", "13–16", "17+"]
    assert list(soft) == ["A,2–3", "A,4–5", "A,6", "A,7", "A,8–9"]
    assert pairs["5,5"] == ["Dh"] * 8 + ["H"] * 2
    assert pairs["10,10"] == ["S"] * len(UP_VALUES)
    assert card.codes == {"H", "S", "Dh", "Ds", "P"}
    doubling_aces = as_chart("basic")
    doubling_aces["soft 12", "6"], doubling_aces["pair A", "A"] = "Dh", "N"
    assert casino_card(doubling_aces, VEGAS).soft == card.soft
    assert casino_card(doubling_aces, RULE_PRESETS["book"]).soft.rows[0][0] == "12"
    assert casino_card(as_chart("basic"), RULE_PRESETS["european"]).soft.rows[0][0] == "A,2–6"
