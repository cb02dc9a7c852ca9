"""The plan: what the counter's own ramp wins and risks at this table, and finding a better one."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from game.app.count_texts import indices_count
from game.app.counting.counter_editor import CounterEditor
from game.app.counting.generated import GeneratedIndices
from game.app.counting.terms_form import TermsForm
from game.app.loop.feature import Commands, Feature
from game.app.planner.ramp_table import RampTable
from game.app.planner.sampling import Sample, Sampler
from game.app.planner.study import Study, Subject, has_enough
from game.app.state import State
from game.core.wording import listed, range_text
from game.planning.bet_plan import BetPlan
from game.planning.counts import PooledCounts
from game.planning.design import ROUNDS
from game.planning.figures import RampFigures, figures_of, spots_a_round
from game.planning.terms import Terms, dollars_text
from game.planning.verdicts import playing_notes, ramp_verdict
from game.planning.wording import aim_text, bet_text, cents_text, chance_text
from game.simulation.wording import large
from game.strategy.counting import signed_count


class Pricing(NamedTuple):
    """Of the counter's ramp, from the rounds simulated so far."""

    terms: Terms
    figures: RampFigures
    by_count: dict[int, PooledCounts]
    notes: list[str]
    rounds: int


class Planner(Feature):
    """It works only while its view is shown."""

    def __init__(self, state: State) -> None:
        self.form, self.table = state.use(TermsForm), state.use(RampTable)
        self._state, self._editor = state, state.use(CounterEditor)
        self._generated = state.use(GeneratedIndices)
        state.use(Sampler)
        self.study = Study(state, self._subject, ROUNDS)
        self.pricing: Pricing | None = None
        self.is_designing = False
        """Whether the best bets have been asked for, and wait for the simulation to end."""
        self._sample: Sample | None = None
        """The ramp may sit out, and so need other cards than the study's."""
        self._priced_for: object = None

    def commands(self) -> Commands:
        return {"plan-design": lambda: setattr(self, "is_designing", True)}

    @property
    def is_shown(self) -> bool:
        return self._state.screen.view == "plan"

    def settle(self) -> bool:
        terms = self.form.terms
        if not (self.is_shown and terms):
            self.is_designing = False
            return False
        if self.study.subject != self._subject:
            self.study = Study(self._state, self._subject, ROUNDS)
            self._sample, self.is_designing = None, False
        self.study.prepare()
        self._sample = self._sample or self.study.sample_for(self.table.ramp)
        self._price(terms)
        if self.is_designing and self.study.sample and self.study.sample.tally.rounds >= ROUNDS:
            self.study.follow(terms)
            if self.pricing and self.study.plan and self.study.progress == 1:
                self._take(self.study.plan, self.pricing)
                return True
        return False

    def want_figures(self) -> None:
        if self.is_shown and self.form.terms:
            self.study.want([self._sample] if self._sample else [])

    @property
    def _subject(self) -> Subject:
        return Subject.on_screen(self._state, self._generated.chart)

    def _price(self, terms: Terms) -> None:
        """While the figures sharpen, they are worked out once in each progress frame."""
        own, flat, table = self._sample, self.study.sample, self.table
        if not (own and flat and has_enough(own) and has_enough(flat)):
            self.pricing = None
            return
        tally, rounds = own.tally, min(own.tally.rounds, flat.tally.rounds)
        frame = self._state.screen.progress_frame if rounds < ROUNDS else None
        source = self.study, terms, table.counts, frame
        if self.pricing and source == self._priced_for:
            return
        self._priced_for, seats = source, self.study.subject.seats
        counts = range(min(tally.by_count), max(tally.by_count) + 1)
        bets = {count: table.dollars(count) for count in counts}
        figures = figures_of(bets, tally, terms, seats)
        assert self.study.setup
        top_stake = max(bet * self.study.setup.spots_at(count) for count, bet in bets.items())
        notes = list(playing_notes(figures, terms, seats, top_stake, spots_a_round(tally)))
        self.pricing = Pricing(terms, figures, table.results(flat.tally), notes, rounds)

    def _take(self, plan: BetPlan, before: Pricing) -> None:
        """Where no ramp wins, the user's stays."""
        self.is_designing, counter = False, self._editor.counter
        if not plan.score:
            self._editor.change(counter, f"{plan.verdict} Your bets are unchanged.")
            return
        self.form.typed.steps = ()
        self._editor.change(replace(counter, ramp=plan.counter.ramp), _design_text(plan, before))


