"""Every argument of every public function, method and setter refuses what it cannot use."""

import inspect
from copy import copy
from functools import cache, partial
from math import inf, nan

import pytest

import upcard as up
from game.book.mirror import CALLBACKS
from upcard import InputError

CSV = up.write_chart_csv("basic")
CELL = ("hard 16", "10")
JUNK = (None, True, -7, 2.5, nan, 10**5000, "nonsense", b"H", [None], {"a": 1}, object())
"""Each is a wrong argument anywhere, except where an `Also` lists it."""
ANY_TEXT, ANY_WHOLE, ANY_NUMBER = ("nonsense",), (-7, 10**5000), (-7, 2.5, 10**5000)
SEEDS = (None, True, *ANY_NUMBER, nan, "nonsense", b"H")
"""Whatever `random.Random` takes."""


class Also:
    """A good argument, and the junk that is good in its place too."""

    def __init__(self, value, *fine):
        self.value, self.fine = value, fine


@cache
def results():
    return up.simulate(up.Setup(bankroll=50), up.Setup(bankroll=90), rounds=9, sessions=9, seed=1)


@cache
def analysis():
    return up.analyse("double-deck", "basic")


@cache
def removal():
    return up.removal_effects("double-deck", "basic", shoe="10 " * 20 + "6 " * 4)


def dealt(cards):
    round_ = up.Round("vegas", 500, 5000)
    for card in cards.split():
        round_.deal(card)
    return round_


def session(cards="10 9 6 10 10", *, actions=None):
    made = up.Session(rules="book", shoe=up.Shoe.stacked(cards).state, bankroll=5000)
    if actions is not None:
        made.start(500)
        for action in actions:
            made.act(action)
    return made


def basic():
    return up.chart_preset("basic")


def table():
    made = up.BlackjackTable()
    made.upCard = "9"
    return made


def player():
    return up.CountingPlayer(table())


def bet():
    return up.Bet(10, up.Ante)


def hand():
    made = up.Hand("8 8")
    made.setBet(bet())
    return made


def game():
    return up.BlackjackGame(up.Shoe(), PLAYER.table)


def simulator():
    return up.Simulator(game(), PLAYER)


def seat():
    return up.Seat(player())


def call(make, method):
    return lambda **arguments: getattr(make(), method)(*arguments.values())


def setter(make, name):
    return lambda value: setattr(make(), name, value)


