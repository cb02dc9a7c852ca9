"""The table read aloud. It speaks from the felt's view, so it cannot know the hole card."""

from collections import Counter
from collections.abc import Iterator, Sequence

from game.app.settings import SPEEDS
from game.app.state import State
from game.app.table import table_texts
from game.app.table.playback import Playback
from game.app.table.view import HandView, Mover, SpotView, TableView
from game.core.cards import Card
from game.core.money import format_money
from game.core.wording import listed, plural, sentence
from game.play.events import RoundEnded
from game.play.round import Phase

_HAS = {Mover.USER: "You have", Mover.PLAYER: "Player has", Mover.UNKNOWN: "The hand has"}


class Narrator:
    def __init__(self, state: State) -> None:
        self._state = state
        self._playback: Playback | None = None
        self._ended: Playback | None = None
        """The last round told to its end, which the felt shows again after a replay."""
        self._moves_told = 0
        self._cards_told: dict[str, list[Card]] = {}
        """By the name of each of the user's hands."""
        self._others_told: list[Card] = []
        self._dealer_told = ""
        self._was_racing = False
        if state.table.is_between_rounds:
            self.news()  # A round that ended before this visit is no news.

    def news(self) -> str | None:
        """What has happened since the last call, once the cards have landed."""
        state = self._state
        speed, shown = SPEEDS[state.settings.speed], state.table.shown
        was_racing = self._was_racing
        self._was_racing = bool(state.play.seat.running and speed.rounds_per_second)
        if self._was_racing:
            return None if was_racing else f"Watching at {speed.title}. Pause to hear the table."
        view = shown.view
        if shown.waiting or not view.spots:
            return None
        is_new = shown is not self._playback
        if shown is self._ended or not (is_new or len(view.actions) > self._moves_told):
            return None
        if view.outcome and shown is state.table.live:
            self._ended = shown
        if is_new:
            self._playback, self._moves_told = shown, 0
            self._cards_told, self._others_told, self._dealer_told = {}, [], ""
        parts = list(self._round_so_far(view, is_new=is_new))
        self._moves_told, self._dealer_told = len(view.actions), table_texts.dealer_text(view)
        self._cards_told = {name: hand.cards.copy() for name, hand in _named_hands(view)}
        self._others_told = _others_cards(view)
        if state.play.seat.running and speed.pace < 1:
            # Speech cannot keep up with a brisk player's cards.
            parts = [table_texts.outcome_text(view)]
        return _sentences(parts) or None

    def _round_so_far(self, view: TableView, *, is_new: bool) -> Iterator[str]:
        table = self._state.table
        if table.replay:
            yield f"Replay of round {table.replay_number}"
        if view.played_by is not Mover.USER:
            moves = view.actions[self._moves_told :]
            yield f"Played: {listed(moves, 'then')}" if moves else ""
        yield from self._changed_hands(view)
        yield self._others_news(view)
        if view.outcome:
            yield from self._ending(view, view.outcome)
            return
        if is_new:
            yield f"Dealer shows {_cards(view.dealer)}"
        if table_texts.dealer_text(view) != self._dealer_told:
            yield table_texts.dealer_text(view)
            yield table_texts.insurance_text(view)
        yield from self._question(view)

    def _changed_hands(self, view: TableView) -> Iterator[str]:
        for name, hand in _named_hands(view):
            if hand.cards == self._cards_told.get(name):
                continue
            has = f"{name} has" if name else _HAS[view.played_by]
            free = f"with {plural(hand.free_bets, 'free bet')}" if hand.free_bets else ""
            notes = table_texts.total_text(hand.cards), table_texts.hand_note(hand), free
            total = filter(None, notes)
            held = f"{has} {_cards(hand.cards)}"
            yield f"{held}: {', '.join(total)}" if len(hand.cards) > 1 else held

    def _others_news(self, view: TableView) -> str:
        """Only a counter wants to hear the other players' cards, and then only their ranks."""
        if not (self._state.play.shows_count or self._state.play.seat.examiner):
            return ""
        new = Counter(_others_cards(view)) - Counter(self._others_told)
        ranks = ", ".join(map(table_texts.rank_text, new.elements()))
        return f"Other players: {ranks}" if ranks else ""

    def _question(self, view: TableView) -> Iterator[str]:
        round_, hint = self._state.table.decision, self._state.hint
        if not round_:
            return
        if round_.phase is Phase.OFFER:
            yield table_texts.offer_text(round_)
        elif not self._state.play.seat.running:
            played = view.spots[round_.at]
            name = _hand_name(view, played, round_.active)
            if len(view.own) > 1:
                # Its cards may have been told several decisions ago.
                name += f", {table_texts.total_text(played.hands[round_.active].cards)}"
            rules, hand = round_.rules, round_.hand_state()
            plays = (table_texts.action_text(rules, hand, action) for action in round_.legal)
            choices = f"{listed(plays)}?"
            yield sentence(f"{name}: {choices}" if name else choices)
        if hint and not self._state.play.seat.running:
            whose = "The player's move" if self._state.play.seat.player else "Hint"
            yield f"{whose}: {hint.text}"

    def _ending(self, view: TableView, outcome: RoundEnded) -> Iterator[str]:
        yield f"Dealer has {_cards(view.dealer)}: {table_texts.total_text(view.dealer)}"
        yield table_texts.dealer_text(view)
        if len(outcome.hands) > 1:
            for (name, _), hand in zip(_named_hands(view), outcome.hands, strict=True):
                yield f"{name}: {table_texts.result_text(hand)}"
        elif (
            table_texts.notes_text(outcome)
            or outcome.insurance_net
            or any(spot.side_bets for spot in outcome.spots)
        ):
            yield table_texts.result_text(outcome.hands[0])
        for played, settled in zip(view.spots, outcome.spots, strict=True):
            seat = f"Seat {played.spot.seat + 1}: " if len(view.own) > 1 else ""
            yield from (seat + table_texts.side_result_text(bet) for bet in settled.side_bets)
        yield table_texts.insurance_text(view)
        yield table_texts.outcome_text(view)
        if not self._state.table.replay:
            yield f"Bankroll {format_money(view.balance)}"
        if shortage := self._state.play.shortage:
            yield shortage.text


def _hand_name(view: TableView, played: SpotView, place: int) -> str:
    """Such as "Seat 3, hand 2". The user's only hand needs none."""
    parts = [f"seat {played.spot.seat + 1}"] if len(view.own) > 1 else []
    if len(played.hands) > 1:
        parts.append(f"hand {place + 1}")
    return ", ".join(parts).capitalize()


def _named_hands(view: TableView) -> Iterator[tuple[str, HandView]]:
    for played in view.own:
        for place, hand in enumerate(played.hands):
            yield _hand_name(view, played, place), hand


def _others_cards(view: TableView) -> list[Card]:
    hands = (hand for each in view.spots if not each.spot.own for hand in each.hands)
    return [card for hand in hands for card in hand.cards]


def _cards(cards: Sequence[Card]) -> str:
    return listed(map(table_texts.card_text, cards), "and")


def _sentences(parts: Sequence[str]) -> str:
    return " ".join(part if part[-1] in ".?" else f"{part}." for part in parts if part)
