"""Side bets on the page: choosing them, placing them, their figures, and keeping them."""

import pytest

from game.app.edge.edge import Edge
from game.app.narrator import Narrator
from game.app.saving.backups import make_backup, preview, restore
from game.app.seating_form import DIALOG, SeatingForm
from game.app.side_bets import figures
from game.app.side_bets.choices import SideBetChoices
from game.app.side_bets.editor import ERRORS, SideBetEditor
from game.app.table.table_texts import side_wins_text
from game.core.side_bets import SideBet
from tests.app.driving import act, answered, land, play, refusal, run, stacked, state, tab
from tests.app.host import MemoryStorage
from tests.support.saves import sample
from upcard import side_bet_odds

PAIRS, POKER, LADIES = "perfect-pairs", "21+3", "lucky-ladies"


def betting(app, *names):
    app.use(SideBetEditor)
    for name in names:
        run(app, "side-on", name, True)
    return app


def placed(app):
    """By seat from 1, the side bets of the latest round."""
    spots = (each.spot for each in app.table.session.round.own)
    return {spot.seat + 1: [(bet.name, bet.stake) for bet in spot.side_bets] for spot in spots}


def edge_now(app, name=POKER):
    odds = figures.odds_now(SideBet(name, 100), figures.cards_left(app.table))
    return odds and odds.ev


def test_a_newcomer_has_none_and_loads_nothing_for_them():
    app = play(stacked("10h 9s 10h 9c", MemoryStorage()), "stand")
    assert placed(app) == {1: []}
    assert not app.has(SideBetChoices)
    assert "upcard:side-bets" not in betting(app).host.storage.items


def test_a_bet_is_placed_with_each_deal_until_it_is_dropped():
    app = betting(stacked("10h 9s 10h 9c 10h 9s Kh 9c 10h 9s 10h 9c"), PAIRS)
    run(app, "side-stake", PAIRS, "$2")
    play(app, "stand")
    play(app)
    run(app, "side-on", PAIRS, False)
    play(act(app, "stand"), "stand")
    assert [past.net for _, past in app.table.history()] == [1000, 800, 6000]
    assert app.table.live.view.balance == 107_800


def test_a_seated_player_places_none():
    assert placed(run(betting(tab(query="?seed=1"), PAIRS), "step")) == {1: []}


def test_the_result_is_read_aloud():
    app = betting(stacked("10h 9s 10d 9c"), PAIRS, POKER)
    narrator = Narrator(app)
    play(app, "stand")
    assert "21+3 −$5. Perfect Pairs +$60 (same colour)." in narrator.news()


def test_winning_lines_are_printed_once_each_and_read_out_by_seat():
    app = run(stacked("10h Qh 9c 9h  10d Jh 9s 9d"), "seats", "you you you")
    narrator = Narrator(betting(app, PAIRS, POKER))
    outcome = play(app, "stand stand stand").table.live.view.outcome
    assert side_wins_text(outcome) == (
        "21+3: flush and three of a kind · Perfect Pairs: same colour"
    )
    assert "Seat 2: 21+3 +$45 (flush). Seat 2: Perfect Pairs −$5." in narrator.news()


def test_a_round_keeps_its_pay_table_through_an_edit_a_reload_and_a_replay():
    storage = MemoryStorage()
    app = betting(stacked("10h 9s 10h 9c", storage), PAIRS)
    play(run(app, "side-pays", PAIRS, "same suit", "30:1"))
    run(app, "side-reset", PAIRS)
    app = act(tab(storage), "stand")
    assert app.table.session.bankroll == 100_000 + 1000 + 15_000
    app = land(run(tab(storage), "replay", "1"))
    assert app.table.replay.view.outcome.net == 16_000
    assert app.use(SideBetChoices).bets[PAIRS].bet == SideBet(PAIRS, 500)


@pytest.mark.parametrize("way", ["reload", "other tab", "backup"])
def test_the_first_deal_places_a_bet_however_it_came_to_be_stored(way):
    storage = MemoryStorage()
    other = tab(storage if way == "other tab" else MemoryStorage())
    first = betting(tab(storage), LADIES)
    if way == "reload":
        other = tab(storage)
    elif way == "other tab":
        other.notify("other-tab", "upcard:side-bets")
    else:
        plan = preview(other, make_backup(first, "2026-01-01").encode())
        assert "Adds the side bets and their pay tables." in plan.lines()
        other.step(lambda: restore(other, plan.backup))
    assert placed(run(other, "deal")) == {1: [(LADIES, 500)]}


def test_the_stored_sample_opens_whole():
    app = tab(MemoryStorage({"upcard:side-bets": sample("side-bets")}))
    choice = app.use(SideBetChoices).bets[POKER]
    assert choice.bet == SideBet(POKER, 1000, {"straight flush": 30, "flush": 2.5})
    assert (choice.is_on, choice.spots, app.notices) == (True, {0, 2}, {})


def test_each_bet_goes_on_its_own_seats_and_says_so():
    app = betting(run(tab(query="?seed=1"), "seats", "you other you you"), PAIRS, POKER)
    choices = app.use(SideBetChoices)
    run(run(app, "side-spot", PAIRS, 0, False), "side-spot", PAIRS, 1, False)
    assert "needs a seat" in refusal(app, "side-spot", PAIRS, 2, False)
    assert [choices.stake_text(name) for name in (POKER, PAIRS)] == ["$5 × 3", "$5 on seat 4"]

    run(run(app, "bet-spot", 2), "clear-bet")
    texts = [choices.stake_text(name) for name in (POKER, PAIRS)]
    assert texts == ["$5 on seats 1 and 3", "waits for a bet on seat 4"]
    assert placed(run(app, "deal")) == {1: [(POKER, 500)], 3: [(POKER, 500)]}


