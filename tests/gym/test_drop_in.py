"""At `textbook`, against Gymnasium's own `Blackjack-v1`."""

import random
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.toy_text import blackjack

from game.core.errors import InputError
from tools import ROOT

ID = "upcard.gym:Upcard/Blackjack-v0"
POLICIES = {
    "stand": lambda total, up, soft: 0,
    "hit until bust": lambda total, up, soft: 1,
    "the dealer's": lambda total, up, soft: int(total < 17),
    "hit a soft 21": lambda total, up, soft: int(soft or total < (17 if up > 6 else 13)),
}


def episode(env, policy, **reset):
    steps = [env.reset(**reset)]
    while len(steps) == 1 or not steps[-1][2]:
        steps.append(env.step(policy(*steps[-1][0])))
    return steps


@pytest.mark.parametrize("name", POLICIES)
def test_the_same_cards_give_the_same_episode(name, monkeypatch):
    ours, theirs, rng = gymnasium.make(ID), gymnasium.make("Blackjack-v1"), random.Random(1)
    assert (ours.action_space, ours.observation_space) == (
        theirs.action_space,
        theirs.observation_space,
    )
    pile, naturals = [], set()
    monkeypatch.setattr(blackjack, "draw_card", lambda _: pile.pop(0))
    for _ in range(400):
        # Extra aces, for naturals on both sides.
        cards = rng.choices([*blackjack.deck, 1, 1, 1], k=24)
        first, up, second, hole, *rest = cards
        pile[:] = [up, hole, first, second, *rest]
        naturals.add((blackjack.is_natural([first, second]), blackjack.is_natural([up, hole])))
        played = episode(ours, POLICIES[name], options={"cards": cards})
        # As text, so that the types must match too.
        assert repr(played) == repr(episode(theirs, POLICIES[name]))
    assert len(naturals) == 4


def test_stacked_cards_last_one_round():
    env = gymnasium.make(ID)
    assert env.reset(seed=1, options={"cards": [2] * 40})[0] == (4, 2, 0)
    assert env.reset()[0] != (4, 2, 0)


def test_it_renders_without_showing_the_hole_card(capsys):
    env = gymnasium.make(ID, render_mode="human", sab=True, natural=False)
    episode(env, POLICIES["stand"], options={"cards": "10s 9h Kc 8d"})
    lines = ["10s Kc against 9h: hit, stand", "10s Kc against 9h 8d: reward +1"]
    assert capsys.readouterr().out.splitlines() == lines


@pytest.mark.parametrize("action", [2, -1, 0.5, "hit", None, np.array([0, 1])])
def test_an_unknown_action_is_refused_and_the_round_goes_on(action):
    env = gymnasium.make(ID)
    env.reset(options={"cards": "10 9 K 8"})
    with pytest.raises(InputError, match="from 0 to 1"):
        env.step(action)
    assert env.step(np.int64(0))[1:3] == (1.0, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"sab": False}, "sab=True"),
        ({"count": "hi-lo"}, "nothing to shuffle or count"),
        ({"rules": "vgas"}, "vgas"),
    ],
)
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_bad_choices_name_their_cause(make, choices, cause):
    with pytest.raises(InputError, match=cause):
        make(ID, **choices)


def test_without_the_extra_only_the_environment_is_missing():
    code = "import sys; sys.modules['gymnasium'] = None; import upcard; print(1); import upcard.gym"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert done.stdout == "1\n"
    assert 'pip install ".[gym]"' in done.stderr
