"""The questions about a casino's table, their rules, and what a wrong answer would cost."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from game.app.edge.analyst import Analyst, Best
from game.app.edge.recent import Recent
from game.core.errors import one_of
from game.core.rules import RULE_PRESETS, VEGAS, Rules
from game.core.wording import plural
from game.strategy.chart import Chart
from game.strategy.table_chart import table_chart

_DOUBTS_KEPT = 128
UNSURE = "unsure"
PLAIN, SPANISH, FREE_BET, PUSH_22 = _GAMES = ("blackjack", "spanish-21", "free-bet", "push-22")
_DOUBLES_AND_SPLITS = (
    "You may double on any two cards, and after a split. You may split any two cards of one value, "
    "up to four hands."
)
_VEGAS_RULES = (
    f"{_DOUBLES_AND_SPLITS} Split aces get one card each and are not split again, "
    "and 21 after a split is no blackjack. If you surrender, a dealer's blackjack still takes the "
    "whole bet, except at a table with no hole card that bars surrender against an ace."
)
OTHER_RULES = {
    PLAIN: _VEGAS_RULES,
    SPANISH: "The decks have no 10s. A blackjack pays 3 to 2, and your 21 always wins. A 21 of "
    "five or more cards, 6-7-8 and 7-7-7 pay a bonus. You may double on any number of cards, "
    "rescue a double, surrender once the dealer has checked for blackjack, and split, hit and "
    "double aces. Any Super Bonus is left out.",
    FREE_BET: "Doubling a hard 9, 10 or 11 is free, and so is splitting anything but tens. "
    f"A dealer's 22 pushes. {_DOUBLES_AND_SPLITS} Split aces get one card each, and may be split "
    "again. There is no surrender.",
    PUSH_22: f"A dealer's 22 pushes, and nothing makes up for it. {_VEGAS_RULES}",
}
"""By game, the rules that stand wherever no question is asked."""

Answers = Mapping[str, str]
"""By topic, a choice's name or `UNSURE`. A topic that is left out has not been asked yet."""


class SurveyChoice(NamedTuple):
    label: str
    fact: str
    """The answer in words that need no question, such as "dealer hits soft 17"."""
    changes: Mapping[str, object]
    """The rules that it sets."""


class Topic(NamedTuple):
    name: str
    question: str
    where: str
    """Where to find the answer, at the table."""
    choices: Mapping[str, SurveyChoice]
    assumed: str
    """The choice that stands in when there is no answer."""
    games: tuple[str, ...] = _GAMES
    """Those in which tables differ on this. In the rest, it is not asked."""

    def checked(self, answer: str) -> str:
        return one_of(f"answer to {self.name}", answer, [*self.choices, UNSURE])

    def choice(self, answers: Answers) -> str:
        given = answers.get(self.name, UNSURE)
        return self.assumed if given == UNSURE else given


def _changes_for(preset: str) -> dict[str, object]:
    """The shuffle is left to follow the size of the shoe."""
    rules = RULE_PRESETS[preset].to_dict().items()
    return {
        key: value
        for key, value in rules
        if value != getattr(VEGAS, key) and key != "shuffle_after"
    }


_DECKS = {str(n): SurveyChoice(str(n), plural(n, "deck"), {"decks": n}) for n in (1, 2, 4, 6, 8)}
TOPICS = (
    Topic(
        "game",
        "What is printed on the felt?",
        "Some tables that look like blackjack are another game. Look for a name in large letters, "
        "and for the number 22 anywhere on the felt or the table's sign.",
        {
            PLAIN: SurveyChoice("Blackjack, and nothing about 22", "plain blackjack", {}),
            SPANISH: SurveyChoice("Spanish 21", "Spanish 21", _changes_for(SPANISH)),
            FREE_BET: SurveyChoice("Free Bet", "Free Bet", _changes_for(FREE_BET)),
            PUSH_22: SurveyChoice(
                "“Push 22” or “Dealer pushes on 22”, but no Free Bet",
                "a dealer's 22 pushes",
                {"dealer_22_pushes": True},
            ),
        },
        PLAIN,
    ),
    Topic(
        "decks",
        "How many decks?",
        "One or two are dealt from the hand. A shoe or a machine holds more. The dealer will say.",
        _DECKS,
        "6",
    ),
    Topic(
        "soft17",
        "What does the felt say about 17?",
        "It is printed in an arc in front of the dealer.",
        {
            "hits": SurveyChoice(
                "Dealer hits soft 17", "dealer hits soft 17", {"dealer_hits_soft_17": True}
            ),
            "stands": SurveyChoice(
                "Dealer stands on all 17s",
                "dealer stands on soft 17",
                {"dealer_hits_soft_17": False},
            ),
        },
        "hits",
    ),
    Topic(
        "payout",
        "What does a blackjack pay?",
        "It is printed on the felt, or on the sign that gives the limits.",
        {
            "3:2": SurveyChoice(
                "Blackjack pays 3 to 2", "blackjack pays 3 to 2", {"blackjack_pays": "3:2"}
            ),
            "6:5": SurveyChoice(
                "Blackjack pays 6 to 5", "blackjack pays 6 to 5", {"blackjack_pays": "6:5"}
            ),
        },
        "3:2",
        (PLAIN, FREE_BET, PUSH_22),
    ),
    Topic(
        "redouble",
        "May you double a hand again?",
        "The felt or the sign may say “Redouble” or “Double double down”. If not, ask.",
        {
            "no": SurveyChoice("Only one double", "no redoubling", {"max_doubles": 1}),
            "twice": SurveyChoice("Two doubles in all", "double twice", {"max_doubles": 2}),
            "thrice": SurveyChoice(
                "Three doubles in all", "double up to 3 times", {"max_doubles": 3}
            ),
        },
        "no",
        (SPANISH,),
    ),
    Topic(
        "surrender",
        "May you surrender?",
        "You give up your first two cards for half the bet. It is seldom printed, so ask.",
        {
            "yes": SurveyChoice("Surrender allowed", "late surrender", {"surrender": "late"}),
            "not-ace": SurveyChoice(
                "Allowed, but not against an ace",
                "surrender, but not against an ace",
                {"surrender": "late_ten"},
            ),
            "no": SurveyChoice("No surrender", "no surrender", {"surrender": "none"}),
        },
        "no",
        (PLAIN, PUSH_22),
    ),
    Topic(
        "hole",
        "Does the dealer take a hole card?",
        "In America a second card lies face down, and is checked for blackjack before you play. "
        "Elsewhere it often comes last. Then ask whether a blackjack takes doubles and splits too.",
        {
            "yes": SurveyChoice("One card up, one down", "a hole card", {"peek": "ace_and_ten"}),
            "no": SurveyChoice("One card: a blackjack takes all", "no hole card", {"peek": "none"}),
            "returned": SurveyChoice(
                "One card: doubles and splits come back",
                "no hole card, original bets only",
                {"peek": "none", "original_bets_only": True},
            ),
        },
        "yes",
        (PLAIN, FREE_BET, PUSH_22),
    ),
    Topic(
        "shuffle",
        "Where do the used cards go?",
        "Watch a few rounds. If the dealer keeps feeding them back into the machine that deals, "
        "it shuffles all the time, and counting cards is useless.",
        {
            "tray": SurveyChoice("They pile up in a tray", "shuffled now and then", {}),
            "machine": SurveyChoice(
                "Straight back into a machine",
                "a machine shuffles all the time",
                {"shuffle_after": 0},
            ),
        },
        "tray",
    ),
)