PLAYER = player()
TABLE = {"rules": "double-deck", "chart": "basic"}
SHOE = {"shoe": Also("10 " * 20 + "6 " * 4, None), "seen": Also(None, None)}
STAKE = {"doubles": 0, "free": False}
SEEN = {"seen": Also("5 5 K", None)}
TERMS = {
    "bankroll": 900,
    "bet": 5,
    "spread": Also(4, 2.5),
    "chip": Also(5, None),
    "risk": Also(0.05, None),
    "kelly": Also(None, None),
    "rounds_per_hour": Also(60, None),
    "sit_out": Also(False, True),
    "move_minutes": Also(5, 2.5),
    "trip_hours": Also(8, 2.5),
    "overrides": [(2, 15)],
}
SWITCH = {"value": Also(False, True)}
TRACE = {"trace": Also(up.Trace(), None)}
DOLLARS = Also(50, None)
FUNCTIONS = {
    up.analyse: TABLE | SHOE,
    up.grade: {"rules": "textbook", "policy": "basic"},
    up.state_values: {"rules": "textbook", "policy": "basic"},
    up.expected_value: TABLE | SHOE,
    up.best_chart: {"rules": "double-deck"} | SHOE,
    up.perfect_play: {"rules": "double-deck"} | SHOE,
    up.exceptions: TABLE | SHOE,
    up.removal_effects: TABLE | SHOE,
    up.hand_values: TABLE | {"cards": "10 6", "up": "10"} | SHOE | STAKE,
    up.position_values: TABLE | {"position": up.Position("10 6", "10")} | SHOE,
    up.side_bet_odds: {"rules": "vegas", "name": "21+3", "pays": Also({"flush": 5}, None)} | SEEN,
    up.SideBet: {"name": "21+3", "stake": 500, "pays": Also({"flush": 5}, None)},
    up.read_pay_tables: {"text": "21+3,flush,5"},
    up.dealer_chances: {"rules": "vegas", "up": "6"} | SEEN,
    up.Position: {
        "cards": "9 6",
        "up": "A",
        "doubles": 0,
        "free": Also(False, True),
        "others": "2",
        "hands": 1,
        "offer": Also("insure", None),
        "declined_surrender": Also(False, True),
    },
    up.Position.of_round: {"round_": dealt("10 9 6 10")},
    up.as_rules: {"rules": "vegas"},
    up.as_chart: {"chart": "best", "rules": "double-deck"},
    up.as_counter: {"counter": "ko", "decks": 2},
    up.counter_for: {"rules": "vegas", "counter": "ko", "chart": "basic", "seats": "you"},
    up.generate_indices: {
        "rules": up.Rules(max_hands=1),
        "counter": "ko",
        "chart": "basic",
        "seats": "you",
        "progress": Also(None, None),
    },
    up.losing_indices: {"rules": "double-deck", "counter": "ko"},
    up.rules_preset: {"name": "vegas"},
    up.decks_cut: {"rules": up.Rules()},
    up.with_decks_cut: {"rules": up.Rules(), "decks": Also(1.5, 2.5)},
    up.chart_preset: {"name": "basic"},
    up.Rules: {
        key: Also(value, *[True] * isinstance(value, bool), *[None] * (value is None))
        for key, value in up.Rules().to_dict().items()
    },
    up.Rules.from_dict: {"data": {"decks": 2}},
    up.Chart: {
        "codes": dict(basic().items()),
        "insurance": Also(False, True),
        "even_money": Also(False, True),
    },
    up.betting_system: {"name": "flat", "state": Also([1], None)},
    up.stock_counter: {"name": "ko", "decks": 2},
    up.CountSystem: {
        "tags": [1] * 10,
        "rounding": "round",
        "red_sevens": Also(False, True),
        "estimate": "half",
        "aces": Also(1, -7, 2.5),
    },
    up.Ramp: {"lowest": Also(1, 2.5), "steps": [(1, 2)], "hands": []},
    up.Index: {
        "cell": CELL,
        "play": "stand",
        "count": Also(0, -7),
        "below": Also(False, True),
        "stock": Also(False, True),
    },
    up.Counter: {
        "system": "ko",
        "ramp": up.Ramp(),
        "indices": [],
        "insurance": Also(3, None, -7),
        "leave_below": Also(-30, None, -7),
        "generated": "all",
    },
    up.Setup: TABLE
    | {"name": Also("", *ANY_TEXT), "betting": "flat", "counter": Also("ko", None)}
    | dict.fromkeys(["base_bet", "bankroll", "stop_win", "stop_loss"], DOLLARS)
    | {"chart": Also("basic", None), "system": Also(None, None)}
    | {"player": Also(None, None, *ANY_TEXT), "seats": "other you", "others": "mimic"},
    partial(up.simulate, up.Setup(bankroll=50)): {
        "rounds": 5,
        "sessions": Also(2, None),
        "seed": Also(1, None),
        "jobs": 1,
        "progress": Also(repr, None),
    },
    up.read_rules_json: {"text": "{}"},
    up.read_counter_json: {"text": "{}", "decks": 2},
    up.read_chart_csv: {"text": CSV},
    up.write_chart_csv: {"chart": "basic"},
    up.read_chart: {"files": [up.ChartFile("", CSV.encode())], "answers": Also(up.Answers(), None)},
    up.Answers: {
        "codes": {"X": "H"},
        "row_order": Also("", *ANY_TEXT),
        "sheets": Also(["Chart"], *ANY_TEXT),
        "fill": Also("basic", ""),
    },
    up.write_results_csv: {"results": results},
    up.write_results_json: {"results": results},
    up.chart_as_python: {"chart": "basic", "name": Also("", *ANY_TEXT)},
    up.load_player: {"source": up.chart_as_python("basic"), "filename": Also("a.py", *ANY_TEXT)},
    up.probe: {"player_class": up.BlackjackPlayer, "rules": up.Rules(max_hands=1)},
    up.compare_player: {
        "player_class": up.BlackjackPlayer,
        "rules": "book",
        "chart": "mimic",
        "rounds": 3,
        "base_bet": Also(5, None),
        "seed": Also(1, None),
        "progress": Also(None, None),
    },
    up.Terms: TERMS,
    up.plan_bets: {
        **TABLE,
        **TERMS,
        "chart": Also("basic", None),
        "counter": "ko",
        "leave_below": Also(None, None, -7),
        "seats": "you you",
        "others": "basic",
        "hands_from": Also(None, None, -7),
        "indices": Also(0, None),
        "rounds": 3,
        "seed": Also(1, None),
        "jobs": 1,
        "progress": Also(None, None),
    },
    up.design_plan: {
        "tally": lambda: up.simulate(up.Setup(counter="ko"), rounds=9)[0].tally,
        "setup": up.Setup(counter="ko"),
        "terms": up.Terms(bankroll=900, bet=5, spread=4),
        "simulate": Also(None, None),
    },
    up.lessons_of: TABLE,
    up.chart_in_words: TABLE,
    up.Round: {"rules": "book", "ante": 500, "bankroll": Also(500, 10**5000), "sitting_out": False},
    up.Session: {"rules": "book", "shoe": up.engine.Shoe(decks=5), "bankroll": Also(0, *ANY_WHOLE)},
    up.Spot: {"ante": 500, "own": Also(False, True), "side_bets": [], "seat": 2},
    up.lay_table: {"rules": "book", "seats": "other you", "antes": [500], "side_bets": [[]]},
    up.engine.Shoe: {"decks": 2, "seed": Also(1, *ANY_WHOLE)},
    up.Seat: {"player": PLAYER, "seats": "other you"},
    up.Trace: {},
    up.Card: {"rank": 1, "suit": up.Card.Spades},
    up.Deck: {"seed": Also(1, *SEEDS), "rng": Also(None, None)},
    up.FaceCard: {"rank": 12, "suit": up.Card.Spades},
    up.AceCard: {"rank": 1, "suit": up.Card.Spades},
    up.card_factory: {"rank": 1, "suit": up.Card.Spades},
    up.Shoe: {
        "decks": 2,
        "stopDeal": Also(1, None),
        "seed": Also(1, *SEEDS),
        "rng": Also(None, None),
    },
    up.Shoe.stacked: {"cards": "2 3"},
    up.Outcome: {"name": Also("Side", *ANY_TEXT), "odds": Also(2, 2.5, 10**5000)},
    up.Bet: {"amount": Also(5, *ANY_NUMBER), "outcome": up.Ante},
    up.BlackjackTable: {"rules": "vegas"},
    up.BlackjackPlayer: {"table": table},
    up.SimpleBlackjackPlayer: {"table": table},
    up.CountingPlayer: {"table": table, "counter": "zen"},
    **dict.fromkeys(
        (up.BlackjackGame, up.OneDeckGame, up.FiveCardCharlie),
        {"shoe": up.Shoe, "table": table, "rules": Also("vegas", None)}
        | {"seats": "other you", "others": "mimic"},
    ),
    up.Simulator: {"game": game, "player": PLAYER},
}
METHODS = {
    "simulate's set-up": (lambda setup: up.simulate(setup, rounds=1), {"setup": up.Setup()}),
    "Hand": (lambda card: up.Hand(card), {"card": "2"}),  # noqa: PLW0108
    "Rules.change": (up.Rules().change, {"decks": 2, "surrender": "late"}),
    "Chart[]": (call(basic, "__getitem__"), {"key": CELL}),
    "Chart[,]": (lambda hand, card: basic()[hand, card], {"hand": "hard 9", "card": 2}),
    "Chart[]=": (call(basic, "__setitem__"), {"key": CELL, "code": "S"}),
    "Chart.row": (call(basic, "row"), {"hand": "hard 9"}),
    "Chart.column": (call(basic, "column"), {"up": "A"}),
    "Chart.differences": (call(basic, "differences"), {"other": "simple"}),
    "Chart.insurance": (setter(basic, "insurance"), SWITCH),
    "Chart.even_money": (setter(basic, "even_money"), SWITCH),
    "ChartFile": (
        lambda name, data: up.read_chart([up.ChartFile(name, data)]),
        {"name": Also("", *ANY_TEXT), "data": CSV.encode()},
    ),
    "Analysis[]": (call(analysis, "__getitem__"), {"key": CELL}),
    "Analysis.switch_gain": (call(analysis, "switch_gain"), {"name": "even money"}),
    "seen": (partial(up.hand_values, "vegas", "perfect", "10 6", "10"), SEEN),
    **{
        f"RemovalEffects.{name}": (call(removal, name), {"tags": "zen"})
        for name in ("betting_correlation", "insurance_correlation")
    },
    "IndexSet.ranked": (
        up.IndexSet(up.CountSystem(), (), up.Rules(), 1).ranked,
        {"ramp": Also(up.Ramp(), None)},
    ),
    "IndexSet.fill": (
        up.IndexSet(up.CountSystem(), (), up.Rules(), 1).fill,
        {"counter": up.Counter()},
    ),
    "Ramp.units": (up.Ramp().units, {"count": Also(0, *ANY_WHOLE)}),
    "BettingSystem.record": (up.betting_system("flat").record, {"net": Also(1, *ANY_NUMBER)}),
    "Results[]": (call(results, "__getitem__"), {"place": -1}),
    "Results.difference": (call(results, "difference"), {"first": 0, "second": 1}),
    "Results.differ_clearly": (call(results, "differ_clearly"), {"first": 0, "second": -1}),
    "Results.rows": (call(results, "rows"), {"by": "net"}),
    "Tally.share": (call(lambda: results()[0].tally, "share"), {"outcome": "wins"}),
    "Tally.bankroll_for": (call(lambda: results()[0].tally, "bankroll_for"), {"risk": 0.05}),
    "SessionStats.percentile": (call(lambda: results()[0].sessions, "percentile"), {"share": 1}),
    "SessionStats.fan": (call(lambda: results()[0].sessions, "fan"), {"shares": [0, 0.5]}),
    "SessionStats.histogram": (call(lambda: results()[0].sessions, "histogram"), {"width": 500}),
    "Round.deal": (call(lambda: dealt(""), "deal"), {"card": "2"}),
    "Round.act": (call(lambda: dealt("10 9 6 10"), "act"), {"action": "hit"}),
    "Session.start": (call(session, "start"), {"ante": 500, "rules": Also("book", None)}),
    "Session.prepare_shoe": (call(session, "prepare_shoe"), {"rules": "book"}),
    "Session.act": (call(lambda: session(actions=[]), "act"), {"action": "stand"}),
    "Seat.playRound": (call(seat, "playRound"), {"session": session} | TRACE),
    "Seat.ante": (call(seat, "ante"), {"session": session}),
    "Seat.antes": (call(seat, "antes"), {"session": session}),
    "Seat.decide": (call(seat, "decide"), {"session": lambda: session(actions=[])}),
    "Seat.settle": (call(seat, "settle"), {"session": lambda: session(actions=["stand"])}),
    "Hand.add": (call(hand, "add"), {"card": "2"}),
    "Hand.setBet": (call(hand, "setBet"), {"bet": bet}),
    "Bet.amountBet": (setter(bet, "amountBet"), {"value": Also(5, *ANY_NUMBER)}),
    "Bet.outcome": (setter(bet, "outcome"), {"value": up.Blackjack}),
    "Shoe.rng": (setter(up.Shoe, "rng"), {"value": up.Deck().rng}),
    "BlackjackTable.placeBet": (call(table, "placeBet"), {"bet": bet, "hand": up.Hand}),
    "BlackjackTable.rules": (setter(table, "rules"), {"value": "vegas"}),
    "BlackjackTable.minimum": (setter(table, "minimum"), {"value": 10}),
    "BlackjackTable.limit": (setter(table, "limit"), {"value": 10}),
    "BlackjackTable.upCard": (setter(table, "upCard"), {"value": Also("2", None)}),
    "player.stake": (setter(player, "stake"), {"value": Also(5, *ANY_NUMBER)}),
    "player.baseBet": (setter(player, "baseBet"), {"value": Also(5, 2.5, 10**5000)}),
    "player.betting": (setter(player, "betting"), {"value": "flat"}),
    "player.chart": (setter(player, "chart"), {"value": "basic"}),
    "player.counter": (setter(player, "counter"), {"value": "ko"}),
    **{f"player.{name}": (call(player, name), {"bet": bet}) for name in ("win", "lose")},
    **{
        f"player.{name}": (call(player, name), {"hand": hand})
        for name in (*CALLBACKS.values(), "placeInsurance", "placeSplit", "placeDouble")
    },
    "BlackjackGame.cycle": (call(game, "cycle"), {"player": PLAYER} | TRACE),
    "Shoe.stopDeal": (setter(up.Shoe, "stopDeal"), {"value": Also(1, None, 2.5)}),
    "Shoe.cards": (setter(up.Shoe, "cards"), {"value": "2 3"}),
    "BlackjackGame.check_winner": (call(game, "check_winner"), {"hand": hand}),
    "BlackjackGame.dealer": (setter(game, "dealer"), {"value": hand}),
    "BlackjackGame.rules": (setter(game, "rules"), {"value": "book"}),
    "BlackjackGame.seats": (setter(game, "seats"), {"value": "you you"}),
    "BlackjackGame.others": (setter(game, "others"), {"value": "mimic"}),
    **{
        f"Simulator.{name}": (setter(simulator, name), {"value": 3})
        for name in ("samples", "initDuration", "initStake")
    },
}
MAKERS = {results, table, game, session, bet, hand, up.Hand, up.Shoe}
CASES = {
    **{
        getattr(each, "func", each).__qualname__: (each, good)
        for each, good in FUNCTIONS.items()
        if each is not up.engine.Shoe
    },
    "engine.Shoe": (up.engine.Shoe, FUNCTIONS[up.engine.Shoe]),
    **METHODS,
}
# Upcard makes these, and callers only read them.
RETURNED = """
    Action Analysis BettingSystem Call Cell CellReport Estimate HandValues IndexLoss Lesson Mistake
    IndexSet RankedIndex
    Need PlayerClass Probe Reading Results SessionStats SetupResults Statistics Tally
    BetPlan Grade Misplay StateValues
    SideBetOdds
    Comparison Decision ChartWords Exceptions HandException PerfectPlay RemovalEffects
"""


