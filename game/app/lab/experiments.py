"""Questions that one click answers. Each has a form of its own, and leaves the user's alone.

Each answer is a sentence or two, and knows the order of its experiment's set-ups.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from game.analysis.wording import percent, points
from game.app.code.draft import Draft
from game.app.lab.choices import PLAYER, SIX_TO_FIVE, SetupChoice
from game.app.lab.lab_form import DEFAULTS, PLAYER_SIZES, Form
from game.app.state import State
from game.core.money import CENTS
from game.players.outline import has_stop_rule
from game.players.simulation import SESSION_ROUNDS, trial_bankroll
from game.simulation.estimates import chance, money, money_band, result_percent, wins_or_loses
from game.simulation.results import Results, SetupResults

SHARPER_ON_THE_CODE_TAB = (
    "Here your player and a chart get different cards. "
    "For a sharper answer, press Run in the Code tab, which deals both the same ones."
)
_SHARP_ENOUGH = 0.001
"""To say that there is no difference, its band must be this narrow: a quarter of the house edge."""
_TOO_SOON = "Too soon to say: luck could still explain the difference."
_BASIC = SetupChoice("basic", "vegas")
_LONG = {"mode": "long", "rounds": "30,000,000"}


def strategy_answer(results: Results) -> str:
    if not results.differ_clearly(0, 1):
        return _TOO_SOON
    simple, basic = results
    verdict = "better" if results.difference(0, 1).value > 0 else "worse"
    return (
        f"Basic strategy is {verdict}: it {_result(basic)} {_span(results)}, "
        f"where the simple player {_result(simple)}."
    )


def martingale_answer(results: Results) -> str:
    flat, martingale = results
    ours = martingale.sessions
    assert ours is not None
    verdict = "No." if ours.net.mean.has_band and ours.net.mean.high < 0 else "Too soon to say."
    return (
        f"{verdict} Martingale {_result(martingale)} a session, where flat betting "
        f"{_result(flat)}. It goes broke in {chance(ours.ruin.value)} of sessions, "
        f"and ends ahead in {chance(ours.ahead.value)}."
    )


def six_to_five_answer(results: Results) -> str:
    if not results.differ_clearly(0, 1):
        return _TOO_SOON
    cost = results.difference(1, 0).value
    return (
        f"6:5 costs {money(100 * cost * results[0].setup.unit)} more {_span(results)}: "
        f"it adds {points(cost)} points to the house edge."
    )


def bad_player_answer(results: Results) -> str:
    good, bad = results
    gap = results.difference(0, 1)
    if not gap.has_band or gap.margin > _SHARP_ENOUGH:
        return "Too soon to say: luck could still hide a cost that matters."
    gain = gap.scaled(100 * good.setup.unit)
    found = (
        f"Your own play {_result(bad)} {_span(results)} when the last seat copies the dealer, and "
        f"{_result(good)} when it plays well."
    )
    size = money_band(abs(gain), signed=False)
    if gap.is_more_than_noise:
        return (
            f"Hardly. {found} The gap of {size} lies outside its band, as luck has it "
            "in one run in twenty. Run it again to see whether it stays."
        )
    return (
        f"No. {found} The gap of {size} is within luck, and any real harm is under "
        f"{money(max(-gain.low, 1))}. A wrong hit is as likely to save the table as to sink it."
    )


def two_hands_answer(results: Results) -> str:
    one, two = (each.tally for each in results)
    gap = results.hand_difference(0, 1)
    if not gap.has_band or gap.margin > _SHARP_ENOUGH:
        return "Too soon to say: luck could still hide a difference that matters."
    edges = " and ".join(result_percent(each.hand_ev.value) for each in (one, two))
    verdict = "nearly the same" if gap.is_more_than_noise else "the same, within luck"
    return (
        f"The edge on each hand is {verdict}: {edges}. But two hands share the dealer, so at "
        f"{money(one.unit)} each they swing {money(two.sd * two.unit)} a round, where independent "
        f"hands would swing {money(sqrt(2) * one.sd * one.unit)}. For the same money, two hands of "
        f"{money(one.unit / 2)} swing {percent(1 - two.sd / (2 * one.sd), 0)} less than one of "
        f"{money(one.unit)}. A counter with an edge runs the same risk of ruin with "
        f"{money(one.unit * 2 * (one.sd / two.sd) ** 2)} on each of two."
    )


def player_answer(results: Results) -> str:
    player, chart = results
    gain = results.difference(1, 0)
    if not results.plan.sessions:
        gain = gain.scaled(100 * player.setup.unit)
    if not results.differ_clearly(0, 1):
        return f"Luck still hides whether {player.setup.name} or {chart.setup.name} does better."
    size = money_band(abs(gain), signed=False)
    verdict = "better" if gain.value > 0 else "worse"
    return (
        f"{player.setup.name} does {verdict} than {chart.setup.name}, by {size} {_span(results)}."
    )


def _span(results: Results) -> str:
    if results.plan.sessions:
        return "a session"
    return f"in 100 rounds of {money(results[0].setup.unit)}"


def _result(results: SetupResults) -> str:
    """Such as "loses $4.30": in a session, or else in 100 rounds."""
    if results.sessions:
        return wins_or_loses(results.sessions.net.mean.value)
    return wins_or_loses(results.tally.cents_in_100_rounds.value)


class Experiment(NamedTuple):
    title: str
    setups: tuple[SetupChoice, ...]
    fields: Mapping[str, str]
    answer: Callable[[Results], str]

    def form(self, own: Form) -> Form:
        fields = {**DEFAULTS, **self.fields, "seed": own.fields["seed"]}
        return Form(fields, list(self.setups), is_experiment=True)

    def is_in(self, form: Form) -> bool:
        """Whether the form holds this experiment, with any sizes and amounts."""
        mode = form.fields["mode"]
        return tuple(form.setups) == self.setups and self.fields.get("mode", mode) == mode


MY_PLAYER = Experiment(
    "Your player against the chart on screen",
    (SetupChoice(PLAYER), SetupChoice()),
    PLAYER_SIZES,
    player_answer,
)
EXPERIMENTS: Mapping[str, Experiment] = {
    "strategy": Experiment(
        "Is basic strategy worth learning?",
        (SetupChoice("simple", "vegas"), _BASIC),
        _LONG,
        strategy_answer,
    ),
    "martingale": Experiment(
        "Does Martingale work?",
        (_BASIC, SetupChoice("basic", "vegas", "martingale")),
        {"mode": "sessions", "sessions": "100,000", "session_rounds": "100", "bankroll": "1,000"},
        martingale_answer,
    ),
    "six-to-five": Experiment(
        "What does 6:5 cost?",
        (_BASIC, SetupChoice("basic", "vegas" + SIX_TO_FIVE)),
        _LONG,
        six_to_five_answer,
    ),
    "bad-player": Experiment(
        "Does a bad player at the table hurt me?",
        tuple(replace(_BASIC, others=1, others_chart=chart) for chart in ("basic", "mimic")),
        {"mode": "long", "rounds": "150,000,000"},
        bad_player_answer,
    ),
    "two-hands": Experiment(
        "One hand or two?",
        (_BASIC, replace(_BASIC, hands=2)),
        {"mode": "long", "rounds": "50,000,000"},
        two_hands_answer,
    ),
}


def player_form(state: State, own: Form) -> Form:
    """For the table on screen. A player with a stop rule plays sessions, as on the Code tab."""
    form, rules = MY_PLAYER.form(own), state.table.rules
    form.fields["base_bet"] = f"{state.usual_bet // CENTS:,}"
    if has_stop_rule(state.use(Draft).source):
        form.fields |= {
            "mode": "sessions",
            "session_rounds": str(SESSION_ROUNDS),
            "base_bet": f"{rules.min_bet:,}",
            "bankroll": f"{trial_bankroll(rules):,}",
        }
    return form


def experiment_in(form: Form) -> Experiment | None:
    return next((each for each in (*EXPERIMENTS.values(), MY_PLAYER) if each.is_in(form)), None)
