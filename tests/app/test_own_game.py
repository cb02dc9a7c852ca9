"""The user's own game: run on the Code tab, watched at the table, and simulated in the Lab."""

import json

import pytest

from game.app.code.code_tab import CodeTab
from game.app.code.tracer import Tracer
from game.app.lab.lab import Lab
from game.app.table.table_texts import dealer_text, result_text
from game.book.calls import Call
from game.cli.main import main
from game.core.rules import BOOK, VEGAS
from game.players.errors import PlayerError
from game.players.examples import EXAMPLES
from game.players.loading import load_player
from game.players.outline import class_name
from tests.app.driving import (
    answered,
    land,
    play,
    play_rounds,
    run,
    saved,
    set_rules,
    stacked,
    start,
    state,
    tab,
)
from tests.app.test_code import seated, started, step
from upcard import compare_player, probe

HOUSE = EXAMPLES["game"].source
NAME = "SimpleBlackjackPlayer in HouseRules"
GIFT = """from game.book import *
class Gift(BlackjackGame):
    ruleChanges = {"decks": 2}
    def check_winner(self, hand):
        return Outcome("Gift", 2)
"""


def test_it_is_obeyed_at_the_table_and_its_rounds_survive_a_reload():
    app = stacked("10 A 10 6 4  10 10 7 7")
    bench, _ = seated(HOUSE, app)
    step(app)
    assert dealer_text(land(app).table.live.view) == "Dealer ends on 21."
    step(app)
    assert result_text(land(app).table.live.view.outcome.hands[0]) == "Tie at 17 −$10"
    assert (bench.name, app.table.session.bankroll, app.hint) == (NAME, 98_000, None)
    assert len(app.table.session.seen) == 9
    again = tab(saved(app).host.storage)
    assert state(again)["table"] == state(app)["table"]
    assert [past.net for _, past in again.table.history()] == [-1000, -1000]
    assert again.table.own_game is None


@pytest.mark.parametrize(
    "leave", [lambda app: run(app, "take-seat"), lambda app: set_rules(app, VEGAS)]
)
def test_its_rules_hold_only_while_it_has_the_table(leave):
    app = stacked()
    bench, _ = seated(GIFT, app)
    answered(play_rounds(app, 40), "player")
    assert (app.table.rules.decks, app.editor.rules, app.table.session.rounds_played) == (
        2,
        BOOK,
        40,
    )
    assert {hand.note for _, past in app.table.history() for hand in past.events[-1].hands} == {
        "Gift",
        "",
    }
    leave(app)
    assert (app.table.rules, app.table.own_game, bench.is_seated) == (app.editor.rules, None, False)
    assert play(app).table.session.round.ruling is None


def test_the_calls_of_its_player_are_shown():
    app = stacked("10 10 9 10")
    app.settings.trace = True
    seated(GIFT, app)
    step(app)
    step(land(app))
    calls = [line.name for line in app.use(Tracer).shown.lines() if isinstance(line, Call)]
    assert calls == ["placeBets", "doubleDown", "hit", "win"]


def test_it_does_not_take_over_a_round_in_play():
    app = play(stacked("10 10 9 10"))
    bench, _ = seated(GIFT, app)
    assert "Finish the round" in bench.fault.cause
    assert (app.table.own_game, bool(app.table.decision)) == (None, True)


def test_a_fault_in_it_names_the_line_and_costs_nothing():
    app = stacked("10 10 9 10")
    bench, _ = seated(GIFT.replace('Outcome("Gift", 2)', "None"), app)
    step(app)
    assert (bench.fault.line, app.table.session.bankroll, app.table.own_game) == (4, 100_000, None)


def test_run_simulates_it_and_says_why_no_chart_is_beside_it():
    app = stacked()
    bench, workers = started(GIFT, app)
    workers.answer_all()
    answer = app.use(CodeTab).answer
    assert (bench.stage, bench.chart, answer.tone) == ("done", None, "gain")
    assert "cannot follow your game" in answer.notes[0]
    assert bench.results[0].tally.ev.value > 1


def test_the_lab_plays_it_under_its_own_name():
    app = stacked()
    app.use(CodeTab)
    lab = app.use(Lab)
    start(run(app, "code-typed", GIFT), "lab-player").host.transport.answer("player")
    mine = lab.run.results[0]
    assert (mine.setup.player, mine.tally.ev.value > 1) == (class_name(GIFT), True)
    assert class_name(GIFT) == load_player(GIFT).name


@pytest.mark.parametrize("judge", [probe, lambda *given: compare_player(*given, "basic")])
def test_exact_figures_refuse_it(judge):
    with pytest.raises(PlayerError, match="its own game, Gift"):
        judge(load_player(GIFT), "vegas")


def test_what_only_the_readers_own_program_would_use_is_reported():
    source = (
        GIFT
        + "    def cycle(self, player): pass\n"
        + "class Rigged(Shoe): pass\nclass Felt(BlackjackTable): pass"
    )
    starts = [each.split(",")[0] for each in load_player(source).warnings]
    assert starts == [
        "Line 6: cycle is never called here",
        "Rigged deals no cards here",
        "Felt is not used here",
    ]


def test_the_command_line_simulates_it_and_refuses_to_compare_it(tmp_path, capsys):
    (file := tmp_path / "gift.py").write_text(GIFT)
    assert (
        main(["simulate", "--player", str(file), "--rounds", "300", "--seed", "1", "--json"]) == 0
    )
    assert json.loads(capsys.readouterr().out)["ev"] > 1
    assert main(["compare", "--player", str(file)]) == 2
    assert "its own game, Gift" in capsys.readouterr().err
