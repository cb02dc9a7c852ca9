"""`import upcard` gives the whole public API, and docs/api.md describes all of it."""

import re
import subprocess
import sys

import game.book
import upcard
from tools import ROOT
from tools.precompile import shipped_sources

# A name may be added here, but never taken away.
NAMES = """
    Action Analysis Answers BettingSystem Cell CellReport Chart ChartFile ChartWarning CountSystem
    Comparison Decision compare_player
    Counter Estimate HandValues IllegalMoveError Index InputError Lesson Mistake Need
    OutOfCardsError PlayerClass PlayerError Position Probe Ramp Reading Results Round Rules Seat
    Spot lay_table
    Session SessionStats Setup SetupResults Tally analyse as_chart as_counter as_rules best_chart
    betting_system book chart_as_python chart_preset dealer_chances engine expected_value
    hand_values lessons_of load_player position_values probe read_chart read_chart_csv
    read_counter_json read_rules_json rules_preset simulate write_chart_csv write_results_csv
    write_results_json IndexLoss counter_for stock_counter losing_indices PlayerWarning Call Trace
    BetPlan Terms design_plan plan_bets
    SideBet SideBetOdds read_pay_tables side_bet_odds
    decks_cut with_decks_cut
    Grade Misplay StateValues grade state_values
    ChartWords chart_in_words
    IndexSet RankedIndex generate_indices
    Exceptions HandException PerfectPlay RemovalEffects exceptions perfect_play removal_effects
"""


def test_the_names_are_these():
    public = {name for name in dir(upcard) if not name.startswith("_")}
    assert set(upcard.__all__) == public == {*NAMES.split(), *game.book.__all__}
    assert upcard.book.__all__ == game.book.__all__
    assert upcard.engine.__all__ == ["Card", "Need", "Round", "Session", "Shoe"]


def test_every_name_loads_and_no_other():
    names = {}
    exec("from upcard import *", names)
    assert set(names) == {*upcard.__all__, "__builtins__"}
    assert not hasattr(upcard, "Joker")


def test_a_name_loads_only_when_it_is_used():
    script = (
        "import sys, upcard; assert 'game' not in sys.modules;"
        "from upcard import SimpleBlackjackPlayer; assert 'game.wasm' not in sys.modules;"
        "upcard.engine.Round"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_card_and_shoe_are_the_books():
    assert (upcard.Card, upcard.Shoe) == (upcard.book.Card, upcard.book.Shoe)
    assert str(upcard.engine.Card(13, "h")) == "Kh"
    assert upcard.engine.Shoe(decks=2).decks == 2


def test_the_reference_names_everything():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in upcard.__all__ if not re.search(rf"[`.]{name}\b", page)] == []


def test_it_runs_as_a_command_from_a_clone():
    command = [sys.executable, "-m", "upcard", "deal", "--cards", "10 9 K 10"]
    done = subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    assert b"Net +$10" in done.stdout


def test_the_page_carries_it_for_the_readers_code_and_never_imports_it_itself():
    sources = shipped_sources()
    assert {"upcard/__init__.py", "upcard/book.py", "upcard/engine.py"} < set(sources)
    importers = [name for name in sources if re.search(r"(?m)^(from|import) upcard", sources[name])]
    assert [name for name in importers if not name.startswith("upcard/")] == []
