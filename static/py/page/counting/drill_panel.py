"""The counting drills: the cards and questions, the answers, and the scores."""

from collections.abc import Iterable

from js import document

from game.app.count_texts import count_name, loss_text, start_text, system_title
from game.app.counting.count_drill import CHOICES, CountDrill
from game.app.counting.index_warnings import IndexWarnings
from game.app.keymap import action_key
from game.core.actions import Action
from game.core.cards import Card
from game.core.hands import HandStake
from game.core.wording import sentence
from game.play.round import Phase, Round
from game.strategy.counting import DECK_SIZE, CountSystem, signed_count
from game.training.coach_prices import play_name
from game.training.count_drills import BetQuestion, DrillScore, PlayQuestion, TrueCountQuestion
from page.card_art import CARD_BACK, card_markup, small_card_markup
from page.dom import escape, node, on_submit, options
from page.shell import Panel, Shell

_CHOICE_DRILLS = {"pace": "running", "group": "running", "interval": "running", "unseen": "true"}
_PLAYS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
_NOTES = {
    "running": "Add up the cards as in step 1. Every so often, you are asked for the total.",
    "true": "The true count is the running count divided by the decks unseen.",
    "bets": "These are the bets of your plan, in step 3.",
    "indices": "The most valuable generated indices come first, and each right answer brings in "
    "the next.",
}
_ROUNDINGS = {
    "floor": "Floor it: go down to a whole number.",
    "truncate": "Truncate it: drop the fraction.",
    "round": "Round it, a half away from zero.",
}
_NO_INDICES = "This counter has no index that these rules let it play. Choose some below."
_FLAT_RAMP = "This counter bets the same at every count. Change that in your plan."
_NO_TRUE_COUNT = (
    "an unbalanced count has no true count. Its bets and indices go by the running count, "
    "so there is nothing to convert."
)


class CountDrillPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._drill = self.app.use(CountDrill)
        self._warnings = self.app.use(IndexWarnings)
        self._stage: object = None
        for name in _CHOICE_DRILLS:
            node(f"countdrill-{name}").html(options(CHOICES[name]))
        node("countdrill-kinds").html("".join(map(_kind_markup, CHOICES["drill"].items())))
        on_submit("countdrill-form", self._on_count)

    def _on_count(self) -> None:
        typed = node("countdrill-count").element.value
        self.app.run("countdrill-count", typed, errors="countdrill-error")

    def draw(self) -> None:
        if not self._drill.is_shown:
            return
        had_focus = document.activeElement.closest(
            ".countdrill-answers, #countdrill-felt, #countdrill-kinds"
        )
        self._draw_choices()
        self._draw_question()
        self._draw_results()
        self._move_focus(had_focus=bool(had_focus))

    def _draw_choices(self) -> None:
        drill = self._drill
        for name in CHOICES["drill"]:
            node(f"countdrill-{name}").flag("aria-pressed", name == drill.drill)
        for name, owner in _CHOICE_DRILLS.items():
            select = node(f"countdrill-{name}")
            select.value(getattr(drill.choices, name))
            select.element.parentElement.hidden = owner != drill.drill
        node("countdrill-options").show(drill.drill in _CHOICE_DRILLS.values())
        node("countdrill-note").text(_NOTES[drill.drill])
        question, system = drill.question, self.app.counting.counter.system
        asked = [question.index] if isinstance(question, PlayQuestion) else []
        losses = (loss for loss in self._warnings.losses if loss.index in asked)
        node("countdrill-warning").text(" ".join(loss_text(loss, system) for loss in losses))

    def _draw_question(self) -> None:
        drill, system = self._drill, self.app.counting.counter.system
        question, scene, plays = drill.question, "", []
        if isinstance(question, PlayQuestion):
            round_ = question.round
            hand = round_.hands[round_.active]
            scene = _figure(_hand_caption(hand.stake), _cards(hand.cards))
            scene += _figure("Dealer", _cards(round_.dealer))
            prompt = (
                f"{sentence(count_name(system))} <b>{signed_count(question.count)}</b>. Your play?"
            )
            plays = _play_markups(round_)
        elif isinstance(question, BetQuestion):
            name = sentence(count_name(system)) + (", with the aces" if system.aces else "")
            scene, prompt = (
                _figure(name, f"<b>{signed_count(question.count)}</b>"),
                "What do you bet?",
            )
            plays = [
                f'<button data-command="countdrill-bet" value="{place}">{sentence(wager)}</button>'
                for place, wager in enumerate(question.bets.choices())
            ]
        elif drill.drill == "bets":
            prompt = _FLAT_RAMP
        elif isinstance(question, TrueCountQuestion):
            unit = drill.choices.unseen
            unseen = question.unseen / (DECK_SIZE if unit == "decks" else 1)
            scene = _figure("Running count", f"<b>{signed_count(question.running)}</b>")
            scene += _figure(f"{sentence(unit)} unseen", f"<b>{unseen:g}</b>")
            prompt = _true_count_prompt(system)
        elif drill.drill == "running":
            scene, prompt = self._running_scene()
        elif drill.drill == "true":
            prompt = f"{system_title(system)}: {_NO_TRUE_COUNT}"
        else:
            waiting = escape(drill.waiting_text)
            prompt = _NO_INDICES if drill.base_chart else waiting
        node("countdrill-scene").html(scene)
        node("countdrill-prompt").html(prompt)
        node("countdrill-plays").children(plays)
        node("countdrill-plays").show(plays)
        node("countdrill-form").show(drill.wants_number)
        node("countdrill-go").show(drill.drill == "running" and not drill.asks_running)
        moving = "Pause the cards" if drill.wait_ms else "Next"
        waiting = "Go on" if drill.shoe.seen else "Start counting"
        node("countdrill-go").text(moving if drill.is_dealing else waiting)

    def _running_scene(self) -> tuple[str, str]:
        drill, back = self._drill, f"<figure><div>{CARD_BACK}</div></figure>"
        if drill.asks_running:
            return back, "What is the running count?"
        if not drill.showing:
            title = system_title(self.app.counting.counter.system)
            if drill.shoe.seen:
                return back, f"Same shoe. Count on from {signed_count(drill.start_count)}."
            start = start_text(self.app.counting.counter.system, self.app.table.rules)
            return back, f"{title}, a new shoe. Count from {start}."
        # The caption changes too, so two like cards in a row are seen to be two.
        caption = f"{len(drill.stretch)} of {drill.choices.interval}"
        return _figure(caption, _cards(drill.showing)), "" if drill.is_dealing else "Paused."

    def _draw_results(self) -> None:
        verdict, system, markup = self._drill.verdict, self.app.counting.counter.system, ""
        if verdict:
            markup = (
                f"<p><b>{'Right' if verdict.right else 'Wrong'}.</b> {escape(verdict.text)}</p>"
            )
            if verdict.cards:
                tagged = "".join(
                    f"<span>{small_card_markup(card)}{signed_count(system.tag(card))}</span>"
                    for card in verdict.cards
                )
                markup += f'<p class="countdrill-tags">{tagged}</p>'
        node("countdrill-verdict").html(markup)
        node("countdrill-verdict").attribute("data-right", verdict and str(verdict.right).lower())
        rows = []
        for name, score in self._drill.scores.items():
            figures = _score_texts(score, "a card" if name == "running" else "an answer")
            cells = "".join(f"<td>{figure}</td>" for figure in figures)
            rows.append(f'<tr><th scope="row">{CHOICES["drill"][name]}</th>{cells}</tr>')
        node("countdrill-record").show(any(score.asked for score in self._drill.scores.values()))
        node("countdrill-scores").html("".join(rows))

    def _move_focus(self, *, had_focus: bool) -> None:
        """To the box when a count is asked for, and back to the button after it."""
        drill = self._drill
        stage = drill.drill, drill.wants_number
        if stage != self._stage and (had_focus or drill.asks_running):
            node("countdrill-count").value("")
            running = "go" if drill.drill == "running" else "felt"
            target = node(f"countdrill-{'count' if drill.wants_number else running}")
            target.element.focus(preventScroll=True)
        elif had_focus and document.activeElement == document.body:
            node("countdrill-felt").element.focus(preventScroll=True)
        self._stage = stage


