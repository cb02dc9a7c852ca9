"""The Count tab's first step: what counting is, and the choice of a system."""

from game.app.count_texts import SYSTEM_TITLES, start_text
from game.app.counting.counter_editor import CounterEditor
from game.core.cards import Pack, parse_cards, value_name
from game.core.rules import Rules
from game.strategy.chart import UP_VALUES
from game.strategy.counting import DECK_SIZE, CountSystem, signed_count
from page.card_art import small_card_markup
from page.counting.editing import draw_note, take_fields, write_count
from page.dom import node, options
from page.shell import Panel, Shell

_REMARKS = {"hi-lo": " (start here)", "ko": " (no dividing)", "red-7": " (no dividing)"}
_CARDS = parse_cards("2s 3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks As")
_RED_SEVEN = parse_cards("7h")


class CounterPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._editor = self.app.use(CounterEditor)
        titles = {name: title + _REMARKS.get(name, "") for name, title in SYSTEM_TITLES.items()}
        own = '<option value="" disabled>Your own tags</option>'
        node("counter-system").html(options(titles) + own)
        node("counter-tags").html("".join(map(_tag_markup, UP_VALUES)))
        take_fields("counter", self.app)

    def draw(self) -> None:
        if self.app.screen.view != "counter":
            return
        editor, system = self._editor, self._editor.counter.system
        node("counter-system").value(system.name or "")
        node("counter-cards").html(_cards_markup(system, self.app.table.rules.pack))
        node("counter-method").children(
            [f"<li>{step}</li>" for step in _method(system, self.app.table.rules)]
        )
        draw_note("counter", self.app)
        node("counter-usual").enable(editor.counter != editor.usual)
        divides = not system.imbalance or system.aces
        node("counter-rounding").value(system.rounding)
        node("counter-rounding").enable(divides or any(tag % 1 for tag in system.tags))
        node("counter-estimate").value(system.estimate)
        node("counter-estimate").enable(divides)
        node("counter-red-sevens").check(system.red_sevens)
        node("counter-red-sevens").enable(system.tags[6])
        node("counter-aces").check(bool(system.aces))
        node("counter-ace-line").show(system.aces)
        write_count("counter-ace-worth", system.aces)
        for value, tag in enumerate(system.tags, 1):
            write_count(f"counter-tag-{value}", tag)


def _tag_markup(value: int) -> str:
    return (
        f'<label><span><span class="unseen">Tag for </span>{value_name(value)}</span>'
        f'<input id="counter-tag-{value}" data-field="tag {value}" type="text" '
        'autocomplete="off" maxlength="12"></label>'
    )


def _cards_markup(system: CountSystem, pack: Pack) -> str:
    """The cards in groups, by what each adds."""
    groups: dict[float, str] = {}
    for card in (*_CARDS, *(_RED_SEVEN if system.red_sevens else ())):
        if card.rank in pack.ranks:
            tag = system.tag(card)
            groups[tag] = groups.get(tag, "") + small_card_markup(card)
    return "".join(
        f"<div><dt>{signed_count(tag)}</dt><dd>{groups[tag]}</dd></div>"
        for tag in sorted(groups, reverse=True)
    )


def _method(system: CountSystem, rules: Rules) -> list[str]:
    start = start_text(system, rules)
    steps = [f"After a shuffle, start at {start}. Add each card that you see: the running count."]
    if not system.imbalance:
        decks = "decks" if rules.pack.size == DECK_SIZE else f"decks of {DECK_SIZE} cards"
        steps.append(
            f"Divide by the {decks} not yet seen: the true count. With three decks left, +6 is +2."
        )
    return [*steps, "Bet little while that count is low, and more as it rises."]
