"""Amounts as people type and read them."""

import pytest

from game.core.errors import InputError
from game.core.money import format_money, parse_money


@pytest.mark.parametrize(
    ("text", "cents"),
    [("25", 2500), (" $ 1,000 ", 100_000), ("7.5", 750), ("7.0500", 705), (".5", 50), ("0", 0)]
    + [
        (text, 20_000)
        for text in (
            "+$200",
            "$+200",
            "+ $ 200",
            "200$",
            "200 dollars",
            "$0.2k",
            "2e2",
            "€200",
            "200 euros",
        )
    ],
)
def test_typed_amounts(text, cents):
    assert parse_money(text, "bet") == cents


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "empty"),
        ("-5", "negative"),
        ("$−5", "negative"),
        ("1.2345", "fraction of a cent"),
        ("$10.000", "10,000 or 10[?]"),
        ("7,5", "75 or 7.5[?]"),
        ("nan", "amount in dollars"),
        ("$5$", "amount in dollars"),
        ("1$0", "amount in dollars"),
        ("2 billion", "over the limit"),
        pytest.param("9" * 5000, "amount in dollars", id="huge"),
    ],
)
def test_bad_amounts(text, cause):
    with pytest.raises(InputError, match=f"The bet .*{cause}"):
        parse_money(text, "bet")


def test_written_amounts():
    written = [format_money(cents, signed=True) for cents in (123_405, -750, 0)]
    assert written == ["+$1,234.05", "−$7.50", "$0"]
