"""What the Casino guide says: each view's headline, a night's endings and a table's doubts."""

from typing import NamedTuple

from game.analysis.wording import edge_name, percent
from game.app.learn.guide import CasinoGuide, GuideLesson
from game.app.learn.night import BAD, GOOD, NIGHTS, TYPICAL, Ending, Forecast, Night
from game.app.learn.notes import GuideNotes
from game.app.learn.quiz import Quiz
from game.app.learn.survey import (
    GAME,
    PUSH_22,
    SHUFFLE,
    UNSURE,
    Answers,
    Doubt,
    Topic,
    topics_for,
    unsure_topics,
)
from game.app.learn.syllabus import CASINO
from game.app.stake import Stake
from game.core.money import CENTS, format_money
from game.core.wording import plural, sentence
from game.training.chart_words import ChartWords, SentenceReport
from game.training.sentences import BASELINE_WORDS, SentenceKind

_NO_LOSS = 1e-12
_ONWARD = {"sentence": "Try it", "test": "Start the test", "end": ""}
_NIGHT_NAMES = {
    TYPICAL: "A typical night",
    BAD: "A bad night, 1 in 10",
    GOOD: "A good night, 1 in 10",
}
_NEVER_THE_DEALERS = {SentenceKind.LONG, SentenceKind.FREE, SentenceKind.DOUBLED}
_SHUFFLES = {
    "tray": "Not if a machine takes the used cards back every round. Where they pile up until a "
    "shuffle, counting them can work, but it takes long practice and you do not need it.",
    "machine": "Every round starts from freshly mixed cards, so counting gains nothing here. "
    "The card still holds. With no pause to shuffle you may play, and so lose, a little faster.",
}


class GuideHeadline(NamedTuple):
    title: str
    figure: str = ""
    lead: str = ""
    over: str = ""
    """A small line above the title, such as "Question 2 of 6"."""
    progress: float | None = None


def headline_of(guide: CasinoGuide, waiting: str) -> GuideHeadline:
    view, words, notes = guide.view, guide.words, guide.notes
    if view == "money":
        return _money(guide.night, waiting)
    if view == "question" and guide.topic:
        return _question(guide.topic, notes.answers)
    if view == "table" and guide.best:
        return _table(guide.best.ev, notes)
    if view == "manners":
        lead = "The cameras must see what you chose. If in doubt, ask: dealers help beginners."
        return GuideHeadline("Signal each play by hand", lead=lead)
    if guide.quiz:
        return _quiz(guide.quiz)
    if view == "card" and (export := guide.export):
        return GuideHeadline(
            f"{export.name}. {export.caption.edge}", lead=sentence(guide.syllabus.rules_text)
        )
    if view == "words" and words:
        return _words(words, notes.stake)
    if view == "lesson" and words:
        return _lesson(words, notes)
    return GuideHeadline(waiting)


def next_label(guide: CasinoGuide) -> str:
    if quiz := guide.quiz:
        onward = "Next" if guide.step == "lesson" else "Back to the sentences"
        return onward if quiz.is_over else "Stop"
    if guide.view == "lesson" and guide.words:
        return _ONWARD[GuideLesson.of(guide.words, guide.notes).stage]
    return ""


def _money(night: Night, waiting: str) -> GuideHeadline:
    if failure := night.worker.failure:
        return GuideHeadline(f"The simulation stopped: {failure}")
    if night.problem or not night.forecast:
        return GuideHeadline("Will it last?", lead="" if night.problem else waiting)
    dollars, hours, ruin, *_ = night.forecast
    lasting = 100 - round(100 * ruin)
    nights = {0: "hardly any night", 100: "nearly every night"}
    return GuideHeadline(
        f"Your {format_money(dollars * CENTS)} lasts {plural(hours, 'hour')} on",
        nights.get(lasting, f"{plural(lasting, 'night')} in 100"),
    )


def hundred_nights(forecast: Forecast) -> list[tuple[str, int, str]]:
    """Each way to end, on how many nights in 100, and that in words."""
    broke = round(100 * forecast.ruin)
    ahead = min(round(100 * forecast.ahead), 100 - broke)
    groups = (
        ("ahead", ahead, "You leave ahead"),
        ("behind", 100 - ahead - broke, "You keep some of it"),
        ("broke", broke, "It runs out"),
    )
    return [
        (kind, count, f"{words} on <b>{plural(count, 'night') if count else 'hardly any'}</b>")
        for kind, count, words in groups
    ]


def endings(forecast: Forecast, stake: Stake) -> dict[str, str]:
    return {name: _ending(forecast.endings[at], at, stake) for at, name in _NIGHT_NAMES.items()}


