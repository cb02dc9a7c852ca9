"""Under the felt: the hint, the bets or else the plays, and the way to watch."""

from js import document

from game.app.settings import SPEEDS
from game.app.table import table_texts
from game.app.table.shown_count import next_bet_text
from game.app.way_in import WayIn
from game.core.actions import Action
from game.core.money import currency_sign
from game.core.wording import listed
from game.play.round import Phase, Round
from page.dom import node, options
from page.shell import Panel, Shell

_PLAYS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
_ACCEPT = {
    Action.INSURE: "Insure",
    Action.EVEN_MONEY: "Take even money",
    Action.SURRENDER: "Give up half",
}


class Controls(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._way_in = self.app.use(WayIn)
        node("speed").html(options({name: speed.title for name, speed in SPEEDS.items()}))

    def draw(self) -> None:
        play, table, hint = self.app.play, self.app.table, self.app.hint
        round_ = None if play.is_betting else table.decision
        offer = round_ if round_ and round_.phase is Phase.OFFER else None
        hinted = hint.action if hint and round_ else None
        node("bets").show(play.is_betting)
        node("actions").show(not (play.is_betting or offer))
        node("offer").show(offer)
        self._draw_bets()
        self._draw_plays(hinted)
        if offer:
            _draw_offer(offer, hinted)
        self._draw_watching()
        node("why").text(hint.text if hint else self._idle_line())
        node("why").attribute("data-hint", bool(hint))
        node("way-in").show(self._way_in.is_shown)
        node("analyse").show(table.replay or round_)
        node("analyse").attribute("data-command", "calc-round" if table.replay else "calc-table")
        node("analyse").attribute("value", table.replay_number if table.replay else None)
        # Each loads only once its switch is on. Calls are recorded meanwhile.
        self.shell.late.follow_switch("trace", self.app.settings.trace)
        self.shell.late.follow_switch("coach", self.app.settings.coach)

    def _draw_bets(self) -> None:
        play, player = self.app.play, self.app.play.seat.player
        node("chips").show(not player)
        node("clear-bet").show(not player)
        node("speed").show(player)
        node("speed").value(self.app.settings.speed)
        node("bet-label").text(play.bet.label_for_player if player else play.bet.label)
        node("bet-sign").text(currency_sign())
        node("bet").value(play.bet.text)
        node("deal").enable(play.can_deal)
        node("shortage").show(shortage := play.shortage)
        if shortage:
            node("shortage-text").text(shortage.text)
            node("way-on").text(shortage.way_on)
            node("way-on").attribute("data-command", shortage.command)

    def _draw_plays(self, hinted: Action | None) -> None:
        legal = self.app.play.legal_actions
        for action in _PLAYS:
            node(action).enable(action in legal)
            node(action).attribute("data-hinted", action is hinted)
        round_, rules = self.app.table.decision, self.app.table.playing_rules
        hand = round_.hand_state() if round_ else None
        for action in (Action.DOUBLE, Action.SPLIT, Action.SURRENDER):
            note = table_texts.button_note(rules, hand, action) if hand and action in legal else ""
            node(f"{action}-note").text(note)
            node(action).attribute("aria-describedby", f"{action}-note" if note else None)
        node(Action.DOUBLE).show(rules.double_on != "none")
        node(Action.SPLIT).show(rules.max_hands > 1)
        node(Action.SURRENDER).show(rules.surrender != "none" or rules.double_rescue)

    def _draw_watching(self) -> None:
        play, seat, is_broke = self.app.play, self.app.play.seat, self.app.table.is_broke
        pressed = document.activeElement.id
        node("watch").enable(not (seat.running or is_broke))
        node("pause").enable(seat.running)
        node("step").enable(not is_broke)
        node("take-seat").enable(seat.player)
        # The two act as one toggle: the one that is disabled hands the focus to the other.
        if pressed == ("watch" if seat.running else "pause"):
            node("pause" if seat.running else "watch").element.focus(preventScroll=True)
        node("seat-name").text(play.seat_name)
        node("table").attribute("data-racing", play.is_racing)

    def _idle_line(self) -> str:
        play, table, has_hints = self.app.play, self.app.table, self.app.settings.hints
        if table.replay:
            actions = table.replay.view.actions
            return f"Played: {listed(actions, 'then')}" if actions else ""
        missing = self.app.missing_indices_text
        if missing and (play.seat.player or (table.decision and has_hints)):
            return missing
        if play.seat.player is play.watcher and not play.watcher.is_ready:
            return "The player is waiting for the best chart for this table…"
        if table.is_dealing or play.seat.running or play.shortage:
            return ""
        if table.decision:
            is_awaited = has_hints and not play.seat.player
            return "Your move. A hint is on its way…" if is_awaited else "Your move."
        if play.plays_indices and (has_hints or play.seat.player):
            return next_bet_text(table, self.app.counting.counter)
        return "" if play.has_side_bets else "Deal a hand, or watch the chart play."


def _draw_offer(offer: Round, hinted: Action | None) -> None:
    node("offer-text").text(table_texts.offer_text(offer))
    node("accept-text").text(_ACCEPT[offer.legal[0]])
    node("accept").attribute("value", offer.legal[0])
    for name, action in zip(("accept", "decline"), offer.legal, strict=True):
        node(name).attribute("data-hinted", action is hinted)
