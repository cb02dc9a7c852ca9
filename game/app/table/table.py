"""The table on the page: a session whose state changes first, and a view that catches up."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.app.table.bankroll_line import BankrollLine
from game.app.table.playback import Playback
from game.app.table.seating import EMPTY, Seating
from game.app.table.view import Mover, TableView
from game.core.actions import Action
from game.core.cards import Card
from game.core.errors import IllegalMoveError, InputError
from game.core.money import CENTS, format_money
from game.core.rules import BOOK, Rules
from game.core.seats import ALONE, OTHER, YOU, Seats
from game.play.events import Event
from game.play.round import Round
from game.play.session import Session
from game.play.spots import Spot

STARTING_BANKROLL = 1000 * CENTS
_MINIMUM_BETS_TO_START = 100


class OwnGame(NamedTuple):
    """The user's subclass of the book's game."""

    name: str
    rules: Rules


class Table:
    def __init__(self, rules: Callable[[], Rules], seating: Seating, *, keeps_stack: bool) -> None:
        self.seating = seating
        self.keeps_stack = keeps_stack
        """Whether this visit stacked the cards on the shoe. Another's last only for their round."""
        self._chosen_rules = rules
        self.own_game: OwnGame | None = None
        """Set while one has the table."""
        self.fresh_starts = 0
        """How often the user has taken a new bankroll since the page opened."""
        self.is_blind = False
        """Whether no past card may be looked at, as during a practice."""
        self.next_seed: int | None = None
        self.next_stack: list[Card] | None = None
        self.stack_fault = ""
        """Why stacked cards have been put away, until the user has been told."""
        self.replay: Playback | None = None
        self.replay_number = 0
        self.lesson: TableView | None = None
        """The guided game's cards, which the felt shows in place of this table's."""
        self._seat(Session(rules=BOOK, shoe=BOOK.new_shoe(), bankroll=STARTING_BANKROLL))
        self._shuffle_events: list[Event] = []

    @property
    def rules(self) -> Rules:
        """The rules chosen, which take effect with the next round."""
        return self.own_game.rules if self.own_game else self._chosen_rules()

    @property
    def seats(self) -> Seats:
        """Those chosen, which take effect with the next round."""
        return self.seating.company.seats

    @property
    def others(self) -> str:
        """The other players' chart: a preset's name, or "mine"."""
        return self.seating.company.others

    @property
    def starting_bankroll(self) -> int:
        """The user's own figure, unless the table minimum has since outgrown it."""
        minimum = self.rules.min_bet * CENTS
        if self.seating.bankroll >= minimum:
            return self.seating.bankroll
        return max(STARTING_BANKROLL, _MINIMUM_BETS_TO_START * minimum)

    @property
    def playing_rules(self) -> Rules:
        """Those of the open round, or else of the next."""
        round_ = self.session.open_round
        return round_.rules if round_ else self.rules

    @property
    def has_cards_waiting(self) -> bool:
        """Whether a seed or stacked cards have been set for the next deal."""
        return self.next_seed is not None or self.next_stack is not None

    @property
    def shown(self) -> Playback:
        return self.replay or self.live

    @property
    def is_dealing(self) -> bool:
        """Whether the view has yet to catch up with the state."""
        return bool(self.live.waiting)

    @property
    def decision(self) -> Round | None:
        """The round, when the felt shows it waiting for a decision."""
        return None if self.is_dealing or self.replay else self.session.open_round

    @property
    def is_between_rounds(self) -> bool:
        return not self.is_dealing and self.session.open_round is None

    @property
    def is_broke(self) -> bool:
        return self.is_between_rounds and self.session.is_broke(self.rules)

    @property
    def can_count(self) -> bool:
        """Not with infinite decks, in this round or the next. Switches keep their setting."""
        return not (self.rules.is_infinite or self.playing_rules.is_infinite)

    @property
    def shuffles_next(self) -> bool:
        """Whether the next round is dealt from a fresh shoe."""
        shoe = self.session.shoe
        is_replaced = self.rules != self.session.rules or self.next_seed is not None
        dealt = len(shoe.discards) + len(shoe.on_table)
        return is_replaced or shoe.shuffle_due or dealt >= self.rules.shuffle_after

    @property
    def felt_rules(self) -> Rules:
        """The rules of the round on show, or between rounds those of the next."""
        if self.lesson:
            return self.lesson.rules
        return self.rules if self.is_between_rounds and not self.replay else self.shown.view.rules

    @property
    def felt_view(self) -> TableView:
        """The round on show. A change of seats sweeps away one that had ended before it."""
        if self.lesson:
            return self.lesson
        view, seats = self.shown.view, self.seats
        is_over = self.is_between_rounds and not self.replay
        if is_over and seats != self._seats_at_end and not _are_dealt_to(view, seats):
            return TableView(self.rules, view.balance)
        return view

    @property
    def felt_seats(self) -> Seats:
        """Who sits where in `felt_view`. A seat that is not known is `EMPTY`."""
        if self.lesson:
            return ALONE
        view = self.felt_view
        if not view.spots or (not self.replay and _are_dealt_to(view, self.seats)):
            return self.seats
        taken = {each.spot.seat: YOU if each.spot.own else OTHER for each in view.spots}
        return tuple(taken.get(seat, EMPTY) for seat in range(max(taken) + 1))

    @property
    def spot_in_front(self) -> int | None:
        """Which of `felt_view.spots` to show, if only one can be: the user's latest to play."""
        view = self.felt_view
        reached = self.decision.at if self.decision else view.at
        own = [at for at, each in enumerate(view.spots) if each.spot.own]
        return max((at for at in own if at <= reached), default=min(own, default=None))

    @property
    def rounds_shown(self) -> int:
        """Finished rounds, less one whose end the felt has not reached."""
        unseen_end = self.is_dealing and self.session.open_round is None
        return self.session.rounds_played - unseen_end

    def history(self) -> list[tuple[int, Round]]:
        """The finished rounds that have been shown, with their numbers, newest first."""
        if self.is_blind:
            return []
        numbers = range(self.session.rounds_played, 0, -1)
        numbered = zip(numbers, reversed(self.session.history), strict=False)
        return [(number, past) for number, past in numbered if number <= self.rounds_shown]

    def bankroll_points(self) -> tuple[list[int], list[int]]:
        view = self.live.view
        settled = self.session.bankroll if self.is_between_rounds else view.opening_balance
        return self.line.points(self.rounds_shown, settled)

    def drop_impossible_stack(self) -> None:
        """Put away stacked cards that the next round's deck lacks. An open round keeps its own."""
        shoe = self.session.shoe
        if self.next_stack and not self._deck_holds(self.next_stack):
            self.next_stack = None
        if shoe.stack and self.keeps_stack and not self.session.open_round:
            shoe.stack = shoe.stack if self._deck_holds(shoe.stack) else []

    def _deck_holds(self, cards: Sequence[Card]) -> bool:
        try:
            self.rules.pack.check(cards)
        except InputError as error:
            self.stack_fault = str(error)
            return False
        return True

    def prepare_shoe(self) -> None:
        """Make the shoe ready for the next round, so that a bet can be sized on it."""
        self.drop_impossible_stack()
        session = self.session
        if session.open_round is None:
            if self.next_seed is not None:
                session.shoe = session.rules.new_shoe(seed=self.next_seed)
            if self.next_stack is not None:
                session.shoe.stack, self.keeps_stack = self.next_stack, True
            elif not self.keeps_stack:
                session.shoe.stack = []
            self.next_seed = self.next_stack = None
        self._shuffle_events += session.prepare_shoe(self.rules)

    def change_shoe(self) -> None:
        """Between rounds, clear the felt and go on with a fresh shoe."""
        self.session.shoe.shuffle_due = True
        self.prepare_shoe()
        self.replay, self.live = None, Playback(self.rules, self.session.bankroll)

    def deal(self, spots: Sequence[Spot]) -> None:
        self.prepare_shoe()
        seen, self.session.others = self.session.seen.copy(), self.seating.others_chart
        bankroll = self.session.bankroll
        self._show_new_round(bankroll, seen, self.session.start(spots))

    def take(self, played: Session) -> None:
        """Go on from a copy of the session, in which one round has been played."""
        session, round_ = self.session, played.history[-1]
        seen, session.shoe, session.seen = session.seen, played.shoe, played.seen
        session.close(round_)
        self._show_new_round(round_.bankroll, seen, round_.events)

    def _show_new_round(self, bankroll: int, seen: list[Card], dealt: list[Event]) -> None:
        events, self._shuffle_events = self._shuffle_events + dealt, []
        self.replay = None
        self.live = Playback(self.rules, bankroll, events)
        self.live.view.opening_balance, self.live.view.seen = bankroll, seen
        self._note_bankroll()

    def act(self, action: Action) -> None:
        self.session.others = self.seating.others_chart
        self.live.waiting += self.session.act(action)
        self.replay = None
        self._note_bankroll()

    def sweep_void_round(self) -> None:
        """Show the table as it stood before a round that the session has given up."""
        self._shuffle_events = []
        self._show_last_round()

    def start_again(self, bankroll: int | None = None) -> None:
        """A fresh bankroll, shoe and history. An amount that is given is used from now on."""
        if self.session.open_round:
            raise IllegalMoveError("Finish this round before starting again.")
        if bankroll is not None:
            if bankroll < (minimum := self.rules.min_bet * CENTS):
                raise InputError(
                    f"A bankroll of {format_money(bankroll)} is under "
                    f"the table minimum of {format_money(minimum)}."
                )
            self.seating.bankroll = bankroll
        shoe = self.rules.new_shoe(seed=self.session.shoe.seed)
        self._seat(Session(rules=self.rules, shoe=shoe, bankroll=self.starting_bankroll))
        self.fresh_starts += 1

    def start_replay(self, number: int) -> None:
        past = dict(self.history()).get(number)
        if past is None:
            raise InputError(f"Round {number} is no longer in the history.")
        self.live.show_all()
        self.replay = Playback(past.rules, past.bankroll, past.events)
        self.replay_number = number

    def stamp(self) -> object:
        """Changes whenever the save would. The history and the line change only with the round."""
        session, shoe, round_ = self.session, self.session.shoe, self.session.round
        cards = shoe.seed, len(shoe.cards), len(shoe.on_table), tuple(shoe.stack)
        return (
            session,
            session.rules,
            session.bankroll,
            cards,
            round_,
            round_ and len(round_.events),
        )

    def restore(self, session: Session, line: BankrollLine) -> None:
        self._seat(session)
        self.line = line

    def _seat(self, session: Session) -> None:
        self.session = session
        self._seats_at_end: Seats = ()
        self.line = BankrollLine([session.bankroll])
        self._show_last_round()

    def _show_last_round(self) -> None:
        session, last, self.replay = self.session, self.session.round, None
        self.live = Playback((last or session).rules, session.bankroll, last.events if last else ())
        self.live.show_all()
        self.live.view.seen = session.seen.copy()
        if session.open_round is None:
            # The bankroll itself is the truth, whatever a saved history adds up to.
            self.live.view.balance = session.bankroll
        else:
            self.live.view.played_by = Mover.USER

    def _note_bankroll(self) -> None:
        if self.session.open_round is None:
            self.line.record(self.session.rounds_played, self.session.bankroll)
            self._seats_at_end = self.seats


def _are_dealt_to(view: TableView, seats: Seats) -> bool:
    """Whether this is a round at these seats, where the user may have left a spot out."""
    others = {each.spot.seat for each in view.spots if not each.spot.own}
    return others == {seat for seat, who in enumerate(seats) if who == OTHER} and all(
        seats[each.spot.seat :][:1] == (YOU,) for each in view.own
    )
