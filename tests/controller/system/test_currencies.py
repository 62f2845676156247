import pytest

from controller.system.amounts import AmbiguousAmountError, find_currency, read_money
from display.art.lettering import why_not_drawn


@pytest.mark.parametrize(
    ("code", "amount", "written"),
    [
        ("USD", 123_450, "$1,234.50"),
        ("gbp", -500, "-£5"),
        ("EUR", 5, "€0.05"),
        ("JPY", 1500, "¥1,500"),
        ("KWD", 1500, "KWD 1.500"),
        ("PLN", 750, "zł 7.50"),
        ("CAD", 100, "CA$1"),
        ("ARS", 100, "ARS 1"),  # Its own symbol is the US dollar's.
        ("BDT", 100, "BDT 1"),  # The font has no Bengali.
        ("tokens", 1, "1 token"),
        ("Tokens", 2000, "2,000 tokens"),
    ],
)
def test_money_is_written_with_its_symbol_and_decimals(code, amount, written):
    assert find_currency(code).write(amount) == written
    assert not why_not_drawn(written)


@pytest.mark.parametrize(
    ("code", "typed", "amount"),
    [
        ("USD", "$7.50", 750),
        ("GBP", "£7,50", 750),
        ("GBP", "7.5 gbp", 750),
        ("GBP", "$7.50", None),
        ("JPY", "¥1,500", 1500),
        ("JPY", "1.500", 1500),
        ("JPY", "7.5", None),
        ("KWD", "1.255", 1255),
        ("KWD", "0,250", 250),
        ("KWD", "1,000.250", 1_000_250),
        ("KWD", "1.2555", None),
        ("tokens", "20 tokens", 20),
    ],
)
def test_money_is_read_in_its_own_decimals(code, typed, amount):
    assert read_money(typed, find_currency(code)) == amount


def test_a_comma_before_three_digits_is_ambiguous_in_dinars():
    with pytest.raises(AmbiguousAmountError, match=r"type 1500 or 1\.500$"):
        read_money("1,500", find_currency("KWD"))


@pytest.mark.parametrize("name", ["", "£", "pounds", "chips", "QQQ"])
def test_an_unknown_currency_is_refused(name):
    with pytest.raises(ValueError, match="ISO 4217"):
        find_currency(name)
