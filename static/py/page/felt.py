"""The felt: cards, bets, totals, results and the offer on the table."""

from game.app.rules.rule_texts import decks_text, felt_line, felt_terms
from game.app.table import table_texts
from game.app.table.table import Table
from game.app.table.view import TableView
from game.core.dealer import has_hole_card
from game.core.money import CENTS, format_money
from game.core.seats import MAX_SPOTS
from game.core.wording import sentence
from page.card_art import CARD_BACK, card_markup, chips_markup, free_bets_markup
from page.dom import Node, node
from page.shell import Panel, Shell


class HandPlace:
    """The place of one of the player's hands."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self.cards = root.find(".cards")
        self.total = root.find(".total")
        self.wager = root.find(".wager")

    def draw(self, view: TableView, at: int | None, index: int) -> None:
        """`at` is the place of the hand's spot in `view.spots`."""
        hands = [] if at is None else view.spots[at].hands
        self.root.show(index < len(hands))
        if at is None or index >= len(hands):
            self.root.attribute("aria-current", None)
            self.cards.children(())
            self.total.text("")
            self.wager.html("")
            return
        hand = hands[index]
        cards = [card_markup(card) for card in hand.cards]
        in_play = index == view.active and not hand.ending and len(view.dealer) == 1
        self.root.attribute("aria-current", "true" if in_play else None)
        self.cards.children(cards)
        self.cards.style("--count", max(len(cards), 2))
        self.total.text(table_texts.total_text(hand.cards) if cards else "")
        if view.outcome:
            settled = view.outcome.spots[at].hands[index]
            result = f'<b class="result {tone(settled.net)}">{table_texts.result_text(settled)}</b>'
            self.wager.html(result)
        else:
            note = table_texts.hand_note(hand)
            bet = chips_markup(hand.bet) + format_money(hand.bet) if hand.bet else ""
            bet = bet + free_bets_markup(hand.free_bets) or "Sitting out"
            self.wager.html(f"{bet} <em>{note}</em>")


def tone(net: float) -> str:
    """The class that colours a gain or a loss."""
    return "gain" if net > 0 else "loss" if net < 0 else "even"


def rise(seat: int, seats: int) -> float:
    """How far up the arc a seat lies: 0 in the middle, and 1 at the ends of a full table."""
    return round(((seat - (seats - 1) / 2) / (MAX_SPOTS // 2)) ** 2, 2)


def needs_arc(table: Table) -> bool:
    """Whether `page.spots_panel` should draw the hands, as for several spots or side bets.

    Until it has loaded, or if it cannot, the felt draws one spot of the user's.
    """
    return len(table.felt_seats) > 1 or any(each.spot.side_bets for each in table.felt_view.spots)


class Felt(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._places = [HandPlace(Node(element)) for element in node("hands").element.children]

    def draw(self) -> None:
        table = self.app.table
        view = table.felt_view
        late = self.shell.late
        # With a side bet waiting, the arc must be there before the deal that needs it.
        late.follow_switch("spots", needs_arc(table) or self.app.play.has_side_bets)
        has_arc = needs_arc(table) and late.is_built("spots")
        node("felt").attribute("data-arc", has_arc)
        node("felt").attribute("data-arc-due", needs_arc(table) and not has_arc)
        at = None if has_arc else table.spot_in_front
        balance = table.live.view.balance
        node("bankroll").text(format_money(balance))
        node("bankroll").attribute("data-cents", balance)
        node("felt").attribute(
            "data-hands", len(view.spots if at is None else view.spots[at].hands)
        )
        node("felt").attribute("aria-busy", "true" if table.shown.waiting else None)
        self._draw_print()
        self._draw_dealer(view)
        for index, place in enumerate(self._places):
            place.draw(view, at, index)
        node("insurance").text(table_texts.insurance_text(view))
        self._draw_middle(view)

    def _draw_print(self) -> None:
        rules = self.app.table.felt_rules
        for name in ("print-pays", "plaque-pays"):
            node(name).text(f"Blackjack pays {rules.blackjack_pays.replace(':', ' to ')}")
        for name in ("print-dealer", "foot-rules"):
            node(name).text(felt_line(rules))
        terms = felt_terms(rules)
        node("felt-terms").html(" ".join(f"<span>{line}</span>" for line in terms))
        node("felt").style("--term-lines", len(terms))
        limits = (format_money(limit * CENTS) for limit in (rules.min_bet, rules.max_bet))
        node("limits").text(f"{sentence(decks_text(rules))}, {' to '.join(limits)}")

    def _draw_dealer(self, view: TableView) -> None:
        cards = [
            card_markup(card, "turned" if place == 1 and has_hole_card(view.rules) else "")
            for place, card in enumerate(view.dealer)
        ]
        node("dealer-cards").children([*cards, CARD_BACK] if view.hole_down else cards)
        node("dealer-cards").style("--count", max(len(cards), 2))
        node("dealer-total").text(table_texts.total_text(view.dealer) if cards else "")
        node("dealer-note").text(table_texts.dealer_text(view))

    def _draw_middle(self, view: TableView) -> None:
        table = self.app.table
        outcome = view.outcome
        node("outcome").text(table_texts.outcome_text(view))
        node("side-wins").text(table_texts.foot_text(outcome) if outcome else "")
        node("outcome").attribute("data-tone", tone(outcome.net) if outcome else None)
        node("replay-bar").show(table.replay)
        node("replay-title").text(f"Replay of round {table.replay_number}")
