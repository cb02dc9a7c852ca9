"""A practice from start to review: it borrows the table, and gives it back as it was."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, NamedTuple

from game.app.counting.count_drill import CountDrill
from game.app.counting.generated import GeneratedIndices
from game.app.counting.terms_form import TermsForm
from game.app.edge.edge import Edge
from game.app.loop.feature import Commands, Feature
from game.app.loop.saver import Record
from game.app.practice.choices import MENUS, USUAL_OTHERS, PracticeChoices
from game.app.practice.examiner import Examiner
from game.app.practice.gate import TELLING_SWITCHES, PracticeGate
from game.app.practice.pricing import price_slips, want_prices
from game.app.practice.review import PracticeReview
from game.app.settings import BetText
from game.app.state import State
from game.app.table.seating import Company, read_chairs
from game.core.codec import INLINE, Key, Via
from game.core.errors import IllegalMoveError, InputError, one_of
from game.core.money import CENTS
from game.core.seats import YOU, Seats
from game.strategy.counter import Counter
from game.training.practice_sheet import ScoreSheet
from game.training.wagers import RampBets

VIEW = "practice"
MAX_ROUNDS = 500
"""This keeps the saved sheet small, however many slips it has."""


class _Borrowed(NamedTuple):
    """The table as the user had it."""

    chairs: Annotated[tuple[str, ...], Key("seats"), Via(str, " ".join, read_chairs)]
    bets: list[BetText]
    switches: list[str]
    """Those that were on."""


class _Running(NamedTuple):
    sheet: ScoreSheet
    borrowed: Annotated[_Borrowed, INLINE]


class _StoredPractice(NamedTuple):
    choices: Annotated[PracticeChoices, INLINE]
    running: _Running | None = None
    review: ScoreSheet | None = None


class CasinoPractice(Feature):
    def __init__(self, state: State) -> None:
        self.choices = PracticeChoices()
        self.examiner: Examiner | None = None
        """While a practice runs."""
        self.review: ScoreSheet | None = None
        """Of the last one that ended."""
        self.is_starting = False
        """Whether Start has been pressed, and the indices are yet to come."""
        self._state, self._edge = state, state.use(Edge)
        self._generated, self._gate = state.use(GeneratedIndices), state.use(PracticeGate)
        self._form = state.use(TermsForm)
        self._borrowed: _Borrowed | None = None
        self._counter: Counter | None = None
        """The user's counter as the practice found it, at its start or after a reload."""
        self._asked: str | None = None

    def commands(self) -> Commands:
        return {
            "practice-start": self._ask_to_start,
            "practice-end": self._end_and_review,
            "practice-company": self._bring_company,
            "practice-bet": self._place,
            "practice-count": self._give_count,
            "practice-lost": partial(self._give_count, None),
            "practice-drill": lambda name: self._state.use(CountDrill).open(name),
            **{f"practice-{name}": partial(self._choose, name) for name in MENUS},
        }

    def records(self) -> Sequence[Record]:
        return (
            Record.of("practice", _StoredPractice, self._stored, self._load, stamp=self._stamp),
        )

    @property
    def is_shown(self) -> bool:
        return self._state.screen.view == VIEW

    @property
    def bets(self) -> RampBets:
        """The ramp of the practice in hand, or else of the next."""
        state = self._state
        if self.examiner:
            return self.examiner.ramp
        base = self._form.base_bet
        return RampBets.at_table(state.table.rules, state.counting.counter, base, state.table.seats)

    @property
    def seats(self) -> Seats:
        return self.choices.seats(self._state.table.seats, self.bets.spots)

    @property
    def shown_review(self) -> PracticeReview | None:
        """It takes the plan's rounds an hour, so that its cost compares with the plan's win."""
        if self.examiner or not self.review:
            return None
        terms, seats = self._form.terms, self._state.table.seats
        pace = terms.pace(seats, len(seats)) if terms and not terms.follows_table(seats) else None
        return PracticeReview(self.review, pace)

    @property
    def fault(self) -> str:
        """Why no practice could start with this counter and table."""
        state, rules = self._state, self._state.table.rules
        try:
            state.counting.counter.check_table(rules)
        except InputError as error:
            return str(error)
        if not rules.shuffle_after:
            return "This table shuffles after every round, so there is nothing to count."
        if state.counting.under(rules).generated:
            return self._generated.fault(
                rules, state.counting.counter.system, self._generated.chart
            )
        return self._edge.waiting_text if self._edge.failure and not self._edge.best else ""

    @property
    def pricing_failure(self) -> str:
        return self._edge.waiting_text if self._edge.failure else ""

    def settle(self) -> bool:
        state, analyst = self._state, self._edge.analyst
        was_running = self.examiner
        self.is_starting = self.is_starting and self.is_shown and not self.fault
        if self.examiner:
            self._end_if_overtaken(self.examiner.sheet)
        elif self.is_shown:
            self._start_if_ready()
        examiner = self.examiner
        has_switched = state.settings.practice != bool(examiner)
        has_switched |= self._gate.examiner is not (examiner or self._gate)
        state.settings.practice, self._gate.examiner = bool(examiner), examiner or self._gate
        state.play.pacer.card_ms = int(self.choices.pace) if examiner else None
        self._follow_question()
        has_priced = [sheet for sheet in self._sheets() if price_slips(analyst, sheet)]
        return has_switched or examiner is not was_running or bool(has_priced)

    def want_figures(self) -> None:
        for sheet in self._sheets():
            want_prices(self._edge.analyst, sheet)

    def _sheets(self) -> list[ScoreSheet]:
        return [sheet for sheet in (self.review, self.examiner and self.examiner.sheet) if sheet]

    def _ask_to_start(self) -> None:
        table = self._state.table
        if self.examiner:
            raise IllegalMoveError("A practice is under way already.")
        if self.fault:
            raise InputError(self.fault)
        self._state.play.seat.pause()
        if table.session.open_round:
            raise IllegalMoveError("A round is in play at the table. Finish it first.")
        if table.session.is_broke(table.rules):
            raise IllegalMoveError("The bankroll is under the table minimum. Start again first.")
        self.is_starting = True

    def _start_if_ready(self) -> None:
        """The indices are asked for as soon as the view is shown."""
        state, table, settings = self._state, self._state.table, self._state.settings
        counter = self._generated.filled(state.counting.counter, table.rules, self._generated.chart)
        chart = self._generated.base_chart(table.rules, self._generated.chart)
        if not (self.is_starting and counter and chart):
            return
        bets, self.is_starting = self.bets, False
        on = [name for name in TELLING_SWITCHES if getattr(settings, name)]
        self._borrowed = _Borrowed(table.seating.own.chairs, state.play.bet.own_texts, on)
        sheet = ScoreSheet(table.rules, chart.copy(), counter, bets.base)
        self.examiner, self._counter = Examiner(state, sheet, self.choices), state.counting.counter
        chairs = Company.of(self.seats).chairs
        # Deal must not start on an error, so the box holds the plan's bet for a fresh shoe.
        antes = bets.at(counter.bet_count((), table.rules)).antes or (bets.base,)
        self._lay_table(chairs, [str(ante // CENTS) for ante in bets.on_each_spot(antes)])
        table.change_shoe()
        state.screen.show_tab("table")
        state.screen.focus("practice-wagers")
        state.screen.request("scroll-to-top")

    def _end_if_overtaken(self, sheet: ScoreSheet) -> None:
        state = self._state
        self._counter = self._counter or state.counting.counter
        if state.table.rules != sheet.rules:
            reason = "The rules have changed"
        elif state.counting.counter != self._counter:
            reason = "The counter has changed"
        elif sheet.rounds >= MAX_ROUNDS and state.table.is_between_rounds:
            reason = f"That was {MAX_ROUNDS} rounds"
        else:
            return
        self._end()
        where = " Its review is under Count, Practise." if sheet.rounds else ""
        state.screen.say(f"{reason}, so the practice has ended.{where}")

    def _end(self) -> None:
        """A practice with no round played leaves the last review in place."""
        state, sheet, borrowed = self._state, self._running().sheet, self._borrowed
        assert borrowed
        self.review = sheet if sheet.rounds else self.review
        self.examiner = self._borrowed = None
        state.settings.practice = False
        link_company = state.table.seating.visiting
        self._lay_table(borrowed.chairs, borrowed.bets)
        state.table.seating.visiting = link_company
        for name in TELLING_SWITCHES:
            setattr(state.settings, name, name in borrowed.switches)

    def _lay_table(self, chairs: tuple[str, ...], bets: Sequence[str]) -> None:
        seating, box = self._state.table.seating, self._state.play.bet
        seating.adopt(seating.own._replace(chairs=chairs))
        box.follow()
        for spot, text in enumerate(bets[: chairs.count(YOU)]):
            box.type(text, spot)

    def _end_and_review(self) -> None:
        self._end()
        self._state.screen.show_tab(VIEW)
        self._state.screen.focus("practice-headline" if self.review else "practice-start")
        self._state.screen.request("scroll-to-top")

    def _running(self) -> Examiner:
        if not self.examiner:
            raise IllegalMoveError("No practice is under way.")
        return self.examiner

    def _place(self, place: str) -> None:
        examiner = self._running()
        examiner.place(examiner.offered[int(place)])

    def _give_count(self, text: str | None) -> None:
        self._running().give_count(text)
        self._state.screen.focus("practice-wagers")

    def _follow_question(self) -> None:
        screen = self._state.screen
        is_free = screen.tab == "table" and not screen.dialogs
        question = self.examiner.question if self.examiner and is_free else None
        if question and not self._asked:
            screen.request("fill", "practice-count", "")
            screen.focus("practice-count")
        self._asked = question

    def _choose(self, name: str, value: str) -> None:
        setattr(self.choices, name, one_of(name, value, MENUS[name]))

    def _bring_company(self, is_wanted: bool) -> None:
        self.choices.others = USUAL_OTHERS if is_wanted else "0"

    def _stamp(self) -> object:
        sheets = [
            (sheet.bets, sheet.plays, sheet.shoe, len(sheet.answers), len(sheet.waiting))
            for sheet in self._sheets()
        ]
        return replace(self.choices), self._borrowed, sheets

    def _stored(self) -> _StoredPractice:
        examiner, borrowed = self.examiner, self._borrowed
        running = _Running(examiner.sheet, borrowed) if examiner and borrowed else None
        return _StoredPractice(self.choices, running, self.review)

    def _load(self, stored: _StoredPractice) -> None:
        self.choices, running, self.review = stored
        if self.choices.bet.strip() and not self._form.typed.texts.get("bet"):
            self._form.typed.texts["bet"], self.choices.bet = self.choices.bet, ""
        self.examiner = Examiner(self._state, running.sheet, self.choices) if running else None
        self._borrowed = running.borrowed if running else None
        self._counter = None
