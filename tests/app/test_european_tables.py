"""Original bets only and early surrender against a ten, wherever the page names or keeps rules."""

from random import Random

import pytest

from game.analysis.position import Position
from game.app.exchange.export import rules_in_full
from game.app.exchange.odd_cells import odd_cells
from game.app.hand import hand_texts
from game.app.learn.guide import CasinoGuide
from game.app.rules.rule_texts import felt_line, rules_summary
from game.core.rules import DECLARED_RULES, RULE_PRESETS, VEGAS
from game.formats.chart_json import read_chart_json
from game.formats.link import read_link
from game.formats.named_chart import read_named_chart
from game.formats.rules_json import read_rules_json
from game.strategy.counter import Counter
from game.strategy.presets import chart_preset
from game.strategy.stock_indices import FAB_4
from game.training.count_drills import index_question
from tests.app.driving import run, tab
from tests.app.host import MemoryStorage
from tests.support.data import DATA
from tests.support.saves import holds_all_of
from upcard import analyse, position_values

ABROAD = RULE_PRESETS["european"].change(original_bets_only=True, surrender="early_ten")


def sample(name):
    return (DATA / "saves/v2" / name).read_text(encoding="utf-8").strip()


def test_the_version_2_samples_open_whole():
    link, named = (
        read_link(sample("link-with-rules.txt")),
        read_named_chart(sample("named-chart.json")),
    )
    exported = read_chart_json(sample("chart-export.json"))
    for each in (link, named, exported):
        assert (each.name, each.rules, each.chart["hard 14", "10"]) == ("Abroad", ABROAD, "Rh")


def test_the_form_sets_and_saves_them_as_a_rules_file_gives_them():
    storage = MemoryStorage()
    app = run(tab(storage), "rules-preset", "european")
    run(run(app, "rule-original_bets_only", "true"), "rule-surrender", "early_ten")
    assert holds_all_of(storage.get("upcard:rules"), sample("rules.json"))
    text = '{"preset": "european", "original_bets_only": true, "surrender": "early_ten"}'
    assert tab(storage).editor.rules == read_rules_json(text) == ABROAD


def test_original_bets_only_is_named_only_where_it_matters():
    assert rules_summary(ABROAD).endswith(
        "no hole card, early surrender against 2 to 10, original bets only"
    )
    assert "original bets only" in rules_in_full(ABROAD.change(peek="ace"))
    assert felt_line(ABROAD) == "Dealer stands on all 17s · No hole card · Original bets only"
    peeked = VEGAS.change(original_bets_only=True)
    assert (rules_in_full(peeked), felt_line(peeked)) == (rules_in_full(VEGAS), felt_line(VEGAS))
    assert DECLARED_RULES["original_bets_only"].idle(peeked)
    assert not DECLARED_RULES["original_bets_only"].idle(ABROAD)


def test_the_casino_guide_asks_about_them_and_keeps_the_answers():
    storage = MemoryStorage()
    app = tab(storage)
    app.use(CasinoGuide)
    run(app, "casino-ask", "decks")
    for answer in ("6", "stands", "3:2", "not-ace", "returned"):
        run(app, "casino-choose", answer)
    assert tab(storage).use(CasinoGuide).table_rules == ABROAD.change(double_on="any", max_hands=4)


@pytest.mark.parametrize(
    ("returned", "best", "takes"),
    [(True, "double", "only the original bet"), (False, "hit", "doubles and splits too")],
)
def test_the_calculator_says_what_a_blackjack_would_take(returned, best, takes):
    rules = ABROAD.change(original_bets_only=returned)
    position = Position("6 5", "10")
    values = position_values(rules, "perfect", position)
    assert values.best == best
    assert hand_texts.basis_text(rules, position, values, 1000).endswith(f"takes {takes}.")


def test_an_imported_surrender_against_an_ace_is_judged_by_its_fallback():
    chart = chart_preset("basic")
    chart["hard 16", "A"] = "Rs"
    chart["hard 17", "A"] = "Rs"
    odd = odd_cells(ABROAD, chart, analyse(ABROAD, chart))
    assert [each.place for each in odd] == [("hard 16", "A")]


def test_the_index_drill_asks_no_surrender_against_an_ace():
    counter, rng = Counter(indices=FAB_4, insurance=None), Random(1)
    assert {index_question(counter, ABROAD, rng).index.cell.up for _ in range(30)} == {"9", "10"}