def _hand_caption(stake: HandStake) -> str:
    if stake.doubles:
        return "Your doubled hand"
    return "Your hand" if stake.paid else "Your split hand, on a free bet"


def _true_count_prompt(system: CountSystem) -> str:
    judged = "" if system.estimate == "exact" else f"Go by the nearest {system.estimate} deck. "
    return f"What is the true count? {judged}{_ROUNDINGS[system.rounding]}"


def _score_texts(score: DrillScore, unit: str) -> tuple[str, str, str]:
    """Accuracy, recent accuracy and speed."""
    if not score.asked:
        return "None yet", "", ""
    return (
        f"{score.right:,} of {score.asked:,} ({score.right / score.asked:.0%})",
        f"{score.recent.count('1')} of {len(score.recent)}",
        f"{score.ms / score.items / 1000:.1f} s {unit}",
    )


def _kind_markup(kind: tuple[str, str]) -> str:
    name, title = kind
    command = f'data-command="countdrill-drill" value="{name}"'
    return f'<button id="countdrill-{name}" {command}>{title}</button>'


def _cards(cards: Iterable[Card]) -> str:
    return "".join(map(card_markup, cards))


def _figure(caption: str, markup: str) -> str:
    return f"<figure><figcaption>{caption}</figcaption><div>{markup}</div></figure>"


def _play_markups(round_: Round) -> list[str]:
    markups = []
    for action in round_.legal if round_.phase is Phase.OFFER else _PLAYS:
        name, key = play_name(round_, action), action_key(action)
        markups.append(
            f'<button data-command="countdrill-play" value="{action}" aria-keyshortcuts="{key}"'
            f'{"" if action in round_.legal else " disabled"}><span class="unseen">Answer: </span>'
            f'<span class="capital">{name}</span><kbd aria-hidden="true">{key}</kbd></button>'
        )
    return markups
