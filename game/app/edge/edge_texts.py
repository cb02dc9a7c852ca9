"""What the page says about the edge, a cell's cost, and what that is in money."""

from bisect import bisect_right

from game.analysis.report import Analysis, CellReport, Mistake
from game.analysis.wording import edge_name, edge_text, percent, points
from game.app.count_texts import index_rule
from game.app.edge.analyst import Best
from game.app.stake import Stake
from game.app.state import State
from game.core.money import format_money
from game.core.rules import DECLARED_RULES, Rules
from game.core.wording import plural, sentence
from game.strategy.chart import SWITCHES, Cell, Chart
from game.strategy.code_words import code_meaning
from game.strategy.lookup import differences_at

COST_STEPS = (0.00001, 0.00005, 0.0002, 0.0005)
"""Where the cost view's shades change, in antes a round."""
_SAME_EDGE = 1e-12


def change_text(before: float, after: float) -> str:
    """What the last change gained the player. A plus is a gain, whoever has the edge."""
    gain = after - before
    if abs(gain) < _SAME_EDGE:
        return "no change"
    return f"{points(gain, signed=True)} points for you"


def edit_text(gain: float, stake: Stake) -> str:
    """Such as "That change gains you $1.20 an hour (+0.120 points)"."""
    if abs(gain) < _SAME_EDGE:
        return "That change makes no difference."
    verb = "gains" if gain > 0 else "costs"
    exact = points(gain, signed=True)
    return f"That change {verb} you {stake.hourly(abs(gain))} an hour ({exact} points)."


def distance_text(ev: float, best_ev: float, stake: Stake) -> str:
    gap = best_ev - ev
    if gap < _SAME_EDGE:
        return "No chart does better."
    return f"{stake.hourly(gap)} an hour to gain"


def exact_text(ev: float, stake: Stake) -> str:
    return (
        f"{edge_name(ev)}: {percent(abs(ev), 6)}, exactly, for flat bets from a fresh shoe. "
        f"An hour is {stake.rounds_per_hour} rounds."
    )


def hourly_text(ev: float, stake: Stake) -> str:
    verb = "Wins" if ev > 0 else "Loses"
    return f"{verb} {stake.hourly(abs(ev))} an hour at {format_money(stake.cents)} a round"


def best_text(rules: Rules, best: Best, chart: Chart, ev: float, stake: Stake) -> str:
    """How the best chart compares with `chart`, whose value is `ev`."""
    gives = f"The best chart gives {_edge_phrase(best.ev)}"
    cells = len(differences_at(rules, best.chart, chart))
    changes = [f"changes {plural(cells, 'cell')}"] if cells else []
    changes += [
        f"turns {name.replace('_', ' ')} {'on' if getattr(best.chart, name) else 'off'}"
        for name in SWITCHES
        if getattr(best.chart, name) != getattr(chart, name)
    ]
    if not changes:
        return f"{gives}. Your chart is this very one."
    gap = best.ev - ev
    worth = f"{stake.hourly(gap)} an hour" if gap >= _SAME_EDGE else "nothing at this table"
    return (
        f"{gives}, where yours gives {_edge_phrase(ev)}. "
        f"It {' and '.join(changes)}, which is worth {worth}."
    )


def _edge_phrase(ev: float) -> str:
    name, figure = edge_text(ev, 3).lower().rsplit(" ", 1)
    return f"a {name} of {figure}"


def choice_name(key: str, value: object) -> str:
    """One choice of a rule, in words that can stand without the rule's label."""
    option = DECLARED_RULES[key].options[value]
    return option.sentence if key == "decks" else option.label


def worth_text(gain: float | None) -> str:
    if gain is None:
        return "…"
    return points(gain, signed=True) if abs(gain) >= _SAME_EDGE else "no change"


def cost_level(cell: CellReport) -> str:
    """The cell's shade: "never" if it is not reached, "0" at its best code, then "1" to "5"."""
    if not cell.frequency:
        return "never"
    return str(bisect_right(COST_STEPS, cell.cost) + 1 if cell.cost else 0)


def cell_text(cell: CellReport, stake: Stake) -> str:
    if not cell.frequency:
        return "This chart never reaches this cell at this table, so its code changes nothing."
    often = f"Comes up once in {round(1 / cell.frequency):,} rounds."
    if not cell.cost:
        return f"{often} No code does better."
    return (
        f"{often} {cell.best_code} is better by {points(cell.cost)} points, "
        f"{stake.hourly(cell.cost)} an hour."
    )


def edge_under_code(ev: float) -> str:
    return f"{'you' if ev > 0 else 'house'} {percent(abs(ev), 4)}"


def mistake_place(mistake: Mistake) -> str:
    return sentence(str(mistake.place).replace("_", " "))


def mistake_change(mistake: Mistake, chart: Chart) -> tuple[str, str]:
    """What the chart says now, and what it should say."""
    if isinstance(mistake.place, Cell):
        return chart[mistake.place], str(mistake.fix)
    return ("no", "yes") if mistake.fix else ("yes", "no")


def edge_news(before: float, after: float) -> str:
    """For a screen reader."""
    return f"{edge_name(after)} {percent(abs(after))}, {change_text(before, after)}."


def cell_description(state: State, cell: Cell, analysis: Analysis | None) -> str:
    """The cell's colour and marks, in words for a screen reader."""
    parts = [f"{code_meaning(state.editor.chart[cell], cell.hand)}."]
    if cell in state.editor.edited_cells():
        parts.append("Changed from the preset.")
    if state.play.plays_indices:
        indices = state.counting.at_table.indices
        parts += [f"Index: {index_rule(one)}." for one in indices if one.cell == cell]
    if analysis:
        parts.append(cell_text(analysis[cell], state.stake))
    return " ".join(parts)
