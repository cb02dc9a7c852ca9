"""A plan's results so far. Batches may arrive in any order, and are added up in the plan's."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import sqrt

from game.core.display import Displayed, Row, Summary, Table
from game.core.errors import InputError, check_whole, one_of
from game.core.money import CENTS, format_money
from game.core.wording import plural, sentence, yes_no
from game.simulation.estimates import Estimate, is_enough, money_band, percent_band
from game.simulation.piece import Piece
from game.simulation.plan import Batch, Plan
from game.simulation.session_stats import SessionStats
from game.simulation.tally import UNIT_NOTE, Clusters, Tally
from game.simulation.wording import (
    bets_text,
    indices_text,
    limit_note,
    seats_text,
    spots_note,
    stop_note,
)
from game.strategy.betting import CountBetting

ROW_KINDS = ("setup", "rounds", "count", "net")
_TRACE_GROWTH = 1.1
_AHEAD_BY_CHASING = (
    "Ahead so far, but do not trust it: this system's losses are huge, "
    "and the run may have met too few of them."
)


class SetupResults(Displayed):
    """What one set-up measured. `sessions` is None in a long run."""

    def __init__(self, plan: Plan, place: int) -> None:
        self.setup = setup = plan.setups[place]
        self._shows_seats = not all(each.is_alone for each in plan.setups)
        self._label = setup.name or f"set-up {place}"
        self.chases_losses = setup.chases_losses
        self.tally = Tally(setup.unit, is_steady=not (setup.can_end_early or self.chases_losses))
        self.sessions = SessionStats(setup, plan.rounds) if plan.sessions else None
        self._blocks = self._quits = 0
        self._trace: list[tuple[int, Estimate]] = []

    @property
    def trace(self) -> list[tuple[int, Estimate]]:
        """Pairs of a number of rounds and the estimate of `ev` by then, up to the latest."""
        earlier = [point for point in self._trace if point[0] < self.tally.rounds]
        return [*earlier, (self.tally.rounds, self.tally.ev)] if self.tally.rounds else []

    @property
    def is_ahead_by_chasing(self) -> bool:
        """If so, its band cannot be trusted: the run may not have met the rare, large losses."""
        has_met_them = self.sessions and is_enough(self.sessions.worst_cases)
        return self.chases_losses and not has_met_them and self.tally.ev.value > 0

    @property
    def notes(self) -> list[str]:
        """What a reader of its figures must be told, in sentences."""
        notes = [limit_note(self.setup), spots_note(self.setup), stop_note(self.setup)]
        if self.tally.rounds and self.is_ahead_by_chasing:
            notes.append(_AHEAD_BY_CHASING)
        if self._quits:
            visits = plural(self._blocks, "session")
            notes.append(
                f"Its own playing() ended {self._quits:,} of {visits} early, "
                f"so it played {plural(self.tally.rounds, 'round')} in all."
            )
        return list(filter(None, notes))

    def add(self, piece: Piece) -> None:
        self.tally.merge(piece.tally)
        self._blocks += len(piece.nets)
        self._quits += piece.quits
        self.chases_losses |= piece.chases_losses
        self.tally.is_steady &= not (piece.quits or piece.chases_losses)
        if self.sessions:
            self.sessions.add(piece)
        for tally in (*piece.early, self.tally):
            if not self._trace or tally.rounds >= _TRACE_GROWTH * self._trace[-1][0]:
                self._trace.append((tally.rounds, tally.ev))

    def rows(self, by: str = "setup") -> list[Row]:
        """One row for the "setup", or a row for each of these.

        "rounds": a point of the `trace`. "count": a count, with the result of a flat bet at it.
        "net": a gain in dollars, with the number of sessions that ended on it.
        """
        by = one_of("kind of row", by, ROW_KINDS)
        return [{"setup": self._label} | row for row in self._rows(by)]

    def _rows(self, by: str) -> list[Row]:
        if by == "rounds":
            return [{"rounds": rounds, **ev.columns("ev")} for rounds, ev in self.trace]
        if by == "count":
            return [row.columns() for row in self.tally.count_rows()]
        if by == "net":
            nets = sorted(self.sessions.nets.items()) if self.sessions else []
            return [{"net_dollars": net / CENTS, "sessions": number} for net, number in nets]
        settings = {key: value for key, value in self.setup.settings().items() if key != "name"}
        return [
            settings | self.tally.rows()[0] | (self.sessions.rows()[0] if self.sessions else {})
        ]

    def _in_words(self) -> dict[str, str]:
        settings = self.setup.settings()
        names = {key: settings[key] for key in ("rules", "chart", "betting", "counter")}
        return {
            **{key.capitalize(): str(name or "none") for key, name in names.items()},
            **({"Seats": seats_text(self.setup)} if self._shows_seats else {}),
            "Base bet": format_money(self.setup.unit),
            "Indices": indices_text(self.setup.counter) if self.setup.counter else "none",
            "Rounds": f"{self.tally.rounds:,}",
            **(self.tally.in_words() if self.tally.rounds else {}),
            **(self.sessions.in_words() if self.sessions and self.tally.rounds else {}),
        }

    def _warnings(self) -> Iterator[str]:
        if self.setup.betting == CountBetting.name:
            yield f"The bets of {self._label}: {bets_text(self.setup)}."
        yield from (f"{sentence(self._label)}: {note}" for note in self.notes)
        if self.setup.counter and self.setup.betting != CountBetting.name:
            yield f'To let the count size the bets of {self._label}, give it betting="count".'

    def _summary(self) -> Summary:
        table = [("Figure", "Value"), *self._in_words().items()]
        return Summary(f"Results of {self._label}", [table], [UNIT_NOTE, *self._warnings()])


class Results(Displayed):
    """What a simulation measured. `results[0]` is the first set-up's part."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.setups = [SetupResults(plan, place) for place in range(len(plan.setups))]
        self.planned_rounds = 0
        """How many of the plan's rounds are done, with those that ruin or a stop cut off."""
        self._blocks = 0
        self._waiting: dict[int, tuple[Batch, Sequence[Piece]]] = {}
        self._pairs = {pair: Clusters() for pair in combinations(range(len(self.setups)), 2)}

    def __getitem__(self, place: int) -> SetupResults:
        return self.setups[self._place(place)]

    def __iter__(self) -> Iterator[SetupResults]:
        return iter(self.setups)

    def __len__(self) -> int:
        return len(self.setups)

    @property
    def progress(self) -> float:
        return self.planned_rounds / self.plan.total_rounds

    @property
    def is_complete(self) -> bool:
        return self.planned_rounds == self.plan.total_rounds

    def add(self, batch: Batch, pieces: Sequence[Piece]) -> None:
        self._waiting[batch.first] = batch, pieces
        while self._blocks in self._waiting:
            batch, pieces = self._waiting.pop(self._blocks)
            self._blocks += batch.blocks
            self.planned_rounds += batch.blocks * batch.rounds
            for results, piece in zip(self.setups, pieces, strict=True):
                results.add(piece)
            for (first, second), differences in self._pairs.items():
                one, other = self._scales(first, second)
                for ours, theirs in zip(pieces[first].nets, pieces[second].nets, strict=True):
                    differences.add(theirs * one - ours * other, batch.rounds)

    def difference(self, first: int, second: int) -> Estimate:
        """How much more the second set-up wins: cents a session, or else base bets a round.

        Set-ups see the same shoes, so their luck is shared and they are compared block by block.
        With too few blocks for that they are taken as independent, which makes the band wider.
        """
        first, second = self._place(first), self._place(second)
        if first == second:
            raise InputError(f"A difference is between two set-ups, but both are number {first}.")
        if first > second:
            return self.difference(second, first).scaled(-1)
        ours, theirs, paired = self[first], self[second], self._pairs[first, second]
        if ours.sessions:
            return paired.per_round().scaled(self.plan.rounds)
        same_rounds = ours.tally.rounds == theirs.tally.rounds == self.planned_rounds
        if same_rounds and is_enough(paired.count):
            return paired.per_round().scaled(1 / (ours.setup.unit * theirs.setup.unit))
        return theirs.tally.ev.minus(ours.tally.ev)

    def hand_difference(self, first: int, second: int) -> Estimate:
        """How much more one hand of the second wins, for set-ups that play different numbers."""
        return self[second].tally.hand_ev.minus(self[first].tally.hand_ev)

    def score_difference(self, first: int, second: int) -> Estimate | None:
        """How much higher the second's SCORE is. None unless both count, and clearly win.

        A SCORE goes with the square of the win. The two wins share their luck, and the band of
        their difference tells how far. The deviations are known far better, and taken as exact.
        """
        pair = self[first], self[second]
        one, other = (each.tally for each in pair)
        if not (one.score and other.score and all(each.setup.counter for each in pair)):
            return None
        if not (one.ev.is_more_than_noise and other.ev.is_more_than_noise):
            return None
        gap = self.difference(first, second)
        covariance = (one.ev.stderr**2 + other.ev.stderr**2 - gap.stderr**2) / 2
        slope, other_slope = 2 * one.score / one.ev.value, 2 * other.score / other.ev.value
        variance = (slope * one.ev.stderr) ** 2 + (other_slope * other.ev.stderr) ** 2
        variance -= 2 * slope * other_slope * covariance
        return Estimate(other.score - one.score, sqrt(max(variance, 0)), gap.samples)

    def differ_clearly(self, first: int, second: int) -> bool:
        """Whether their difference is more than noise, by a band that can be trusted."""
        return self.difference(first, second).is_more_than_noise and self.can_trust(first, second)

    def can_trust(self, *places: int) -> bool:
        """Whether none of these set-ups is ahead only by chasing its losses."""
        return not any(self[place].is_ahead_by_chasing for place in places)

    def rows(self, by: str = "setup") -> list[Row]:
        """The rows of each set-up in turn: see `SetupResults.rows`."""
        return [row for each in self for row in each.rows(by)]

    def _place(self, place: int) -> int:
        """As in a list, -1 is the last."""
        check_whole("A set-up's number", place, -len(self), len(self) - 1)
        return place % len(self)

    def _summary(self) -> Summary:
        plan, columns = self.plan, [each._in_words() for each in self]
        size = plural(plan.rounds, "round")
        if plan.sessions:
            size = f"{plural(plan.sessions, 'session')} of up to {size}"
        stopped = "" if self.is_complete else f", {self.progress:.1%} done"
        figures = [(label, *(column[label] for column in columns)) for label in columns[0]]
        tables: list[Table] = [[("", *(each._label for each in self)), *figures]]
        if len(self) > 1 and self.planned_rounds:
            headings = (f"Against {self[0]._label}", "Gain", "More than noise")
            tables.append([headings, *map(self._comparison, range(1, len(self)))])
        notes = [UNIT_NOTE, *(warning for each in self for warning in each._warnings())]
        return Summary(f"Simulation of {size}, seed {plan.seed}{stopped}", tables, notes)

    def _comparison(self, place: int) -> tuple[str, ...]:
        gain = self.difference(0, place)
        amount = (
            f"{money_band(gain)} a session"
            if self.plan.sessions
            else f"{percent_band(gain)} a round"
        )
        return self[place]._label, amount, yes_no(self.differ_clearly(0, place))

    def _scales(self, first: int, second: int) -> tuple[int, int]:
        """Whole factors that put both set-ups' cents in one unit."""
        if self.plan.sessions:
            return 1, 1
        return self[first].setup.unit, self[second].setup.unit