def _design_text(plan: BetPlan, before: Pricing) -> str:
    terms, earlier = plan.terms, before.figures
    win, risk = cents_text(earlier.win_per_hour.value, signed=True), earlier.risk_of_ruin.value
    kept = [f"{bet_text(bet)} at {signed_count(count)}" for count, bet in terms.overrides]
    sentences = [
        plan.verdict or f"{aim_text(terms)}.",
        f"They keep what you typed earlier: {listed(kept, 'and')}." if kept else "",
        f"Before, you had {win} an hour, at a risk of {chance_text(risk)}.",
        *(note for note in plan.notes if note not in before.notes),
    ]
    return " ".join(filter(None, sentences))


class PlanHeadline(NamedTuple):
    title: str
    lead: str
    is_warning: bool = False


def headline(planner: Planner) -> PlanHeadline:
    if error := planner.form.first_error:
        return PlanHeadline("Check your terms", error, is_warning=True)
    if not planner.pricing:
        if fault := planner.study.fault:
            return PlanHeadline("There is no plan", fault, is_warning=True)
        return PlanHeadline("Working out what your bets win…", "")
    terms, figures = planner.pricing.terms, planner.pricing.figures
    win, hourly = figures.win_per_hour, cents_text(abs(figures.win_per_hour.value))
    if win.low <= 0:
        title = (
            f"Your bets lose {hourly} an hour." if win.high < 0 else "Your bets show no clear win."
        )
        advice = "Find the best bets below, or look for better rules or a deeper cut."
        return PlanHeadline(title, advice, is_warning=True)
    title = f"Your bets win {hourly} an hour"
    if verdict := ramp_verdict(figures, figures, replace(terms, risk=None, kelly=None)):
        return PlanHeadline(f"{title}, but you may well go broke.", verdict, is_warning=True)
    return PlanHeadline(
        f"{title}, on average.",
        f"Luck moves a single hour by about {dollars_text(figures.sd_per_hour.value)} either way. "
        f"The chance of ever losing all of your {dollars_text(terms.bankroll)} is "
        f"{chance_text(figures.risk_of_ruin.value)}.",
    )


def status(planner: Planner, index_progress: float | None) -> tuple[float | None, str]:
    """How far the work has come, or None if nothing is under way, and that in words."""
    study, pricing = planner.study, planner.pricing
    if study.fault or not planner.form.terms:
        return None, study.fault if pricing else ""
    if not study.sample:
        return index_progress or 0, "Finding the indices…"
    if not pricing:
        return 0, "Shuffling up…"
    win = pricing.figures.win_per_hour
    band = range_text(*(cents_text(end, signed=True) for end in (win.low, win.high)))
    text = f"Very likely {band}, from {large(pricing.rounds, 'simulated round')}."
    return pricing.rounds / ROUNDS if pricing.rounds < ROUNDS else None, text


def play_text(study: Study) -> str:
    """What the figures assume besides the bets."""
    if not (study.setup and (counter := study.setup.counter)):
        return ""
    chart = "your chart" if study.subject.chart else "the best chart"
    text = f"You play by {chart} and {indices_count(counter.index_count)}"
    if counter.system.judges_decks and counter.system.estimate != "exact":
        return f"{text}, judging the cards left to a {counter.system.estimate} deck."
    return f"{text}."


def bet_range_text(bets: Iterable[int]) -> str:
    """From the lowest to the highest. Rounds that are sat out do not count."""
    placed = sorted(filter(None, bets)) or [0]
    return range_text(dollars_text(placed[0]), dollars_text(placed[-1]))
