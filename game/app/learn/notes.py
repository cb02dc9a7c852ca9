"""What the Casino guide and the strategy drill save."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated, Literal

from game.app.learn.survey import TOPICS, topic_named
from game.app.settings import MAX_BET_TEXT, BetText
from game.app.stake import Stake
from game.core.codec import INLINE, Key, Via, among
from game.core.errors import InputError, one_of
from game.core.money import CENTS
from game.strategy.chart import ALL_ROWS, UP_CARDS, Cell
from game.training.progress import Progress, StoredProgress

BETS = (1, 2, 3, 5, 10, 15, 20, 25, 50, 75, 100, 200, 500, 1000, 2000, 5000, 10_000)
"""In dollars."""
HOURS = (1, 2, 3, 4, 5, 6, 8)
FOCUSES = ("all", "hard", "soft", "pair", "free", "doubled", "picked")
Source = Literal["mine", "best"]
_SENTENCES_KEPT = 200
_CELLS = [Cell(row, up) for row in ALL_ROWS for up in UP_CARDS]


def _write_answers(answers: dict[str, str]) -> dict[str, str | None]:
    return {topic.name: answers.get(topic.name) for topic in TOPICS}


def _read_answers(stored: dict[str, str | None]) -> dict[str, str]:
    return {
        name: topic_named(name).checked(answer)
        for name, answer in stored.items()
        if answer is not None
    }


def _check_score(test: list[int]) -> None:
    match test:
        case []:
            return
        case [right, asked] if 0 <= right <= asked:
            return
    raise InputError("is not a score")


@dataclass
class GuideNotes:
    """Sentences are kept by their text, so what was learnt for one table counts at another."""

    answers: Annotated[
        dict[str, str], INLINE, Via(dict[str, str | None], _write_answers, _read_answers)
    ] = field(default_factory=dict)
    source: Source = "best"
    """Which table is taught: "best" is the one of the answers, and "mine" the Table tab's."""
    dollars: Annotated[int, Key("bet"), among(BETS)] = 10
    money: BetText = "200"
    """For one night."""
    hours: Annotated[int, among(HOURS)] = 3
    taught: list[str] = field(default_factory=list)
    """The sentences that the lesson has been through."""
    passed: list[str] = field(default_factory=list)
    """Those whose latest hands were all played right."""
    test: Annotated[list[int], _check_score] = field(default_factory=list)
    """Once the lesson has ended: the right answers in its last test, and the hands asked."""

    @property
    def bet(self) -> int:
        return self.dollars * CENTS

    @property
    def stake(self) -> Stake:
        return Stake(self.bet)

    def set_bet(self, dollars: str) -> None:
        self.dollars = int(one_of("bet", dollars, [*map(str, BETS)]))

    def set_hours(self, hours: str) -> None:
        self.hours = int(one_of("number of hours", hours, [*map(str, HOURS)]))

    def set_money(self, text: str) -> None:
        self.money = text[:MAX_BET_TEXT]

    def teach(self, text: str) -> None:
        self.taught, self.test = _marked(self.taught, text, on=True), []

    def grade(self, text: str, *, passed: bool) -> None:
        self.passed = _marked(self.passed, text, on=passed)


def _marked(texts: list[str], text: str, *, on: bool) -> list[str]:
    others = [each for each in texts if each != text]
    return [*others, text][-_SENTENCES_KEPT:] if on else others


def _write_cells(cells: frozenset[Cell]) -> str:
    """As a hexadecimal number, with a bit for each cell of the chart."""
    return f"{sum(1 << at for at, cell in enumerate(_CELLS) if cell in cells):x}"


def _read_cells(digits: str) -> frozenset[Cell]:
    if not re.fullmatch("[0-9a-f]+", digits) or (bits := int(digits, 16)) >> len(_CELLS):
        raise InputError("picked is not a set of cells")
    return frozenset(cell for at, cell in enumerate(_CELLS) if bits >> at & 1)


@dataclass
class DrillNotes:
    source: Source = "best"
    """Which chart is taught, in the guide too."""
    focus: Annotated[str, among(FOCUSES)] = "all"
    covered: bool = True
    picked: Annotated[frozenset[Cell], Via(str, _write_cells, _read_cells)] = frozenset()
    progress: Annotated[StoredProgress, INLINE] = field(default_factory=Progress)

    def stamp(self) -> object:
        return tuple(vars(self).values())

    def pick(self, cells: Collection[Cell]) -> None:
        """Add the cells, or drop them if all are picked. From another drill, start with these."""
        before = self.picked if self.focus == "picked" else frozenset()
        self.picked = before - set(cells) if before.issuperset(cells) else before | set(cells)
        self.focus = "picked"