def topic_named(name: str) -> Topic:
    topics = {topic.name: topic for topic in TOPICS}
    return topics[one_of("question", name, topics)]


GAME, PAYOUT, SHUFFLE = map(topic_named, ("game", "payout", "shuffle"))


def topics_for(answers: Answers) -> list[Topic]:
    """The questions for the game that was named. Answers to the others are kept, but not used."""
    return [topic for topic in TOPICS if GAME.choice(answers) in topic.games]


def unsure_topics(answers: Answers) -> list[Topic]:
    return [topic for topic in topics_for(answers) if answers.get(topic.name, UNSURE) == UNSURE]


def rules_of(answers: Answers) -> Rules:
    return _rules(*((topic.name, topic.choice(answers)) for topic in topics_for(answers)))


@lru_cache(maxsize=32)
def _rules(*choices: tuple[str, str]) -> Rules:
    chosen = (topic_named(topic).choices[name] for topic, name in choices)
    rules = VEGAS.change(**{key: value for each in chosen for key, value in each.changes.items()})
    if (rules.surrender, rules.peek) == ("late_ten", "none"):
        # With no peek to wait for, such a table takes half at once.
        return rules.change(surrender="early_ten")
    return rules


class Doubt(NamedTuple):
    """What it would mean if one answer were otherwise. Figures are in bets a round."""

    choice: SurveyChoice
    """What is true instead."""
    ev: float
    """Of the best chart at that table."""
    change: float
    """That, less the best chart's value at the table that was assumed."""
    loss: float
    """What the assumed table's card loses there, against the best chart."""


class Doubts:
    """The analyst keeps few best charts, so each doubt's figures are kept here once known."""

    def __init__(self, analyst: Analyst) -> None:
        self._analyst = analyst
        self._known = Recent[tuple[Rules, Rules], Doubt](_DOUBTS_KEPT)
        self._cards = Recent[Rules, Chart](1)

    def about(self, topic: Topic, answers: Answers) -> list[Doubt] | None:
        """One for each other choice, or None while any is being worked out."""
        assumed = rules_of(answers)
        found = [self._doubt(assumed, *other) for other in _others(topic, answers)]
        return None if None in found else list(filter(None, found))

    def want(self, topics: Iterable[Topic], answers: Answers) -> None:
        """Only the first that is missing is asked for, so that it is finished before the next."""
        analyst, assumed = self._analyst, rules_of(answers)
        for topic in topics:
            for choice, rules in _others(topic, answers):
                if not self._doubt(assumed, choice, rules):
                    analyst.want_best(assumed)
                    analyst.want_best(rules)
                    if best := analyst.best(assumed):
                        analyst.want_ev(rules, self._card(assumed, best))
                    return

    def _card(self, rules: Rules, best: Best) -> Chart:
        """The best chart as its card reads, which knows nothing of plays that `rules` forbid."""
        if not (card := self._cards.get(rules)):
            self._cards.put(rules, card := table_chart(best.chart, rules))
        return card

    def _doubt(self, assumed: Rules, choice: SurveyChoice, rules: Rules) -> Doubt | None:
        if known := self._known.get((assumed, rules)):
            return known
        ours, theirs = self._analyst.best(assumed), self._analyst.best(rules)
        if not (ours and theirs):
            return None
        played = self._analyst.ev(rules, self._card(assumed, ours))
        if played is None:
            return None
        doubt = Doubt(choice, theirs.ev, theirs.ev - ours.ev, theirs.ev - played)
        self._known.put((assumed, rules), doubt)
        return doubt


def _others(topic: Topic, answers: Answers) -> list[tuple[SurveyChoice, Rules]]:
    return [
        (choice, rules_of({**answers, topic.name: name}))
        for name, choice in topic.choices.items()
        if name != topic.choice(answers)
    ]
