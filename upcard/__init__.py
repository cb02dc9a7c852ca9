"""Upcard: exact blackjack values, simulation, and the classes of Steven F. Lott's book.

    >>> import upcard
    >>> round(upcard.expected_value("vegas", "basic"), 6)
    -0.004059

These names are the whole public API; docs/api.md describes them. Each loads on first use.
`Card` and `Shoe` are the book's, and the round engine's classes of those names are in
`upcard.engine`.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.analysis.misplays import Misplay
    from game.analysis.perfect_report import Exceptions, HandException, PerfectPlay
    from game.analysis.position import HandValues, Position
    from game.analysis.removal_report import RemovalEffects
    from game.analysis.report import Analysis, CellReport, Mistake
    from game.analysis.side_bets import SideBetOdds
    from game.analysis.state_report import StateValues
    from game.book import (
        AceCard,
        Ante,
        Bet,
        Blackjack,
        BlackjackGame,
        BlackjackPlayer,
        BlackjackTable,
        Card,
        CountingPlayer,
        Deck,
        EvenMoney,
        FaceCard,
        FiveCardCharlie,
        Hand,
        InsufficientStake,
        Insurance,
        InvalidBet,
        Lose,
        OneDeckGame,
        Outcome,
        Push,
        Shoe,
        SimpleBlackjackPlayer,
        Simulator,
        Statistics,
        Win,
        card_factory,
    )
    from game.book.calls import Call
    from game.book.seat import Seat
    from game.book.slips import PlayerWarning
    from game.book.trace import Trace
    from game.core.actions import Action
    from game.core.errors import ChartWarning, IllegalMoveError, InputError, OutOfCardsError
    from game.core.rules import Rules, rules_preset
    from game.core.side_bets import SideBet
    from game.formats.arguments import as_counter, as_rules
    from game.formats.chart_csv import read_chart_csv
    from game.formats.counter_data import read_counter_json
    from game.formats.grade import Grade
    from game.formats.pay_tables import read_pay_tables
    from game.formats.reading.answers import Answers
    from game.formats.reading.reader import ChartFile, Reading, read_chart
    from game.formats.results_export import write_results_csv, write_results_json
    from game.formats.rules_json import read_rules_json
    from game.formats.setups import Setup
    from game.planning.bet_plan import BetPlan
    from game.planning.design import design_plan
    from game.planning.terms import Terms
    from game.play.round import Need
    from game.play.spots import Spot
    from game.players.comparison import Comparison, Decision
    from game.players.errors import PlayerError
    from game.players.loading import PlayerClass, load_player
    from game.players.probe import Probe
    from game.simulation.api import simulate
    from game.simulation.estimates import Estimate
    from game.simulation.results import Results, SetupResults
    from game.simulation.session_stats import SessionStats
    from game.simulation.tally import Tally
    from game.strategy.betting import BettingSystem, betting_system
    from game.strategy.chart import Cell, Chart
    from game.strategy.counter import Counter, Ramp, stock_counter
    from game.strategy.counting import CountSystem
    from game.strategy.index_set import IndexLoss, IndexSet, RankedIndex
    from game.strategy.indices import Index
    from game.strategy.presets import chart_preset
    from game.training.chart_words import ChartWords
    from game.training.lessons import Lesson
    from upcard import book, engine
    from upcard._exact import (
        analyse,
        as_chart,
        best_chart,
        dealer_chances,
        exceptions,
        expected_value,
        grade,
        hand_values,
        perfect_play,
        position_values,
        removal_effects,
        state_values,
    )
    from upcard._functions import (
        chart_as_python,
        chart_in_words,
        compare_player,
        counter_for,
        decks_cut,
        generate_indices,
        lessons_of,
        losing_indices,
        plan_bets,
        probe,
        side_bet_odds,
        with_decks_cut,
        write_chart_csv,
    )
    from upcard.engine import Round, Session, lay_table
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from upcard._homes import load  # noqa: PLC0415

        return globals().setdefault(name, load(name))

    def __dir__() -> list[str]:
        return [*__all__, *(name for name in globals() if name.startswith("__"))]


__all__ = [
    "AceCard",
    "Action",
    "Analysis",
    "Answers",
    "Ante",
    "Bet",
    "BetPlan",
    "BettingSystem",
    "Blackjack",
    "BlackjackGame",
    "BlackjackPlayer",
    "BlackjackTable",
    "Call",
    "Card",
    "Cell",
    "CellReport",
    "Chart",
    "ChartFile",
    "ChartWarning",
    "ChartWords",
    "Comparison",
    "CountSystem",
    "Counter",
    "CountingPlayer",
    "Decision",
    "Deck",
    "Estimate",
    "EvenMoney",
    "Exceptions",
    "FaceCard",
    "FiveCardCharlie",
    "Grade",
    "Hand",
    "HandException",
    "HandValues",
    "IllegalMoveError",
    "Index",
    "IndexLoss",
    "IndexSet",
    "InputError",
    "InsufficientStake",
    "Insurance",
    "InvalidBet",
    "Lesson",
    "Lose",
    "Misplay",
    "Mistake",
    "Need",
    "OneDeckGame",
    "OutOfCardsError",
    "Outcome",
    "PerfectPlay",
    "PlayerClass",
    "PlayerError",
    "PlayerWarning",
    "Position",
    "Probe",
    "Push",
    "Ramp",
    "RankedIndex",
    "Reading",
    "RemovalEffects",
    "Results",
    "Round",
    "Rules",
    "Seat",
    "Session",
    "SessionStats",
    "Setup",
    "SetupResults",
    "Shoe",
    "SideBet",
    "SideBetOdds",
    "SimpleBlackjackPlayer",
    "Simulator",
    "Spot",
    "StateValues",
    "Statistics",
    "Tally",
    "Terms",
    "Trace",
    "Win",
    "analyse",
    "as_chart",
    "as_counter",
    "as_rules",
    "best_chart",
    "betting_system",
    "book",
    "card_factory",
    "chart_as_python",
    "chart_in_words",
    "chart_preset",
    "compare_player",
    "counter_for",
    "dealer_chances",
    "decks_cut",
    "design_plan",
    "engine",
    "exceptions",
    "expected_value",
    "generate_indices",
    "grade",
    "hand_values",
    "lay_table",
    "lessons_of",
    "load_player",
    "losing_indices",
    "perfect_play",
    "plan_bets",
    "position_values",
    "probe",
    "read_chart",
    "read_chart_csv",
    "read_counter_json",
    "read_pay_tables",
    "read_rules_json",
    "removal_effects",
    "rules_preset",
    "side_bet_odds",
    "simulate",
    "state_values",
    "stock_counter",
    "with_decks_cut",
    "write_chart_csv",
    "write_results_csv",
    "write_results_json",
]