def pairs_on_the_right():
    """In chairs 3 and 4. Both have 21+3, and only the second has Perfect Pairs."""
    app = betting(run(tab(query="?seed=1"), "seats", "you you"), POKER, PAIRS)
    return run(app, "side-spot", PAIRS, 0, False)


@pytest.mark.parametrize(
    ("change", "bets"),
    [
        (("chair", "3 other"), {2: [POKER, PAIRS]}),
        (("chair", "1 you"), {1: [POKER], 2: [POKER], 3: [POKER, PAIRS]}),
        (("chair", "7 you"), {1: [POKER], 2: [POKER, PAIRS], 3: [POKER]}),
        (("chair", "4 empty"), {1: [POKER]}),
        (("seats", "you"), {1: [POKER, PAIRS]}),
        (("seats", "other other you"), {3: [POKER]}),
    ],
)
def test_a_side_bet_stays_on_its_seat_and_goes_with_it(change, bets):
    app = run(pairs_on_the_right(), *change)
    is_dropped = not any(PAIRS in names for names in bets.values())
    assert ("Perfect Pairs" in app.screen.toast) == is_dropped
    assert placed(run(app, "deal")) == {
        seat: [(name, 500) for name in names] for seat, names in bets.items()
    }


def test_a_side_bet_on_one_of_the_users_seats_waits_while_they_sit_at_a_links():
    storage = pairs_on_the_right().host.storage
    stored = storage.items["upcard:side-bets"]
    app = betting(tab(storage, "?seed=1&seats=you,you,other,you"))
    run(app, "chair", "2 empty")
    assert "a link's seats" in refusal(app, "side-spot", PAIRS, 0, True)
    assert app.use(SideBetChoices).stake_text(PAIRS) == "waits for your own seats"
    assert placed(run(app, "deal")) == {1: [(POKER, 500)], 3: [(POKER, 500)]}
    assert storage.items["upcard:side-bets"] == stored


def test_no_deal_goes_ahead_without_a_side_bet_that_the_bankroll_cannot_cover():
    app = betting(run(tab(query="?seed=1"), "set-bankroll", "19"), PAIRS, POKER)
    before = state(app)
    text = "$19 cannot cover $10 and $10 in side bets. Switch one off in Settings, or bet less."
    assert (refusal(app, "deal"), state(app)) == (text, before)
    assert placed(run(run(app, "side-on", POKER, False), "deal")) == {1: [(PAIRS, 500)]}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (("side-stake", PAIRS, "five"), "not 'five'. It stays $5."),
        (("side-stake", PAIRS, "0"), "whole dollars from $1"),
        (("side-stake", PAIRS, "2.50"), "whole dollars from $1"),
        (("side-pays", PAIRS, "mixed", ""), "such as 25 or 25:1, not ''. It stays 6 to 1."),
        (("side-pays", PAIRS, "mixed", "6.3"), "a whole number or a half"),
        (("side-pays", PAIRS, "flush", "6"), "Unknown line"),
        (("side-on", "royal match", True), "Unknown side bet"),
        (("side-spot", PAIRS, 1, True), "from 0 to 0"),
    ],
)
def test_a_bad_entry_changes_nothing(command, cause):
    app = betting(tab(), PAIRS)
    before = state(app)
    assert cause in refusal(app, *command)
    assert state(app) == before


def test_a_refusal_outlives_the_dialog():
    app = betting(tab())
    app.use(SeatingForm)
    run(app, "open-seating").run("side-stake", PAIRS, "x", errors=f"{ERRORS}1")
    assert not app.screen.toast
    app.notify("closed", DIALOG)
    assert app.screen.toast.endswith("It stays $5.")


def test_the_edge_follows_only_the_cards_of_rounds_that_the_felt_has_finished():
    app = stacked("10h 9s 10d 9c 5h 6h 7h 8h 5c", decks=2, shuffle_after=60)
    rules, first = app.table.rules, "10h 9s 10d 9c"
    fresh, after = (side_bet_odds(rules, POKER, seen=seen).ev for seen in ("", first))
    assert edge_now(play(app)) == fresh
    assert edge_now(run(app, "act", "stand")) == fresh
    assert edge_now(land(app)) == after != fresh
    assert figures.cards_left(app.table).text.endswith(
        "next round is dealt from 100 of the 104 cards."
    )
    assert edge_now(play(app)) == after
    assert edge_now(land(run(app, "act", "stand"))) == (
        side_bet_odds(rules, POKER, seen=f"{first} 5h 6h 7h 8h 5c").ev
    )


def test_a_shuffle_that_is_due_brings_back_the_fresh_edge():
    app = play(stacked("10h 9s 10d 9c", shuffle_after=4), "stand")
    assert edge_now(app) == side_bet_odds(app.table.rules, POKER).ev


def test_stacked_cards_that_no_deck_holds_give_no_figure():
    app = play(stacked("10h 10h 10h 10h", decks=1, shuffle_after=30), "stand")
    assert edge_now(app) is None
    assert "stacked" in figures.cards_left(app.table).text


def test_a_practice_hides_the_edge_that_would_give_the_count_away():
    app = tab()
    assert edge_now(app, LADIES)
    app.step(lambda: setattr(app.settings, "practice", True))
    assert edge_now(app, LADIES) is None


def test_the_main_games_cost_is_for_all_of_the_users_antes():
    app = run(tab(query="?rules=vegas&chart=basic"), "seats", "you you")
    app.use(Edge)
    # 0.4059% of $20, a hundred times.
    assert "costs $11.28 an hour, at $20 a round" in figures.main_game_text(answered(app))
