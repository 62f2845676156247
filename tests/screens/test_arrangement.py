from string import ascii_uppercase

from display.layout.screen import Viewport, lay_out
from hardware.seats import Key
from tests.controller.home.hosting import check_down, seat_people
from tests.controller.sitting import sitting


def letters_in_reading_order(scene, size):
    keys = sorted(lay_out(scene, Viewport(size), {}).targets(), key=lambda key: key.box[1::-1])
    labels = [key.target.rpartition("/")[2] for key in keys]
    return "".join([label for label in labels if len(label) == 1 and label.isalpha()])


def test_the_keyboard_is_qwerty_where_that_fits_and_alphabetical_in_portrait(tmp_path):
    with sitting(tmp_path) as table:
        table.tap("Seat 3", "A new name")
        assert letters_in_reading_order(table.scene, (800, 480)) == "QWERTYUIOPASDFGHJKLZXCVBNM"
        assert letters_in_reading_order(table.scene, (720, 1280)) == ascii_uppercase


def test_the_winning_hand_is_named_in_the_middle_only_if_it_was_shown(tmp_path):
    with sitting(tmp_path) as table:
        seat_people(table, "Ada", "Tom")
        table.tap("Play", "Fold")
        assert table.table.headline == ""
        table.tap("Next hand")
        check_down(table)
        assert {seat.status for seat in table.table.seats if seat.won} == {table.table.headline}


def test_a_tap_on_a_name_turns_crazy_4_and_betting_by_buttons_does_not(tmp_path):
    with sitting(tmp_path) as table:
        seat_people(table, "Ada", "Tom", "Zoë")
        table.tap("Crazy 4 Poker", "Play")
        table.press(1, Key.RIGHT)
        assert (table.table.near, table.table.prompt.place) == (1, 0)
        table.touch(table.seat("Zoë"))
        assert (table.table.near, table.table.prompt.place) == (2, 2)
