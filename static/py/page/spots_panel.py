"""The spots on their arc, for a table of several or with side bets. `page.felt` draws the rest."""

from game.app.table import table_texts
from game.app.table.bet_box import cents_in, is_left_out
from game.app.table.seating import EMPTY
from game.app.table.view import HandView, SpotView, TableView
from game.core.money import MINUS, format_money
from game.core.rules import MAX_HANDS
from game.core.seats import MAX_SPOTS, YOU
from game.core.side_bets import SIDE_BETS
from game.play.events import HandSettled, SpotSettled
from page.card_art import card_markup, chips_markup, free_bets_markup
from page.dom import Node, node
from page.felt import needs_arc, rise, tone
from page.shell import Panel, Shell

_MARKS = {"gain": "+", "loss": MINUS, "even": "="}


class _HandPlace:
    def __init__(self, name: str) -> None:
        self._root = node(name)
        self._total, self._cards, self._verdict = map(
            self._root.find, (".points", ".cards", ".verdict")
        )
        self._is_clear = False

    @staticmethod
    def markup(name: str, number: int) -> str:
        return (
            f'<div id="{name}" class="pile" role="group" aria-label="Hand {number}" hidden>'
            '<b class="points"></b><div class="cards"></div><p class="verdict"></p></div>'
        )

    def draw(self, hand: HandView | None, settled: HandSettled | None, *, in_play: bool) -> None:
        # Most places stay empty, as each seat has room for a hand that is split to the limit.
        if self._is_clear and not hand:
            return
        self._is_clear = not hand
        cards = hand.cards if hand else []
        self._root.show(hand)
        self._root.attribute("aria-current", "true" if in_play else None)
        self._root.attribute("data-tone", settled and tone(settled.net))
        self._cards.children([card_markup(card) for card in cards])
        self._cards.style("--count", max(len(cards), 1))
        total = table_texts.total_text(cards) if cards else ""
        self._total.html(total.replace("soft ", "<span>soft </span>").replace("ace", "11"))
        if settled:
            mark = f'<i aria-hidden="true">{_MARKS[tone(settled.net)]}</i>'
            self._verdict.html(f"{mark}<span>{table_texts.result_word(settled)}</span>")
        else:
            token = free_bets_markup(hand.free_bets) if hand else ""
            self._verdict.html(f"{token}<span>{table_texts.hand_note(hand) if hand else ''}</span>")


class _SeatPlace:
    def __init__(self, seat: int) -> None:
        self.root = node(f"spot-{seat}")
        self.circle = node(f"spot-{seat}-bet")
        self._net, self._extras = map(self.root.find, (".net", ".extras"))
        self._hands = [_HandPlace(f"spot-{seat}-hand-{place}") for place in range(MAX_HANDS)]

    @staticmethod
    def markup(seat: int) -> str:
        hands = "".join(
            _HandPlace.markup(f"spot-{seat}-hand-{place}", place + 1) for place in range(MAX_HANDS)
        )
        return (
            f'<div id="spot-{seat}" class="spot" role="group" hidden>'
            f'<div class="piles">{hands}</div><p class="extras"></p><p class="net"></p>'
            f'<button id="spot-{seat}-bet" class="circle" data-command="bet-spot"></button>'
            f'<span class="sitter" aria-hidden="true">{seat + 1}</span></div>'
        )

    def draw(
        self,
        played: SpotView | None,
        settled: SpotSettled | None,
        active: int | None,
        *,
        shows_net: bool,
    ) -> None:
        hands = played.hands if played else []
        self.root.style("--hands", max(len(hands), 1))
        self.root.attribute("data-in-play", active is not None)
        for index, place in enumerate(self._hands):
            is_held = index < len(hands)
            result = settled.hands[index] if settled and is_held else None
            place.draw(hands[index] if is_held else None, result, in_play=index == active)
        is_staked = played and played.spot.own and played.spot.ante
        self._extras.html(_extras(played, settled) if played and is_staked else "")
        net = ""
        if settled and is_staked and shows_net:
            amount = format_money(settled.net, signed=bool(settled.net))
            net = f'<b class="result {tone(settled.net)}">{amount}</b>'
        self._net.html(net)


class SpotsPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        node("spots").html("".join(map(_SeatPlace.markup, range(MAX_SPOTS))))
        self._places = [_SeatPlace(seat) for seat in range(MAX_SPOTS)]

    def draw(self) -> None:
        table = self.app.table
        node("spots").show(is_shown := needs_arc(table))
        if not is_shown:
            return
        view, seats = table.felt_view, table.felt_seats
        dealt = {each.spot.seat: at for at, each in enumerate(view.spots)}
        in_play = self._in_play(view)
        node("spots").style("--all", len(seats) + sum(len(each.hands) - 1 for each in view.spots))
        for seat, place in enumerate(self._places):
            who, at = seats[seat] if seat < len(seats) else None, dealt.get(seat)
            played = None if at is None else view.spots[at]
            settled = view.outcome.spots[at] if view.outcome and at is not None else None
            place.root.show(who)
            place.root.attribute("data-who", who)
            place.root.attribute("aria-label", _seat_name(seat, who))
            place.root.style("--rise", rise(seat, len(seats)))
            active = in_play[1] if in_play and in_play[0] == at else None
            # The result of the user's only spot is the round's, which the felt gives already.
            place.draw(played, settled, active, shows_net=len(view.own) > 1)
            place.circle.show(who == YOU)
            if who == YOU:
                self._draw_circle(place.circle, seat, played)

    def _in_play(self, view: TableView) -> tuple[int, int] | None:
        """The spot and hand whose turn it is."""
        if round_ := self.app.table.decision:
            return round_.at, round_.active
        return (view.at, view.active) if view.has_play_begun and len(view.dealer) == 1 else None

    def _draw_circle(self, circle: Node, seat: int, played: SpotView | None) -> None:
        """It holds the round's bet, and between rounds the next one."""
        table, play = self.app.table, self.app.play
        is_betting = table.is_between_rounds and not (table.replay or play.seat.player)
        spot = None
        cents: int | None = sum(hand.bet for hand in played.hands) if played else 0
        if is_betting and table.felt_seats == table.seats:
            spot = play.bet.own_seats.index(seat)
            text = play.bet.texts[spot]
            cents = 0 if is_left_out(text) else cents_in(text)
        can_choose = spot is not None and len(play.bet.texts) > 1
        amount = "?" if cents is None else format_money(cents) if cents else "Out"
        name = f'<span class="unseen">Bet on seat {seat + 1}: </span>'
        circle.html(f"{name}{chips_markup(cents) if cents else ''}{amount}")
        circle.enable(can_choose)
        circle.attribute("value", spot)
        circle.attribute("aria-pressed", can_choose and str(spot == play.bet.chosen).lower())


def _seat_name(seat: int, who: str | None) -> str:
    return (
        f"Seat {seat + 1}: {'yours' if who == YOU else who if who == EMPTY else 'another player'}"
    )


def _extras(played: SpotView, settled: SpotSettled | None) -> str:
    """The side bets and the insurance: their stakes, and then their results."""
    names = [SIDE_BETS[bet.name].title for bet in played.spot.side_bets]
    stakes = [bet.stake for bet in played.spot.side_bets]
    amounts = [bet.net for bet in settled.side_bets] if settled else stakes
    if played.insurance:
        names.append("Insurance")
        amounts.append(settled.insurance_net if settled else played.insurance)
    lines = [_extra(name, cents, settled) for name, cents in zip(names, amounts, strict=True)]
    if len(lines) > 1:
        total = _extra("Side", sum(amounts), settled)
        lines.append(f'<span class="sum" aria-hidden="true">{total}</span>')
    return "".join(lines)


def _extra(name: str, cents: int, settled: SpotSettled | None) -> str:
    return (
        f'<span class="{tone(cents) if settled else ""}"><span class="long">{name}</span>'
        f'<span class="short" aria-hidden="true">{_shortened(name)}</span> '
        f"{format_money(cents, signed=bool(settled))}</span>"
    )


def _shortened(name: str) -> str:
    words = name.split()
    return "".join(word[0] for word in words) if len(words) > 1 else name.replace("urance", ".")
