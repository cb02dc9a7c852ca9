"""Every game, in the single form and the vector form."""

import itertools
import random
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import upcard
from game.core.actions import Action
from game.core.cards import MAX_CARDS
from game.core.errors import InputError
from game.core.rules import rules_preset
from game.simulation.tables import CARDS
from game.strategy.chart import Cell
from game.strategy.lookup import code_action
from tests.support.generators import random_rules
from upcard.gym import kernel
from upcard.gym.encoding import ACTIONS, OVER, PLAY

ID = "upcard.gym:Upcard/Blackjack-v0"
DEEP = {"decks": 1, "shuffle_after": 51}
GAMES = {
    "textbook": {},
    "book": {"rules": "book"},
    "infinite": {"rules": {"preset": "vegas", "decks": "infinite", "surrender": "late_ten"}},
    "running out": {"rules": {"preset": "vegas", "surrender": "early", **DEEP}, "count": "hi-lo"},
    "no peek": {
        "rules": {"peek": "none", "original_bets_only": True, "charlie": 5, "decks": 2},
        "count": "red-7",
    },
    "spanish": {"rules": {"preset": "spanish-21", "max_doubles": 2}, "count": "halves"},
    "free bet": {"rules": "free-bet"},
}


@pytest.mark.parametrize("name", ["textbook", "book", "spanish"])
def test_gymnasiums_checker_has_nothing_to_say(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(ID, **GAMES[name]))


def cards_of_round(envs, table):
    machine, _ = envs.kernels[0]
    fields = machine.read(kernel.tables, table * kernel.FIELDS, kernel.FIELDS)
    start, end = fields[kernel.ROUND_START], fields[kernel.DEALT]
    shoe = [rank for rank in machine.read(kernel.shoes, table * MAX_CARDS, MAX_CARDS) if rank]
    ranks = shoe[start:end] if start < end else shoe[start:] + shoe[:end]
    return [CARDS[rank - 1] for rank in ranks]


def any_action(mask, rng):
    """Splits are favoured, and some actions are illegal."""
    if len(mask) > 3 and mask[3] and rng.random() < 0.8:
        return 3
    return rng.choice(np.flatnonzero(mask).tolist() if rng.random() < 0.8 else range(len(mask)))


def compare_forms(choices, steps, seed=1):
    """Each round of the vector form is played again in the single form. Gives the actions taken."""
    rng, tables, taken = random.Random(seed), range(3), set()
    envs = gymnasium.make_vec(ID, len(tables), **choices)
    singles, rounds = [gymnasium.make(ID, **choices) for _ in tables], [[] for _ in tables]
    (observations, info), actions = envs.reset(seed=seed), [None] * len(tables)
    rewards = ended = np.zeros(len(tables))
    for _ in range(steps):
        masks = envs.action_masks()
        assert np.array_equal(info.get("action_mask", masks), masks)
        for at, single in enumerate(singles):
            seen = tuple(int(field[at]) for field in observations)
            rounds[at].append((actions[at], seen, rewards[at], ended[at], masks[at].tolist()))
            if ended[at]:
                cards = cards_of_round(envs, at)
                replay(single, cards, rounds[at])
                taken.update(single.round.record().actions)
                rounds[at] = []
        actions = [any_action(mask, rng) for mask in masks]
        observations, rewards, ended, _, info = envs.step(actions)
    assert observations in envs.observation_space
    return taken


def replay(single, cards, steps):
    for number, (action, *expected) in enumerate(steps):
        if number:
            observation, reward, ended, _, _ = single.step(action)
        else:
            (observation, _), reward, ended = single.reset(options={"cards": cards}), 0, False
        assert [observation, reward, ended, single.action_masks().tolist()] == expected, cards
    assert observation in single.observation_space
    assert list(single.round.record().cards) == cards


@pytest.mark.parametrize("name", GAMES)
def test_the_two_forms_agree_card_for_card(name):
    taken = compare_forms(GAMES[name], 500)
    wanted = {"hit", "stand"} | ({"double", "split", "insure"} if GAMES[name] else set())
    assert wanted <= taken


@pytest.mark.parametrize("seed", range(3))
def test_the_two_forms_agree_under_random_rules(seed):
    assert compare_forms({"rules": random_rules(random.Random(seed)), "count": "zen"}, 200, seed)


