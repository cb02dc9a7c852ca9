"""Where a position is tapped or typed: the hand, the up card, and the cards gone."""

from game.app.hand import hand_texts as texts
from game.app.hand.entry import LABELS
from game.app.hand.hand_tab import HandTab
from game.app.rules.rule_texts import rules_summary
from game.app.table.table_texts import total_text
from game.core.cards import TEN, VALUES, value_name
from game.core.rules import MAX_HANDS
from page.card_art import card_markup
from page.dom import escape, node, options
from page.shell import Panel, Shell

_MOST_SHOWN = 21
_FIVE = 5
_KEYPADS = {"card": "Add", "up": "Up card"}


class EntryPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._hand_tab = self.app.use(HandTab)
        self._drawn: object = None
        for command, action in _KEYPADS.items():
            node(f"calc-{command}-keys").html(_keys_markup(command, action))
        node("calc-counts").html("".join(map(_count_markup, VALUES)))
        splits = ((str(n), f"One of {n} split hands") for n in range(2, MAX_HANDS + 1))
        node("calc-hands").html(options([("1", "Not split"), *splits]))

    def draw(self) -> None:
        hand_tab = self._hand_tab
        if not hand_tab.figures:
            return
        entry, counts = hand_tab.entry, hand_tab.counts()
        shown = entry, counts, hand_tab.rules, hand_tab.counts_left, hand_tab.taken
        if shown == self._drawn:
            return
        self._drawn = shown
        for name in LABELS:
            node(f"calc-type-{name}").value(getattr(entry, name))
        self._draw_cards()
        self._draw_stake()
        self._draw_tens()
        self._draw_source()
        self._draw_gone(counts)

    def _draw_cards(self) -> None:
        entry = self._hand_tab.entry
        cards, ups = entry.readable("cards")[:_MOST_SHOWN], entry.readable("up")[:1]
        node("calc-cards").children([card_markup(card) for card in cards])
        node("calc-cards").style("--count", max(len(cards), 2))
        node("calc-total").text(total_text(cards) if cards[1:] else "")
        node("calc-up-card").children([card_markup(card) for card in ups])
        for value in VALUES:
            node(f"calc-up-{value}").flag("aria-pressed", ups and ups[0].value == value)
        node("calc-hands").value(str(entry.hands))
        node("calc-others").show(entry.hands > 1)
        offers = {str(each): texts.offer_name(each) for each in self._hand_tab.offers}
        titles = {key: f"Whether to take {name}" for key, name in offers.items()}
        node("calc-offering").show(offers)
        node("calc-offer").html(options({"": "How to play the hand", **titles}))
        node("calc-offer").value(entry.offer)

    def _draw_stake(self) -> None:
        hand_tab = self._hand_tab
        stakes, hands = hand_tab.stakes, hand_tab.entry.hands
        may_play_on = hand_tab.rules.plays_on_after_a_double
        node("calc-split-title").text("After a split or double" if may_play_on else "After a split")
        parts = f"One of {hands} hands" if hands > 1 else "", stakes.get(hand_tab.stake, "")
        node("calc-split-summary").text(", ".join(filter(None, parts)).capitalize())
        node("calc-staking").show(stakes)
        node("calc-stake").html(
            options({"": "Not doubled" if may_play_on else "Your own money", **stakes})
        )
        node("calc-stake").value(hand_tab.stake)

    def _draw_tens(self) -> None:
        """A Spanish deck has no 10 to offer, so a jack stands for its court cards."""
        name = self._hand_tab.rules.pack.card_worth(TEN).name
        for command, action in _KEYPADS.items():
            key = node(f"calc-{command}-{TEN}")
            key.text(name)
            key.attribute("value", name)
            key.attribute("aria-label", f"{action} {name}")
        node(f"calc-name-{TEN}").text(name if name == value_name(TEN) else "JQK")
        node("calc-type-cards").attribute("placeholder", f"{name} 6")
        node("calc-type-up").attribute("placeholder", name)

    def _draw_source(self) -> None:
        hand_tab = self._hand_tab
        taken, rules = hand_tab.taken, hand_tab.round_rules
        node("calc-source").text(hand_tab.source)
        decisions = taken.decisions if taken and taken.decisions[0].played else []
        node("calc-decisions").children(
            [
                f'<button id="calc-decision-{at}" data-command="calc-decision" value="{at}" '
                f'aria-pressed="{str(each.entry is hand_tab.entry).lower()}">'
                f"{escape(texts.decision_label(each))}</button>"
                for at, each in enumerate(decisions)
            ]
        )
        node("calc-round-rules").show(rules)
        node("calc-round-rules-text").text(rules_summary(rules) if rules else "")

    def _draw_gone(self, counts: list[str]) -> None:
        hand_tab = self._hand_tab
        gone, rules = hand_tab.gone, hand_tab.rules
        for name in ("gone", "shoe"):
            node(f"calc-{name}-section").show(not rules.is_infinite)
        if rules.is_infinite:
            return
        node("calc-counts-kind").value("left" if hand_tab.counts_left else "gone")
        for value, text in zip(VALUES, counts, strict=True):
            node(f"calc-count-{value}").value(text)
        node("calc-gone-error").text(gone if isinstance(gone, str) else "")
        node("calc-full-shoe").enable(hand_tab.entry.gone or isinstance(gone, str))
        if isinstance(gone, str):
            node("calc-gone-summary").text("These need correcting")
            return
        left = rules.shoe_size - gone.size
        node("calc-gone-summary").text(texts.shoe_text(gone.size, left))
        for value in VALUES:
            is_out = gone.values()[value] == hand_tab.in_full_shoe(value)
            node(f"calc-all-{value}").flag("aria-pressed", is_out)
            node(f"calc-count-{value}").attribute("data-changed", gone.values()[value] > 0)
            if value == _FIVE:
                node("calc-fives").text("Put the fives back" if is_out else "Take out the fives")


def _keys_markup(command: str, action: str) -> str:
    return "".join(
        f'<button id="calc-{command}-{value}" data-command="calc-{command}" '
        f'value="{value_name(value)}" aria-label="{action} {value_name(value)}">'
        f"{value_name(value)}</button>"
        for value in (*VALUES[1:], VALUES[0])
    )


def _count_markup(value: int) -> str:
    name = value_name(value)
    cards = "tens and court cards" if value == TEN else "aces" if name == "A" else f"{name}s"
    return (
        f'<div role="group" aria-label="{cards}">'
        f'<b id="calc-name-{value}" aria-hidden="true">{name}</b>'
        f'<button data-command="calc-more" value="{value}" aria-label="More {cards}">+</button>'
        f'<input id="calc-count-{value}" data-input="calc-count-{value}" type="text" '
        f'inputmode="numeric" maxlength="8" autocomplete="off" aria-label="Number of {cards}" '
        'aria-describedby="calc-gone-error">'
        f'<button data-command="calc-fewer" value="{value}" aria-label="Fewer {cards}">−</button>'
        f'<button id="calc-all-{value}" data-command="calc-all" value="{value}" data-single-click '
        f'aria-label="All {cards} out">All</button></div>'
    )
