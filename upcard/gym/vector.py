"""Many tables at once, in compiled code. They play as the single form does, with other cards."""

from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from game.core.errors import InputError, check_whole
from game.core.payouts import TENTHS, insurance_cost, insurance_net
from game.core.shoe import SEED_BITS
from game.simulation.count_tables import count_tables
from game.simulation.kernels.counts import places
from game.simulation.kernels.generator import seed_stream
from game.simulation.kernels.shoe import fresh, tags
from game.simulation.tables import CARDS, COUNT_RANGE, by_rank, rank_in_loop
from game.wasm.kernel import Kernel, load
from upcard.gym import kernel
from upcard.gym.encoding import MASKS, PLAY, Game, read_game, unknown_action
from upcard.gym.tables import tables_of

Array = NDArray[Any]
Observations = tuple[Array, ...]
Info = dict[str, Any]
_MOST_ENVS = 2**20
_ROWS = len(kernel.report) // kernel.MAX_TABLES
_VALUES = np.array(by_rank([card.value for card in CARDS]), np.int64)
_MAY_SPLIT = 3
"""Its place in what `describe` gives."""


class VectorBlackjack(VectorEnv[Observations, Array, Array]):
    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **choices: Any) -> None:
        check_whole("num_envs", num_envs, 1, _MOST_ENVS)
        if render_mode is not None:
            raise InputError('The fast form does not render. Add vectorization_mode="sync".')
        game = read_game(**choices)
        self.rules, self.num_envs = game.rules, num_envs
        self.single_action_space = actions = game.action_space()
        self.single_observation_space = game.observation_space()
        self.action_space = batch_space(actions, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._is_drop_in, self._is_counting = game.is_drop_in, bool(game.system)
        self._actions = int(actions.n)
        self._descriptions = tables_of(game.rules).descriptions
        self._legal: Array | None = None
        starts = range(0, num_envs, kernel.MAX_TABLES)
        self.kernels = [(_load(game), min(num_envs - at, kernel.MAX_TABLES)) for at in starts]
        """Each with its number of tables."""

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        if options:
            raise InputError('The fast form takes no options. Add vectorization_mode="sync".')
        super().reset(seed=seed)
        for machine, count in self.kernels:
            if seed is not None or self._legal is None:
                machine.call(seed_stream, int(self.np_random.integers(1 << SEED_BITS)), 0)
                machine.call(kernel.change_shoes, count)
            machine.call(kernel.deal_all, count)
        observations, *_, info = self._report()
        return observations, info

    def step(self, actions: Array) -> tuple[Observations, Array, Array, Array, Info]:
        self._check_dealt()
        chosen = self._checked(np.asarray(actions))
        for at, (machine, count) in enumerate(self.kernels):
            machine.write(kernel.chosen, chosen[at * kernel.MAX_TABLES :][:count].tobytes())
            machine.call(kernel.step_all, count)
        return self._report()

    def action_masks(self) -> NDArray[np.bool_]:
        return MASKS.take(self._check_dealt(), axis=0)[:, : self._actions].astype(bool)

    def _check_dealt(self) -> Array:
        if self._legal is None:
            raise ResetNeeded("No round has been dealt. Call reset() to deal one.")
        return self._legal

    def _checked(self, actions: Array) -> Array:
        if actions.shape != (self.num_envs,):
            raise InputError(
                f"Give {self.num_envs} actions in a row, not an array of shape {actions.shape}."
            )
        if actions.dtype.kind not in "biu":
            raise unknown_action(actions.tolist()[0], self._actions)
        for extreme in (int(actions.min()), int(actions.max())):
            if not 0 <= extreme < self._actions:
                raise unknown_action(extreme, self._actions)
        return actions.astype(np.int8)

    def _report(self) -> tuple[Observations, Array, Array, Array, Info]:
        reports = [
            np.frombuffer(machine.read(kernel.report, 0, _ROWS * count), np.int32).reshape(
                _ROWS, -1
            )
            for machine, count in self.kernels
        ]
        hand, up, question, count, legal, tenths, ended = np.concatenate(reports, axis=1)
        self._legal, info = legal, {}
        if self._is_drop_in:
            points, *rest = self._descriptions[:2].take(hand, axis=1)
        else:
            described: Array = self._descriptions.take(hand, axis=1)
            described[_MAY_SPLIT] &= question == PLAY
            points, *rest = described
            rest.append(question.astype(np.int64))
            if self._is_counting:
                rest.append(count.astype(np.int64) + COUNT_RANGE.start)
            info["action_mask"] = MASKS.take(legal, axis=0)
            info["_action_mask"] = np.ones(self.num_envs, bool)
        observations = (points, _VALUES.take(up), *rest)
        return observations, tenths / TENTHS, ended != 0, np.zeros(self.num_envs, bool), info


def _load(game: Game) -> Kernel:
    rules = game.rules
    machine = load([seed_stream, kernel.change_shoes, kernel.deal_all, kernel.step_all])
    for target, entries in tables_of(rules).arrays:
        machine.write(target, entries)
    stock = rules.pack.cards if rules.is_infinite else rules.shoe_cards
    machine.write(fresh, [rank_in_loop(card, rules) for card in stock])
    cost = insurance_cost(TENTHS)
    settings = {
        kernel.SIZE: len(stock),
        kernel.IS_INFINITE: rules.is_infinite,
        kernel.INSURANCE_LOST: insurance_net(cost, dealer_blackjack=False),
        kernel.INSURANCE_WON: insurance_net(cost, dealer_blackjack=True),
    }
    if game.system:
        counting = count_tables(game.system, rules, stock)
        machine.write(places, counting.places)
        machine.write(tags, counting.tags)
        settings[kernel.IS_COUNTING] = True
        settings[kernel.START_COUNT] = counting.start
        settings[kernel.SHUFFLE_AFTER] = rules.shuffle_after
    for at, value in settings.items():
        machine.write(kernel.settings, [value], at)
    return machine
