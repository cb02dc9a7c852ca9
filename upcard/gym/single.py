"""One table, on the round engine. An episode is a round, and its reward comes at the end."""

from abc import ABC, abstractmethod
from operator import index
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from game.core.actions import Action
from game.core.cards import Card, as_cards, format_cards
from game.core.errors import one_of
from game.core.money import CENTS
from game.core.shoe import SEED_BITS
from game.play.round import Phase, Round
from game.play.session import Session
from game.simulation.tables import COUNT_RANGE
from upcard.gym.encoding import (
    ACTIONS,
    MASKS,
    OVER,
    PLAY,
    Game,
    describe,
    legal_bits,
    read_game,
    unknown_action,
)
from upcard.gym.hit_or_stand import HitOrStandRound

Observation = tuple[int, ...]
Info = dict[str, Any]
_BANKROLL = 10**18
_DRAWN_AHEAD = 2048
_MOST_IN_A_ROUND = 64


def make(*, render_mode: str | None = None, **choices: Any) -> "Blackjack":
    game = read_game(**choices)
    return (DropInBlackjack if game.is_drop_in else FullBlackjack)(game, render_mode)


class Blackjack(gymnasium.Env[Observation, Any], ABC):
    metadata = {"render_modes": ["ansi", "human"], "render_fps": 4}  # noqa: RUF012
    round: Round

    def __init__(self, game: Game, render_mode: str | None) -> None:
        if render_mode is not None:
            render_mode = one_of("render mode", render_mode, self.metadata["render_modes"])
        self.rules, self.render_mode = game.rules, render_mode
        self.action_space = actions = game.action_space()
        self.observation_space = game.observation_space()
        self._actions = int(actions.n)
        self._ante = game.rules.min_bet * CENTS
        self._pack = np.fromiter(game.rules.pack.cards, object)
        self._is_open = False
        self._change_shoe()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """The option "cards" gives the round's first cards, in the order dealt."""
        stack = self._stack(options) if options else []
        if seed is not None:
            super().reset(seed=seed)
            self._change_shoe()
        self._deal(stack)
        self._is_open = True
        if self.render_mode == "human":
            self.render()
        return self._observe()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if not self._is_open:
            raise ResetNeeded("No round is in play. Call reset() to deal one.")
        try:
            number = index(action)
        except TypeError:
            number = -1
        if not 0 <= number < self._actions:
            raise unknown_action(action, self._actions)
        self._act(ACTIONS[number])
        self._is_open = is_open = bool(self.round.legal)
        if self.render_mode == "human":
            self.render()
        observation, info = self._observe()
        return observation, self.round.net / self._ante, not is_open, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        return np.array(MASKS[legal_bits(self._dealt().legal), : self._actions], dtype=bool)

    def render(self) -> Any:
        round_ = self._dealt()
        hands = " | ".join(format_cards(hand.cards) for hand in round_.hands)
        state = ", ".join(round_.legal) or f"reward {round_.net / self._ante:+g}"
        text = f"{hands} against {format_cards(round_.dealer)}: {state}"
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def _dealt(self) -> Round:
        if not hasattr(self, "round"):
            raise ResetNeeded("No round has been dealt. Call reset() to deal one.")
        return self.round

    def _stack(self, options: Info) -> list[Card]:
        for name in options:
            one_of("option", name, ["cards"])
        cards = as_cards(options["cards"])
        self.rules.pack.check(cards)
        return cards

    @abstractmethod
    def _change_shoe(self) -> None: ...

    @abstractmethod
    def _deal(self, stack: list[Card]) -> None: ...

    @abstractmethod
    def _act(self, action: Action) -> None: ...

    @abstractmethod
    def _observe(self) -> tuple[Observation, Info]: ...


class DropInBlackjack(Blackjack):
    """The textbook game, exactly as `Blackjack-v1` presents it."""

    round: HitOrStandRound

    def _change_shoe(self) -> None:
        self._ahead: list[Card] = []

    def _deal(self, stack: list[Card]) -> None:
        if len(self._ahead) < _MOST_IN_A_ROUND:
            self._ahead = self.np_random.choice(self._pack, _DRAWN_AHEAD).tolist()
        self._pile = self._ahead
        if stack:
            self._pile = [*(self._ahead.pop() for _ in range(_MOST_IN_A_ROUND)), *reversed(stack)]
        self.round = HitOrStandRound(self.rules, self._ante, _BANKROLL)
        self.round.deal_from(self._pile)
        self._up = self.round.up_card.value

    def _act(self, action: Action) -> None:
        self.round.take(action)
        self.round.deal_from(self._pile)

    def _observe(self) -> tuple[Observation, Info]:
        points, soft = self.round.facts.state.total
        return (points, self._up, 1 if soft else 0), {}


class FullBlackjack(Blackjack):
    """Any other game, with every legal action."""

    def __init__(self, game: Game, render_mode: str | None) -> None:
        super().__init__(game, render_mode)
        self._system = game.system

    def _change_shoe(self) -> None:
        shoe = self.rules.new_shoe(seed=int(self.np_random.integers(1 << SEED_BITS)))
        self._session = Session(rules=self.rules, shoe=shoe, bankroll=_BANKROLL)

    def _deal(self, stack: list[Card]) -> None:
        session = self._session
        if not self._system:
            session.seen.clear()
        if not (self._system or self.rules.is_infinite):
            # With no count to follow, a fresh shoe makes the mean reward the exact edge.
            cards = self.np_random.permutation(self._pack.repeat(self.rules.finite_decks))
            session.shoe = self.rules.new_shoe(seed=0, cards=cards.tolist(), shuffle_due=False)
        session.round, session.shoe.stack = None, stack
        session.start(self._ante)
        assert session.round
        self.round = session.round

    def _act(self, action: Action) -> None:
        if legal := self.round.legal:
            refusal = Action.DECLINE if Action.DECLINE in legal else Action.STAND
            self._session.act(action if action in legal else refusal)

    def _observe(self) -> tuple[Observation, Info]:
        round_, legal = self.round, self.round.legal
        question = PLAY if legal else OVER
        if round_.phase is Phase.OFFER:
            question = ACTIONS.index(legal[0])
        points, *rest = describe(round_.hand_state(), legal)
        observation = (points, round_.up_card.value, *rest, question, *self._count())
        return observation, {"action_mask": MASKS[legal_bits(legal)].copy()}

    def _count(self) -> tuple[int, ...]:
        if not self._system:
            return ()
        seen, rules = self._session.seen, self.rules
        running = self._system.running(seen, rules)
        count = self._system.playing_count(running, rules.shoe_size - len(seen))
        return (min(max(count, COUNT_RANGE[0]), COUNT_RANGE[-1]),)
