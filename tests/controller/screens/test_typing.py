import pytest

from controller.system.amounts import AmbiguousAmountError, read_amount, read_money
from display.art.lettering import Face, wrap
from display.events import KeyChange, Typed
from engine.currency import USD
from tests.controller.home.hosting import seat_people, stacks

ENTER = KeyChange("return", True), KeyChange("return", False)


@pytest.fixture
def buying(table):
    seat_people(table, "Ann", "Bob")
    table.tap("Play", "Menu", "Misdeal", "Misdeal")
    table.touch(table.seat("Ann"))
    table.tap("Buy more")
    return table


@pytest.mark.parametrize(
    ("cents", "forms"),
    [
        (750, ["7.50", "7,50", "7.5", "7,5", "$7.50", "7,50 $", " 07.50 "]),
        (50, [".5", ",50", "0,50"]),
        (200_000, ["2000", "2000.", "2,000", "2 000", "2\u202f000", "2'000", "2.000,00"]),
        (123_456_750, ["1,234,567.5", "1.234.567,50", "12,34,567.50", "1 234 567,5"]),
        (100_000_000, ["1.000.000", "1,000,000"]),
        (None, ["", ".", "1.2.3", "1,000,50", "0,500", "1234,567", "2k", "-5", "1e3", "9" * 5000]),
    ],
)
def test_dollars_are_read_as_people_type_them(cents, forms):
    assert {form: read_money(form, USD) for form in forms} == dict.fromkeys(forms, cents)


def test_a_point_before_three_digits_is_ambiguous_where_cents_are_allowed():
    with pytest.raises(AmbiguousAmountError, match=r"type 20000 or 20\.00$"):
        read_amount("20.000", 2)


@pytest.mark.parametrize(
    ("typed", "bought"),
    [("2.000", 2000), ("2,000", 2000), ("2 000", 2000), ("20,00", 20), ("7,50", 0), ("2k", 0)],
)
def test_a_buy_in_is_what_was_meant_or_nothing(buying, typed, bought):
    buying.enter(typed)
    assert stacks(buying)["Ann"] == 1000 + bought


@pytest.mark.parametrize("typed", ["-500", "\u2212500", "500-", "10-20", "1/2", "5+5"])
def test_an_amount_with_a_sign_in_it_is_refused(buying, typed):
    buying.enter(typed)
    assert stacks(buying)["Ann"] == 1000
    assert "Type a whole number" in buying.words


def test_the_grey_example_is_never_entered(buying):
    assert "1,000" in buying.words
    assert "Done" not in buying.lit()
    buying.send(*ENTER)
    assert (stacks(buying)["Ann"], buying.scene.sheet.title) == (1000, "Chips for Ann")


@pytest.mark.parametrize("typed", ["", "25"])
def test_the_usual_buy_in_has_a_button_of_its_own(buying, typed):
    buying.type(typed)
    buying.tap("Buy 1,000")
    assert stacks(buying)["Ann"] == 2000
    assert buying.scene.sheet is None


def test_enter_counts_when_it_comes_with_the_digits(buying):
    buying.send(Typed("5"), Typed("0"), *ENTER)
    assert stacks(buying)["Ann"] == 1050


def test_a_number_pad_takes_digits_by_their_keys_under_a_french_layout(buying):
    for digit, typed in ("6-", "0à", "0à"):
        buying.send(KeyChange(digit, True), KeyChange(digit, False), Typed(typed))
    buying.send(*ENTER)
    assert stacks(buying)["Ann"] == 1600


@pytest.mark.parametrize(("name", "letter"), [("王伟", "王"), ("Dan דן", "ד"), ("Al🙂", "🙂")])
def test_a_name_that_cannot_be_drawn_is_refused_with_the_reason(table, name, letter):
    seat_people(table, name)
    assert f"cannot draw “{letter}”" in table.scene.sheet.subtitle
    assert stacks(table) == {}


def test_a_name_in_the_fonts_alphabets_is_taken(table):
    seat_people(table, "Nguye\u0302\u0303n\xa0An", "Νίκος", "Иван ♠")
    assert list(stacks(table)) == ["Nguyễn An", "Νίκος", "Иван ♠"]


def test_other_text_shows_a_mark_for_each_letter_that_the_font_lacks():
    assert wrap("Zoë 王伟 ♠", Face(20), 500) == ("Zoë ?? ♠",)


def test_a_command_takes_amounts_in_the_same_way(feltwork):
    def simulate(ante):
        return feltwork("simulate", "crazy4", "--hands", 1, "--ante", ante)

    assert "$7.50" in simulate("7,50").stdout
    assert "type 7500 or 7.50" in simulate("7.500").stderr