def _ending(ending: Ending, share: float, stake: Stake) -> str:
    if ending.broke_after is not None:
        hours, minutes = divmod(-(-60 * ending.broke_after // stake.rounds_per_hour), 60)
        parts = [f"{n} {unit}" for n, unit in ((hours, "h"), (minutes, "min")) if n]
        return f"It runs out {'within' if share == BAD else 'after'} {' '.join(parts)}"
    dollars = round(ending.net / CENTS)
    amount = f"{format_money(abs(dollars) * CENTS)} {'up' if dollars > 0 else 'down'}"
    nearness = {BAD: ", or worse", GOOD: ", or better"}.get(share, "")
    return f"You leave {amount if dollars else 'even'}{nearness}"


def night_basis(stake: Stake) -> str:
    return (
        f"From {NIGHTS:,} simulated nights of {stake.rounds_per_hour} rounds an hour, betting "
        f"{format_money(stake.cents)} each time and following the card. Mistakes cost more. "
        "Bring only what you can afford to lose."
    )


def night_note(guide: CasinoGuide) -> str:
    caveat = game_caveat(guide.notes.answers) if guide.syllabus.choice == CASINO else ""
    return f"{night_basis(guide.notes.stake)} {caveat}".rstrip()


def game_caveat(answers: Answers) -> str:
    """What the figures take for granted about the game, where that may well be wrong."""
    if GAME in unsure_topics(answers):
        return (
            "This is for plain blackjack. A felt that says Spanish 21, Free Bet or that 22 pushes "
            "has other odds and other plays."
        )
    if GAME.choice(answers) == PUSH_22:
        return (
            "Walk past this table. If it gives something in return, such as switching cards, "
            "it is a game that Upcard cannot price."
        )
    return ""


def _question(topic: Topic, answers: Answers) -> GuideHeadline:
    topics = topics_for(answers)
    at = topics.index(topic)
    # How many follow depends on the game.
    over = "First question" if topic is GAME else f"Question {at + 1} of {len(topics)}"
    return GuideHeadline(topic.question, "", topic.where, over, at / len(topics))


def _table(ev: float, notes: GuideNotes) -> GuideHeadline:
    table, stake = "this table" if notes.answers else "a common table", notes.stake
    return GuideHeadline(
        f"Played well, {table} {'wins' if ev > 0 else 'costs'} you",
        f"{stake.hourly(abs(ev))} an hour",
        f"That is the average at {format_money(stake.cents)} a round, from a "
        f"{edge_name(ev).lower()} of {percent(abs(ev))}. Any one hour swings far more, either way. "
        f"{game_caveat(notes.answers)}".rstrip(),
    )


def _words(words: ChartWords, stake: Stake) -> GuideHeadline:
    count, _, share, ev = words.milestones[0]
    baseline = f"copying the dealer: {BASELINE_WORDS}."
    if share is None:
        return GuideHeadline("This chart gains nothing", lead=f"It does no better than {baseline}")
    return GuideHeadline(
        f"The first {count} sentences alone save you",
        f"{stake.hourly(ev - words.baseline_ev)} an hour",
        f"That is at {format_money(stake.cents)} a round, compared with {baseline}",
    )


def _lesson(words: ChartWords, notes: GuideNotes) -> GuideHeadline:
    lesson = GuideLesson.of(words, notes)
    count = len(lesson.sentences)
    progress = lesson.done / (count + 1)
    match lesson.stage:
        case "sentence":
            report = lesson.left[0]
            at_bet = f" at {format_money(notes.bet)} a round" if report.saves else ""
            lead = f"{saving_text(report, notes.stake)}{at_bet}."
            return GuideHeadline(
                report.text, "", lead, f"Sentence {lesson.done + 1} of {count}", progress
            )
        case "test":
            lead = "One hand for each sentence, all mixed up."
            return GuideHeadline("Now a short test", "", lead, "The last step", progress)
    lead = "Those were the plays that matter most. The rest are below, and the card has them all."
    if not lesson.untaught:
        lead = "Those were all of the chart's plays."
    return GuideHeadline("In the test you got", _score(*notes.test), lead, "The lesson is over", 1)


def _quiz(quiz: Quiz) -> GuideHeadline:
    done, count = len(quiz.results), len(quiz.hands)
    if quiz.is_over:
        return GuideHeadline(_score(sum(quiz.results), count), over="Done", progress=1)
    return GuideHeadline(
        "What is the play?", over=f"Hand {done + 1} of {count}", progress=done / count
    )


def _score(right: int, asked: int) -> str:
    return f"{right} of {asked} right"


def fact(topic: Topic, answers: Answers) -> str:
    return topic.choices[topic.choice(answers)].fact


def shuffle_note(answers: Answers) -> str:
    return _SHUFFLES[SHUFFLE.choice(answers)]


def assumption(topic: Topic) -> str:
    text = f"If you are not sure, Upcard assumes: {fact(topic, {topic.name: UNSURE})}."
    if topic is GAME:
        text += (
            " Its cost and its card are wrong for the other games. So before you sit down, ask the "
            "dealer: “Are all the 10s in the deck, and does your 22 bust?” Both should be yes."
        )
    return text


def doubt_row(doubt: Doubt, stake: Stake) -> tuple[str, str, str]:
    """What is true instead, how that table differs, and what the wrong chart loses there."""
    table = f"{stake.hourly(abs(doubt.change))} {'better' if doubt.change > 0 else 'worse'}"
    if abs(doubt.change) <= _NO_LOSS:
        table = "the same"
    loss = stake.hourly(doubt.loss) if doubt.loss > _NO_LOSS else "nothing"
    return sentence(doubt.choice.fact), table, loss


def payout_warning(other: Doubt, stake: Stake) -> tuple[str, str]:
    """A heading and its reason. `other` is the same table with the other payout."""
    price = f"{stake.hourly(abs(other.change))} an hour"
    bet = stake.cents
    pays = (
        f"A {format_money(bet)} blackjack wins {format_money(bet * 6 // 5)} at 6 to 5, "
        f"not {format_money(bet * 3 // 2)}. The felt or the table's sign says which."
    )
    if other.change > 0:
        return f"Find a 3 to 2 table: it saves you {price}", pays
    return f"Walk past 6 to 5: it costs {price} more", pays


def saving_text(report: SentenceReport, stake: Stake) -> str:
    if not (saves := report.saves):
        is_new = report.sentence.kind in _NEVER_THE_DEALERS
        return "Saves nothing by itself" if is_new else "As the dealer plays"
    return f"{'Saves' if saves > 0 else 'Loses'} {stake.hourly(abs(saves))} an hour"
