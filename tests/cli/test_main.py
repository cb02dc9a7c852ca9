"""The command line's manners: one plain message, and never a traceback."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli import deal
from game.cli.main import COMMANDS, main

ROOT = Path(__file__).parents[2]
DEAL = "deal --cards '10 9 8 10'"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "name a command"),
        ("fly", "'fly'"),
        ("deal", "--cards"),
        ("serve --port many", "--port"),
        (f"{DEAL} --fast", "--fast"),
        (f"{DEAL} --actions stand --chart basic", "not allowed with"),
        ("deal --cards '10 9 Z 10'", "Card 3"),
        ("deal --cards '10 9 8'", "card 4 is missing"),
        (f"{DEAL} --actions hit", "card 5 is missing"),
        (f"{DEAL} --actions fold", "Unknown action 'fold'"),
        (f"{DEAL} --actions split", "Action 1: Cannot split"),
        (f"{DEAL} --actions ''", "Action 1 is missing"),
        (f"{DEAL} --actions 'stand stand'", "Action 2 (stand) is left over"),
        (f"{DEAL} --bet ''", "empty"),
        (f"{DEAL} --bet -5", "negative"),
        (f"{DEAL} --bet 7.5", "whole dollars"),
        (f"{DEAL} --bet 501", "table limit"),
        (f"{DEAL} --bankroll 9", "bankroll of $9"),
        (f"{DEAL} --rules reno", "'reno' is neither a file nor a preset"),
        (f"{DEAL} --rules ''", "neither a file nor a preset"),
        (f"{DEAL} --rules .", "cannot be read"),
        (f"{DEAL} --rules bad.txt", "bad.txt: Line 1, column 1"),
        (f"{DEAL} --chart bad.txt", "bad.txt: This is no strategy chart"),
    ],
)
def test_bad_input_exits_2_with_one_message(line, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bad.txt").write_text("nonsense")
    assert main(shlex.split(line)) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


@pytest.mark.parametrize("command", COMMANDS)
def test_help(command, capsys):
    assert main([command, "--help"]) == 0
    assert f"usage: upcard {command}" in capsys.readouterr().out


def test_the_list_of_commands_loads_none_of_them():
    script = (
        "import sys; from game.cli.main import main; main(['--help']);"
        "assert 'game.cli.options' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True, capture_output=True)
    assert all(command.encode() in done.stdout for command in COMMANDS)


def test_an_interrupt_is_quiet(monkeypatch, capsys):
    def interrupt(args):
        raise KeyboardInterrupt

    monkeypatch.setattr(deal, "run", interrupt)
    assert main(shlex.split(DEAL)) == 130
    assert capsys.readouterr().err == ""


def upcard(stdout, **environment):
    return subprocess.run(
        [sys.executable, "-m", "upcard", *shlex.split(DEAL)],
        cwd=ROOT,
        env=os.environ | environment,
        stdout=stdout,
        stderr=subprocess.PIPE,
        check=False,
    )


def test_a_loss_keeps_its_sign_on_an_ascii_console():
    done = upcard(subprocess.PIPE, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Net -$10." in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe differently")
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = upcard(writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_file_that_a_readers_class_holds_is_written_out_at_exit(tmp_path):
    log, player = tmp_path / "log.txt", tmp_path / "player.py"
    player.write_text(
        "from upcard import SimpleBlackjackPlayer\n"
        "class Logger(SimpleBlackjackPlayer):\n"
        f"    log = open({str(log)!r}, 'w')\n"
        "    log.write('kept')\n"
    )
    command = [sys.executable, "-m", "upcard", "simulate", "--rounds", "10", "--player", player]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    assert log.read_text() == "kept"
