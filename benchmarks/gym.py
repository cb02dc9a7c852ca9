"""The Gymnasium environment beside Gymnasium's own, in episodes a second of CPU time."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import gymnasium

OURS = "upcard.gym:Upcard/Blackjack-v0"
REPEATS = 5
EPISODES = 5000
STANDS_ON = 17


def run() -> None:
    counting: dict[str, Any] = {"rules": "vegas", "count": "hi-lo"}
    cases: dict[str, tuple[Callable[[], int], int | None]] = {
        "Blackjack-v1": (partial(_single, gymnasium.make("Blackjack-v1")), None),
        "single, textbook": (partial(_single, gymnasium.make(OURS)), 2),
        "single, vegas with Hi-Lo": (partial(_single, gymnasium.make(OURS, **counting)), None),
        "64 tables, textbook": (partial(_vector, gymnasium.make_vec(OURS, 64), 500), None),
        "1,024 tables, textbook": (partial(_vector, gymnasium.make_vec(OURS, 1024), 1000), 100),
        "4,096 tables, textbook": (partial(_vector, gymnasium.make_vec(OURS, 4096), 500), 100),
        "4,096 tables, vegas with Hi-Lo": (
            partial(_vector, gymnasium.make_vec(OURS, 4096, **counting), 500),
            None,
        ),
    }
    # In turns, so that a slow spell of the machine falls on all alike.
    turns = [[_rate(play) for play, _ in cases.values()] for _ in range(REPEATS)]
    for at, (name, (_, target)) in enumerate(cases.items()):
        rate = statistics.median(turn[at] for turn in turns)
        ratio = statistics.median(turn[at] / turn[0] for turn in turns)
        goal = f" (target: at least {target})" if target else ""
        print(f"  {name}: {rate:,.0f} episodes a second, {ratio:.2f} of Blackjack-v1's{goal}")


def _rate(play: Callable[[], int]) -> float:
    start = time.process_time()
    return play() / (time.process_time() - start)


def _single(env: gymnasium.Env[Any, Any]) -> int:
    env.reset(seed=1)
    for _ in range(EPISODES):
        (observation, _), ended = env.reset(), False
        while not ended:
            observation, _, ended, _, _ = env.step(int(observation[0] < STANDS_ON))
    return EPISODES


def _vector(envs: gymnasium.vector.VectorEnv[Any, Any, Any], steps: int) -> int:
    (observations, _), episodes = envs.reset(seed=1), 0
    for _ in range(steps):
        observations, _, ended, _, _ = envs.step(observations[0] < STANDS_ON)
        episodes += int(ended.sum())
    return episodes