def made(given):
    value = given.value if isinstance(given, Also) else given
    is_maker = callable(value) and (value in MAKERS or value.__name__ == "<lambda>")
    return value() if is_maker else value


def is_fine(junk, given):
    fine = given.fine if isinstance(given, Also) else ()
    return any(junk is each or (type(junk) is type(each) and junk == each) for each in fine)


@pytest.mark.parametrize("name", CASES)
def test_junk_is_refused_in_every_place(name):
    function, good = CASES[name]
    function(**{key: made(given) for key, given in good.items()})
    taken = []
    for key, given in good.items():
        for number, junk in enumerate(JUNK):
            if is_fine(junk, given):
                continue
            try:
                function(**{other: made(each) for other, each in good.items()} | {key: junk})
                taken.append((key, number, "taken"))
            except InputError:
                pass
            except Exception as error:  # noqa: BLE001
                taken.append((key, number, repr(error)[:70]))
    assert taken == []


def test_no_public_function_or_argument_is_left_out():
    for name in set(up.__all__) - set(RETURNED.split()):
        each = getattr(up, name)
        if not callable(each) or (inspect.isclass(each) and issubclass(each, Exception)):
            continue
        function, good = CASES[name]
        if name != "Session":  # Its other fields are for restoring a saved one.
            named = inspect.signature(function).parameters.values()
            assert set(good) == {p.name for p in named if p.kind is not p.VAR_POSITIONAL}, name


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: results()[0].sessions.percentile(50), "from 0 to 1.*not 50"),
        (lambda: results()[0].sessions.fan([5, 95]), "from 0 to 1.*not 5"),
        (lambda: results()[0].sessions.fan(0.5), "must be a list"),
        (lambda: results()[0].sessions.histogram(0), "width"),
        (lambda: results()[0].tally.share("win"), "'win': use wins, pushes"),
        (lambda: results()[0].tally.bankroll_for(5), "from 0 to 1"),
        (lambda: results()[0].tally.bankroll_for(0), "between 0 and 100%"),
        (lambda: results()[2], "from -2 to 1, not 2"),
        (lambda: results().difference(1, -1), "both are number 1"),
        (lambda: setattr(basic(), "insurance", "no"), "insurance must be True or False, not 'no'"),
        (lambda: basic()["hard 16"], "a hand and an up card"),
        (lambda: basic()["hard 22", "10"], "Unknown chart row"),
        (lambda: up.expected_value("basic", "vegas"), "The rules 'basic' is neither"),
        (lambda: up.expected_value(basic(), "vegas"), "The rules cannot be Strategy chart"),
        (lambda: up.expected_value("vegas", "basic", shoe={"10": 30}), "must be a list"),
        (lambda: up.expected_value("vegas", "basic", shoe=6), "must be a list"),
        (lambda: up.expected_value("vegas", "basic", shoe=iter(int, 1)), "at most 1,000,000"),
        (lambda: up.dealer_chances("vegas", 11), "Unknown card 11"),
        (lambda: up.dealer_chances("vegas", up.engine.Card(0, "s")), "Unknown card"),
        (lambda: up.Position.of_round(dealt("10 9")), "not waiting"),
        (lambda: valued(offer="insure"), "no offer of insure to 10 6 against 10"),
        (lambda: valued(offer="surrender"), "no offer of surrender"),
        (lambda: valued(offer="hit"), "no offer of hit"),
        (lambda: valued(hands=3), "from 1 to 2, not 3"),
        (lambda: up.simulate(up.Setup(player="Mine"), rounds=5), "plays charts"),
        (lambda: up.simulate(up.Setup(), rounds=inf), "rounds"),
        (lambda: up.Ramp(steps=[(1, 2, 3)]), "a count and a bet"),
        (lambda: up.Hand().getUpCard(), "no cards"),
        (lambda: up.Session(rules="book", shoe=up.Shoe(), bankroll=0), r"upcard\.engine\.Shoe"),
    ],
)
def test_a_likely_mistake_is_named(mistake, cause):
    with pytest.raises(InputError, match=cause):
        mistake()


def valued(**more):
    return up.position_values("european", "basic", up.Position("10 6", "10", **more))


def test_a_refused_value_and_a_copy_leave_the_chart_alone():
    chart = basic()
    with pytest.raises(InputError):
        chart.insurance = "no"
    copy(chart)[CELL] = "S"
    assert chart == basic()
