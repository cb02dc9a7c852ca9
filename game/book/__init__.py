"""The Blackjack classes of *Building Skills in Object-Oriented Design*, over the one engine.

Names are the book's, camelCase included, and amounts are dollars.
"""

from game.book.bets import (
    Ante,
    Bet,
    Blackjack,
    EvenMoney,
    InsufficientStake,
    Insurance,
    InvalidBet,
    Lose,
    Outcome,
    Push,
    Win,
)
from game.book.cards import AceCard, Card, FaceCard, card_factory
from game.book.counting_player import CountingPlayer
from game.book.game import BlackjackGame, FiveCardCharlie, OneDeckGame
from game.book.hand import Hand
from game.book.player import BlackjackPlayer
from game.book.shoe import Deck, Shoe
from game.book.simple_player import SimpleBlackjackPlayer
from game.book.simulator import Simulator, Statistics
from game.book.table import BlackjackTable

__all__ = [
    "AceCard",
    "Ante",
    "Bet",
    "Blackjack",
    "BlackjackGame",
    "BlackjackPlayer",
    "BlackjackTable",
    "Card",
    "CountingPlayer",
    "Deck",
    "EvenMoney",
    "FaceCard",
    "FiveCardCharlie",
    "Hand",
    "InsufficientStake",
    "Insurance",
    "InvalidBet",
    "Lose",
    "OneDeckGame",
    "Outcome",
    "Push",
    "Shoe",
    "SimpleBlackjackPlayer",
    "Simulator",
    "Statistics",
    "Win",
    "card_factory",
]
