"""Holds the seat for the user during a practice: it grades each move, and asks for the count."""

from dataclasses import replace
from random import Random

from game.app.counting.typed_counts import parse_count
from game.app.edge.real_shoe import earlier_cards, position_after
from game.app.practice.choices import PracticeChoices
from game.app.state import State
from game.app.table.seat import Ante, Move, SeatHolder, Turn
from game.core.actions import Action
from game.core.cards import Card
from game.core.errors import IllegalMoveError
from game.core.money import CENTS
from game.core.seats import YOU
from game.core.wording import sentence
from game.play.advice import advise
from game.play.session import Session
from game.strategy.counting import signed_count
from game.training.practice_sheet import RUNNING, TRUE, CountAnswer, ScoreSheet, Slip
from game.training.wagers import LEAVE, RampBets, Wager, doing

_TRUE_SHARE = 0.4


class Examiner(SeatHolder):
    def __init__(self, state: State, sheet: ScoreSheet, choices: PracticeChoices) -> None:
        self.sheet = sheet
        self.word = ""
        """What the user is told of their last move or answer."""
        self._state, self._table, self._choices = state, state.table, choices
        self._before_deal: tuple[RampBets, list[Card]] | None = None

    @property
    def seen(self) -> list[Card]:
        """The cards that the next bet goes by."""
        return [] if self._table.shuffles_next else self._table.session.seen

    @property
    def ramp(self) -> RampBets:
        sheet = self.sheet
        return RampBets(sheet.rules, sheet.counter, sheet.base, self._table.seats.count(YOU))

    @property
    def bets(self) -> RampBets:
        """The ramp as the bankroll allows it now. Nobody leaves a fresh shoe."""
        return replace(self.ramp, bankroll=self._table.session.bankroll, may_leave=bool(self.seen))

    @property
    def offered(self) -> list[Wager]:
        """Each wager of the plan. They are the same whatever the count."""
        return self.ramp.choices()

    @property
    def question(self) -> str | None:
        """The count to ask for now, if any. It depends only on what is saved."""
        sheet, table, usual = self.sheet, self._table, int(self._choices.asks)
        if not (usual and table.is_between_rounds and table.session.seen):
            return None
        since = sheet.rounds - (sheet.answers[-1].round if sheet.answers else 0)
        if table.shuffles_next:
            # This is the last chance to learn how the shoe was counted.
            return RUNNING if since > usual // 4 else None
        rng = Random(f"{sheet.shoe} {len(sheet.answers)}")
        if since < rng.randint((usual + 1) // 2, usual + usual // 2):
            return None
        has_true_count = not sheet.counter.system.imbalance
        return TRUE if has_true_count and rng.random() < _TRUE_SHARE else RUNNING

    def give_count(self, text: str | None) -> None:
        """None says that the count is lost."""
        if not (question := self.question):
            raise IllegalMoveError("No count is being asked for now.")
        given, seen = None if text is None else parse_count(text), self._table.session.seen
        is_told = self._choices.tells_at_once or given is None
        sheet = self.sheet
        sheet.follow_shoe(self._table.session.shoe.seed)
        answer = sheet.grade_answer(question, given, seen, is_told=is_told)
        running = sheet.counter.system.running(seen, sheet.rules)
        self.word = _answer_text(answer, running) if is_told else "Noted."

    def can_place(self, wager: Wager) -> bool:
        is_free = self._state.play.can_deal and not self.question
        is_covered = wager.stake <= self._table.session.bankroll
        return is_free and is_covered and bool(self.seen or not wager.leaves)

    def place(self, wager: Wager) -> None:
        self._check_no_question()
        table, play = self._table, self._state.play
        if not self.can_place(wager):
            raise IllegalMoveError(f"Cannot {doing(str(wager))} now.")
        if wager.leaves:
            self.sheet.follow_shoe(table.session.shoe.seed)
            self._tell(self.sheet.grade_bet(self.bets, LEAVE, self.seen))
            table.change_shoe()
            return
        antes = self.bets.on_each_spot(wager.antes)
        play.place(antes)
        if wager.antes:
            # Deal then repeats the bet, as it does one built from chips.
            for spot, ante in enumerate(antes):
                play.bet.type(str(ante // CENTS), spot)

    def answer(self, turn: Turn) -> Move | None:
        session, pressed = turn.session, turn.pressed
        round_ = session.open_round
        if round_ and not round_.ante:
            # A hand dealt for nothing goes by the bare chart, which says nothing of the count.
            return advise(self.sheet.chart, round_).action
        if isinstance(pressed, Ante):
            self._check_no_question()
            self._table.prepare_shoe()
            self.sheet.follow_shoe(session.shoe.seed)
            self._before_deal = self.bets, session.seen.copy()
        elif round_ and isinstance(pressed, Action):
            self.sheet.follow_shoe(session.shoe.seed)
            position = position_after(earlier_cards(session), round_)
            self._tell(self.sheet.grade_play(round_, pressed, session.seen, position))
        return pressed

    def see(self, session: Session) -> None:
        """Grades a bet once it is dealt, as the table may not have taken what was pressed."""
        before, self._before_deal = self._before_deal, None
        if before and (round_ := session.round):
            wager = Wager.of([each.spot.ante for each in round_.own])
            self._tell(self.sheet.grade_bet(before[0], wager, before[1]))
            self.sheet.rounds += 1
            self.sheet.spots_dealt += len(round_.spots)

    def _check_no_question(self) -> None:
        if self.question:
            raise IllegalMoveError("Give the count first.")

    def _tell(self, slip: Slip | None) -> None:
        self.word = _correction_text(slip) if slip and self._choices.tells_at_once else ""


def _answer_text(answer: CountAnswer, running: float) -> str:
    verdict = ""
    if answer.given is not None:
        verdict = "Right. " if answer.is_right else "Wrong. "
    true = (
        "" if answer.question == RUNNING else f", and the true count {signed_count(answer.correct)}"
    )
    return f"{verdict}The running count is {signed_count(running)}{true}."


def _correction_text(slip: Slip) -> str:
    place = f"{sentence(slip.place)}: your" if slip.place else "Your"
    return f"{place} plan was to {doing(slip.planned)}, not {doing(slip.played)}."
