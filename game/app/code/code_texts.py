"""What the Code tab says about a run."""

from game.analysis.report import Analysis
from game.analysis.wording import edge_name, percent
from game.app.code.bench import Bench, Exam
from game.app.code.rival import code_words
from game.app.edge.edge_texts import hourly_text, mistake_change, mistake_place
from game.app.stake import Stake
from game.core.money import format_money
from game.core.rules import Rules
from game.core.wording import listed, plural
from game.formats.results_report import KeyFigure, key_figure
from game.players.errors import UnitTestOutcome
from game.players.outline import class_name
from game.strategy.chart import SWITCHES, Chart
from game.strategy.lookup import differences_at

_MISTAKES_SHOWN = 5


def status(bench: Bench) -> str:
    if bench.is_running and bench.exam and bench.exam.current:
        name = bench.exam.current[0]
        slow = f"{name} has not finished. If it is in an endless loop, press Stop."
        return slow if bench.is_slow else "Running the tests…"
    if bench.is_running and bench.is_slow:
        return "No answer yet. If it is in an endless loop, press Stop."
    return {
        "loading": "Loading your code…",
        "probing": f"Asking {bench.name} about every hand…",
        "simulating": f"Simulating {bench.name}…",
        "done": f"Ran {bench.name}." if bench.name else "Ran the tests.",
        "seated": f"{bench.name} {'is at' if bench.is_seated else 'has left'} the table.",
        "quit": _quit_text(bench),
        "stopped": "Stopped.",
        "failed": "Stopped by an error.",
    }[bench.stage]


def seat_text(bench: Bench, rounds_played: int) -> str:
    """The line under the table's controls. Why it left stays there until play moves on."""
    if bench.guest and bench.fault and rounds_played <= bench.rounds_at_end + 1:
        return f"{bench.name} left the table. {bench.fault}"
    if bench.stage == "quit" and rounds_played <= bench.rounds_at_end:
        return _quit_text(bench)
    if not bench.is_seated:
        return ""
    if bench.is_slow:
        return f"Waiting for {bench.name}. If it is in an endless loop, take the seat to stop it."
    return " ".join([f"Your code, {bench.name}, is playing.", *bench.runner.printout.warnings])


def is_seat_news(bench: Bench) -> bool:
    """Whether that line needs the user's attention."""
    return bool(not bench.is_seated or bench.is_slow or bench.runner.printout.warnings)


def _quit_text(bench: Bench) -> str:
    stake = format_money(bench.bankroll_at_end)
    return f"{bench.name} left the table with {stake}: its playing() returned False."


def verdict(bench: Bench) -> str:
    if not bench.chart:
        return "No chart can stand for it, so it is simulated. Sample hands showed that:"
    if bench.has_stop_rule:
        return "It plays by a chart, but it has a stop rule, so its sessions are simulated too."
    if bench.varies_bets:
        return "It plays by a chart, but its bets vary, so it is simulated too."
    return "It played every sample hand by total and up card, so it is a chart with an exact edge."


def exact_figure(analysis: Analysis, stake: Stake) -> KeyFigure:
    ev = analysis.ev
    caption = f"{edge_name(ev).lower()}, exact, for flat bets from a fresh shoe"
    colour = "gain" if ev > 0 else "loss"
    return KeyFigure(percent(abs(ev), 3), caption, f"{hourly_text(ev, stake)}.", colour)


def simulated_figure(bench: Bench) -> KeyFigure | None:
    if not (bench.results and bench.results.planned_rounds):
        return None
    results = bench.results[0]
    shown, size = key_figure(results), plural(results.tally.rounds, "round")
    if stats := results.sessions:
        start, bet = format_money(stats.bankroll), format_money(results.setup.unit)
        size = f"{plural(stats.sessions, 'session')} from {start}, with a base bet of {bet}"
    meaning = " ".join([shown.meaning, *results.notes])
    return shown._replace(caption=f"{shown.caption}, over {size}", meaning=meaning)


def mistake_rows(analysis: Analysis, chart: Chart, stake: Stake) -> list[tuple[str, ...]]:
    """The place, what the player does, what is better, and the cost an hour."""
    return [
        (
            mistake_place(each),
            *map(code_words, mistake_change(each, chart)),
            stake.hourly(each.cost),
        )
        for each in analysis.mistakes[:_MISTAKES_SHOWN]
    ]


def chart_difference(rules: Rules, chart: Chart, on_screen: Chart) -> str:
    cells = len(differences_at(rules, chart, on_screen))
    switches = [name for name in SWITCHES if getattr(chart, name) != getattr(on_screen, name)]
    places = [plural(cells, "cell")] if cells else []
    places += [name.replace("_", " ") for name in switches]
    if not places:
        return "the same as the chart on screen"
    return f"differs from the chart on screen in {listed(places, 'and')}"


def change_note(changed: list[str]) -> str:
    if not changed:
        return ""
    return f"You have changed the {listed(changed, 'and')} since this run. Run it again."


def earlier_title(source: str) -> str:
    lines = plural(source.rstrip().count("\n") + 1, "line")
    return f"{class_name(source) or 'No player'}, {lines}"


def exam_summary(exam: Exam, *, is_running: bool) -> str:
    total, failed = len(exam.tests), len(exam.failed)
    skipped = sum(each.skipped is not None for each in exam.outcomes)
    passed, left = len(exam.outcomes) - failed - skipped, total - len(exam.outcomes)
    if passed == total:
        return "The test passed" if total == 1 else f"All {total:,} tests passed"
    counts = {"failed": failed, "passed": passed, "skipped": skipped}
    counts["to go" if is_running else "not run"] = left
    (first, number), *others = (each for each in counts.items() if each[1])
    return ", ".join([f"{plural(number, 'test')} {first}", *(f"{n:,} {how}" for how, n in others)])


def outcome_word(outcome: UnitTestOutcome) -> str:
    return "failed" if outcome.failures else "passed" if outcome.skipped is None else "skipped"
