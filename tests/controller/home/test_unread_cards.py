import pytest

from engine.cards import UNKNOWN, format_cards
from tests.controller.home.hosting import check_down, pick_cards, seat_people, stacks
from tests.controller.sitting import audited, sitting


@pytest.fixture
def table(tmp_path):
    with sitting(tmp_path, cards="unread") as table:
        yield table
    assert audited(tmp_path).problems == []


def brag_showdown(table):
    seat_people(table, "Ann", "Bob", "Cy")
    table.tap("Play")
    assert table.table.prompt.note == "Deal 3 cards each, from Bob"
    check_down(table)


def test_the_computer_cannot_play_cards_that_nobody_reads_but_crazy_4_is_dealt_on_screen(table):
    assert "Play" in table.lit()
    table.tap("Player 2", "Casual computer", "Back")
    assert "Play" not in table.lit()
    assert "cannot play cards" in table.words
    table.tap("Crazy 4 Poker", "Play")
    table.touch(table.spot("Ante"))
    table.tap("Deal")
    assert UNKNOWN not in [part.card for part in table.table.seats[0].cards]


def test_hands_are_named_in_two_taps_a_card_or_mucked(table):
    brag_showdown(table)
    table.tap("Enter cards")
    pick_cards(table, "9c9d2h")
    table.tap("Muck", "Enter cards", "9")
    assert {"♣", "♦", "♥"} & set(table.lit()) == {"♥"}
    table.type("h")
    for letter in "10S8s":
        table.type(letter)
    assert stacks(table) == {"Ann": 1040, "Bob": 980, "Cy": 980}


def test_the_host_can_name_a_split_and_undo_it(table):
    brag_showdown(table)
    table.tap("Name the winner", "Ann", "Cy", "Split the pot")
    assert stacks(table) == {"Ann": 1010, "Bob": 980, "Cy": 1010}
    table.tap("Menu", "Undo", "Name the winner", "Bob", "Award the pot")
    assert stacks(table) == {"Ann": 980, "Bob": 1040, "Cy": 980}


def test_mending_a_card_at_the_showdown_pays_the_right_player(table):
    brag_showdown(table)
    for cards in ("9c9d2h", "KsQd3c"):
        table.tap("Enter cards")
        pick_cards(table, cards)
    table.tap("Muck")
    assert stacks(table)["Bob"] == 1040
    table.tap("Menu", "Mend a card", "Q♦")
    pick_cards(table, "Kd")
    assert stacks(table) == {"Ann": 980, "Bob": 980, "Cy": 1040}
    assert table.scene.banner.detail == "The Q♦ is the K♦"


def test_push_poker_takes_its_face_up_cards_through_the_picker(table):
    seat_people(table, "Ann", "Bob", "Cy", "Di")
    table.tap("Options", "Cards", "Name", "Back", "Push Poker", "Play")
    assert table.scene.sheet.title == "Deal Bob 1 card face up"
    pick_cards(table, "2c")
    table.tap("Push")
    table.tap("See the table", "Name the card")
    for card in ("Ah", "5d", "6d"):
        pick_cards(table, card)
        table.tap("Keep")
    table.tap("Check", "Menu", "Mend a card", "2♣")
    pick_cards(table, "3c")
    assert format_cards(part.card for part in table.seat("Cy").cards) == "??3c"
    table.tap("Menu", "Mend a card", "A♥")
    pick_cards(table, "2h")
    banner = table.scene.banner
    assert banner.text == "The 2♥ would change who opened the betting"
    assert banner.detail == "Let the hand stand, or declare a misdeal"


def test_a_draw_can_be_undone_until_play_moves_on(table):
    seat_people(table, "Ann", "Bob")
    table.tap("Play", "Call", "Check")
    table.tap("Change 2", "Menu", "Undo")
    assert table.croupier.asked.name == "Bob"
