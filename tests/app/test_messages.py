"""Whatever passes between the page and a worker arrives whole, for random values."""

import json
import random
from dataclasses import fields, replace
from functools import cached_property

import pytest

import upcard
from game.analysis.position import Position
from game.app import batch_messages
from game.app.edge import questions
from game.app.edge.questions import FrozenChart
from game.core.cards import STANDARD_PACK
from game.core.codec import dump, load
from game.players.comparison import Gap
from game.players.examples import EXAMPLES
from game.players.loading import load_player
from game.players.pairing import play_paired
from game.simulation.machine import play_batch
from game.simulation.own_system import OwnSystem
from game.simulation.plan import Batch, Plan
from game.strategy.chart import CELLS, UP_CARDS
from game.strategy.indices import Index, plays_for
from tests.support.generators import random_chart, random_rules, random_seats
from tests.support.setups import random_setup, random_system, random_table_setup
from upcard import Setup

seeded = pytest.mark.parametrize("seed", range(20))


def through_json(data):
    return json.loads(json.dumps(data))


def plain(value):
    """All that an object holds, for those that do not compare by value."""
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, str):
        return value
    names = getattr(value, "__slots__", None) or getattr(value, "__dict__", None)
    if not names:
        return value
    held = [n for n in names if not isinstance(getattr(type(value), n, None), cached_property)]
    return {name: plain(getattr(value, name)) for name in held}


def random_plan(rng):
    setups = [rng.choice((random_setup, random_table_setup))(rng) for _ in range(rng.randint(1, 4))]
    setups = [
        replace(each, name=rng.choice(("", "a\n“b”")), player=rng.choice((None, "Mine")))
        for each in setups
    ]
    own = OwnSystem("Mine")
    setups = [
        replace(each, betting=own) if rng.random() < 0.2 and not each.counter else each
        for each in setups
    ]
    # A chart for other players who are not there is not sent.
    setups = [each if "other" in each.seats else replace(each, others="basic") for each in setups]
    sessions = rng.choice((None, 7)) if all(each.bankroll for each in setups) else None
    return Plan(
        setups=tuple(setups),
        rounds=rng.randint(1, 500),
        sessions=sessions,
        seed=rng.getrandbits(53),
        block=rng.choice((100, 250_000)),
    )


@seeded
def test_a_plan_and_its_batch(seed):
    rng = random.Random(seed)
    plan, batch = random_plan(rng), Batch(*(rng.randint(1, 99) for _ in Batch._fields))
    request = batch_messages.write_request(batch_messages.write_plan(plan), batch)
    assert batch_messages.read_request(request) == (plan, batch)


def test_the_random_plans_vary_every_field_of_a_setup():
    setups = [each for seed in range(20) for each in random_plan(random.Random(seed)).setups]
    compared = [each.name for each in fields(Setup) if each.compare]
    first = setups[0]
    assert [
        name
        for name in compared
        if all(getattr(each, name) == getattr(first, name) for each in setups)
    ] == []


@seeded
def test_a_batchs_results(seed):
    plan = random_plan(random.Random(seed))
    stock = [
        replace(each, betting="flat", system=None) if each.system else each for each in plan.setups
    ]
    plan = replace(plan, setups=tuple(replace(each, player=None) for each in stock))
    pieces = play_batch(plan, next(plan.batches()))
    assert plain(batch_messages.read_pieces(batch_messages.write_pieces(pieces))) == plain(pieces)


def test_sums_too_large_for_javascript_arrive_exact():
    setup = Setup(rules={"max_bet": 10**9}, base_bet=10**8, betting="count")
    pieces = play_batch(Plan(setups=(setup,), rounds=1000, seed=1), Batch(0, 1, 1000))
    assert pieces[0].tally.squares > 2**53
    assert batch_messages.read_pieces(batch_messages.write_pieces(pieces)) == pieces


@pytest.mark.parametrize("example", ["composition", "counter"])
def test_the_gap_between_a_player_and_a_chart(example):
    rng, player = random.Random(example), load_player(EXAMPLES[example].source)
    setup = Setup(rules=random_rules(rng), chart=random_chart(rng), player=player.name)
    _, gap = play_paired(player, Plan(setups=(setup,), rounds=60, seed=1), Batch(0, 1, 60))
    assert gap.partings
    assert plain(load(Gap, through_json(dump(gap)))) == plain(gap)


def random_index(rng):
    cell = rng.choice(CELLS)
    flags = (rng.random() < 0.5 for _ in range(2))
    return Index(cell, rng.choice(plays_for(cell.hand)), rng.randint(-9, 9), *flags)


def random_position(rng):
    low = [card for card in STANDARD_PACK.cards if card.value < 7]
    return Position(
        rng.sample(low, rng.randint(2, 3)),
        rng.choice(STANDARD_PACK.cards),
        rng.sample(STANDARD_PACK.cards, rng.randint(0, 5)),
        rng.randint(1, 4),
        rng.choice((None, "insure", "surrender")),
        declined_surrender=rng.random() < 0.5,
    )


@seeded
@pytest.mark.parametrize("kind", questions.QUESTION_KINDS.values())
def test_a_question_to_the_analysis(kind, seed):
    rng = random.Random(seed)
    chart, up = random_chart(rng), rng.choice(UP_CARDS)
    values = {
        "rules": random_rules(rng),
        "chart": FrozenChart.of(chart),
        "up": up,
        "codes": chart.column(up),
        "position": random_position(rng),
        "system": random_system(rng),
        "play": rng.choice((rng.randint(-9, 9), random_index(rng))),
        "beside": tuple(random_index(rng) for _ in range(rng.randint(0, 2))),
        "seats": random_seats(rng),
        "steps": rng.randint(0, 10),
        "gone": tuple(rng.randint(0, 4) for _ in range(13)),
    }
    question = kind(**{each.name: values[each.name] for each in fields(kind)})
    (arrived,) = questions.read_questions(questions.write_questions([question]))
    assert (type(arrived), arrived) == (kind, question)


@pytest.mark.parametrize("seed", range(2))
def test_the_analysis_answers(seed):
    rng = random.Random(seed)
    rules, chart = random_rules(rng).change(decks=2), random_chart(rng)
    answers = {
        questions.ColumnQuestion: upcard.analyse(rules, chart).columns[rng.choice(UP_CARDS)],
        questions.HandQuestion: upcard.hand_values(rules, chart, "7 9", "A"),
        questions.BestChartQuestion: chart,
        questions.RemovalQuestion: upcard.removal_effects(rules, chart),
        questions.IndexSetQuestion: upcard.generate_indices(
            rules, "ko", chart, seats=random_seats(rng)
        ),
    }
    for question, answer in answers.items():
        kind = question.answer_kind()
        assert plain(load(kind, through_json(dump(answer, kind)))) == plain(answer)
