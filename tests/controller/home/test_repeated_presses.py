import pytest

from display.events import KeyChange
from hardware.seats import Key
from tests.controller.home.hosting import seat_people


@pytest.fixture
def four(table):
    seat_people(table, "Ann", "Bob", "Cy", "Di")
    table.tap("Play")
    table.wait(2)
    return table


def tap_at_once(table, position):
    table.send(*table.tapping(table.table.prompt.buttons[position].target))


def press_key(table, name):
    for down in (True, False):
        if not table.panel.intercept(KeyChange(name, down)):
            table.send(KeyChange(name, down))
        table.tick()
        table.tick()


WAYS = {
    "touch": lambda table: tap_at_once(table, 0),
    "enter": lambda table: press_key(table, "return"),
    "the simulator's arrows": lambda table: press_key(table, "left"),
}


@pytest.mark.parametrize("gap", [0.1, 0.35, 0.6, 0.9])
@pytest.mark.parametrize("way", WAYS)
def test_no_run_of_presses_acts_for_the_next_player(four, way, gap):
    four.panel = four.loop._side_panel
    for _ in range(8):
        WAYS[way](four)
        four.wait(gap)
    assert len(four.hand.moves) == 1
    four.wait(1)
    WAYS[way](four)
    assert len(four.hand.moves) == 2


def test_the_next_player_s_own_button_does_not_wait_for_the_screen_to_rest(four):
    tap_at_once(four, 0)
    four.wait(0.3)
    four.set_button(four.croupier.asked.place, Key.LEFT, True)
    assert len(four.hand.moves) == 2


def test_a_second_tap_on_next_hand_does_not_bet_for_the_first_player(four):
    four.tap("Fold", "Fold", "Fold", "Next hand")
    four.wait(0.7)
    tap_at_once(four, 2)
    assert four.hand.moves == []


def test_a_double_press_does_not_also_answer_one_s_own_next_question(table):
    seat_people(table, "Ann", "Bob")
    table.tap("Play", "Call")
    place = table.croupier.asked.place
    table.press(place, Key.MIDDLE)
    assert (table.croupier.asked.place, "Stand pat" in table.lit()) == (place, True)
    table.wait(0.35)
    table.set_button(place, Key.MIDDLE, True)
    assert len(table.hand.moves) == 2