def chart_action(chart, rules, observation, mask):
    """From the observation and its mask alone."""
    total, up, soft, cards, may_split, _, free, doubles, question = observation
    if question not in {PLAY, ACTIONS.index(Action.SURRENDER)}:
        return 0
    row = f"{'doubled ' if doubles else 'free ' * free}{'soft' if soft else 'hard'} {total}"
    pair = [f"pair {'A' if soft else total // 2}"] * may_split
    legal = list(itertools.compress(ACTIONS, mask))
    codes = (chart[Cell(each, "A" if up == 1 else str(up))] for each in [*pair, row])
    return ACTIONS.index(next(filter(None, (code_action(c, rules, legal, cards) for c in codes))))


@pytest.mark.parametrize("preset", ["single-deck-6-5", "spanish-21", "free-bet"])
def test_the_best_chart_earns_its_exact_edge(preset):
    rules = rules_preset(preset)
    chart, envs = upcard.best_chart(rules), gymnasium.make_vec(ID, 20_000, rules=rules)
    sizes = [space.n for space in envs.single_observation_space]
    policy = np.full(np.prod(sizes), -1, np.int8)
    (observations, info), played = envs.reset(seed=1), np.zeros(envs.num_envs)
    # As many rounds from each table, since stopping at a set time would favour short ones.
    rounds, total, squares = 60, 0, 0
    while played.min() < rounds:
        keys = np.ravel_multi_index(observations, sizes)
        for at in np.flatnonzero(policy[keys] < 0):
            if policy[keys[at]] < 0:
                seen = [field[at] for field in observations]
                policy[keys[at]] = chart_action(chart, rules, seen, info["action_mask"][at])
        observations, rewards, ended, _, info = envs.step(policy[keys])
        counted = rewards[played < rounds]
        total, squares, played = total + counted.sum(), squares + (counted**2).sum(), played + ended
    episodes = rounds * envs.num_envs
    error = squares**0.5 / episodes
    assert total / episodes == pytest.approx(upcard.expected_value(rules, chart), abs=3 * error)


@pytest.mark.parametrize(("cards", "reward"), [("A 9 K 7", 1.5), ("6 K 5 A", -1)])
def test_a_round_with_no_decision_takes_one_step(cards, reward):
    env = gymnasium.make(ID, rules="vegas")
    observation, info = env.reset(options={"cards": cards})
    assert observation[-1] == OVER
    assert info["action_mask"].tolist() == [1, 0, 0, 0, 0, 0, 0]
    assert env.step(2)[:3] == (observation, reward, True)


def test_an_illegal_action_declines_or_stands():
    env = gymnasium.make(ID, rules="vegas")
    assert env.reset(options={"cards": "10 A 9 7"})[0] == (19, 1, 0, 2, 0, 1, 0, 0, 5)
    assert env.step(1)[:3] == ((19, 1, 0, 2, 0, 1, 0, 0, PLAY), 0, False)
    assert env.step(3)[1:3] == (1, True)


def test_the_count_lasts_and_leaves_out_the_hole_card():
    env = gymnasium.make(ID, rules={"preset": "vegas", "decks": 1}, count="hi-lo")
    assert env.reset(seed=1, options={"cards": "2 6 3 5 6"})[0][-1] == 3
    assert env.step(0)[0][-1] == 5
    assert env.reset(options={"cards": "7 8 9 K"})[0][-1] == 5
    assert env.reset(seed=1, options={"cards": "7 8 9 K"})[0][-1] == 0


@pytest.mark.parametrize("name", ["textbook", "book", "running out"])
def test_a_seed_repeats(name):
    env, envs = gymnasium.make(ID, **GAMES[name]), gymnasium.make_vec(ID, 2, **GAMES[name])
    for each in (env, envs):
        runs = [
            repr([each.reset(seed=seed), *(each.reset() for _ in range(20))]) for seed in (1, 1, 2)
        ]
        assert runs[0] == runs[1] != runs[2]


@pytest.mark.parametrize("actions", [[0], [0, 7], [-1, 0], [0.0, 1.0], [[0, 1]]])
def test_the_vector_form_refuses_unknown_actions(actions):
    envs = gymnasium.make_vec(ID, 2, rules="book")
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset()
    with pytest.raises(InputError, match="action"):
        envs.step(actions)
