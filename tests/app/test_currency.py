"""The currency's sign starts from the browser's region, and is the user's own once chosen."""

import pytest

from game.app.app import App
from game.app.code.player_messages import RunNextTest, read_player_request, write_player_request
from game.app.saving.backups import make_backup, preview, restore
from game.app.sharing import make_link
from game.core.errors import InputError
from game.core.money import format_money, use_currency
from game.formats.link import write_link
from tests.app.driving import refusal, run, saved, tab
from tests.app.host import MemoryStorage, fake_host


def tab_in(region, storage=None):
    return App(fake_host(storage)._replace(region=region))


@pytest.mark.parametrize(
    ("region", "text"),
    [("GB", "£7.50"), ("IE", "€7.50"), ("IN", "₹7.50"), ("CA", "$7.50"), ("", "$7.50")],
)
def test_the_region_gives_the_first_sign(region, text):
    tab_in(region)
    assert format_money(750) == text


def test_only_a_choice_is_saved():
    storage = MemoryStorage()
    run(tab_in("GB", storage), "speed", "brisk")
    app = tab_in("FR", storage)
    assert app.settings.currency_sign == "€"
    run(app, "currency", "$")
    assert format_money(100) == "$1"
    assert tab_in("FR", storage).settings.currency_sign == "$"


def test_the_choice_is_backed_up_and_is_in_no_link():
    app = tab(MemoryStorage())
    link = write_link(make_link(app))
    run(app, "currency", "₹")
    assert write_link(make_link(app)) == link
    backup, other = make_backup(app, "2026-01-01"), tab(MemoryStorage())
    restore(other, preview(other, backup.encode()).backup)
    saved(other)
    assert format_money(100) == "₹1"


def test_the_players_worker_takes_the_sign_from_each_request():
    tab_in("GB")
    request = write_player_request(RunNextTest())
    use_currency("$")
    read_player_request(request)
    assert format_money(100) == "£1"


def test_refusals_name_the_currency():
    app = tab_in("GB")
    assert "currency" in refusal(app, "currency", "doubloons")
    run(app, "bet", "£7.50")
    with pytest.raises(InputError, match=r"whole pounds, and £7\.50 is not"):
        app.play.deal()
