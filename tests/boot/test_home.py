"""A home table, installed as the README says, plays through each of the kernel's devices."""

import tomllib

import pytest

from tests.boot import far_ends
from tests.boot.guest import TOUCH_DISPLAY_2, wait_for
from tests.boot.table import Table

BARE_CLOTH = (0.03, 0.03)


def test_the_table_comes_up_by_itself(guest, home_disk):
    guest.boot(home_disk)
    table = Table(guest)
    table.see("Pick a game")
    table.see("Play")
    guest.screenshot("upright")
    wait_for("the table to be ready", lambda: table.service("ActiveState") == "active")
    assert table.service("NRestarts") == "0"


def test_a_hand_is_played_by_touch_while_another_finger_rests_on_the_glass(dealing):
    dealing.begin_hand()
    dealing.touch(BARE_CLOTH, finger=0, lift=False)
    dealing.finish_hand(lambda: dealing.decide_by_touch(finger=1))
    dealing.guest.call("touch", 0, None)


@pytest.mark.parametrize(
    ("wired", "seats"), [(4, [1, 3, 4]), (9, [1, 5, 9])], ids=["header", "expanders"]
)
def test_a_hand_is_played_by_buttons_and_the_lamps_follow(home, wired, seats):
    guest = home.guest
    guest.run(f"feltwork init home --seats {wired} --config /tmp/{wired}.toml")
    written = guest.run(f"cat /tmp/{wired}.toml")
    buttons = tomllib.loads(written)["buttons"] | {"i2c_bus": guest.call("power_expanders")}
    home.start(buttons=buttons, cards={"source": "screen"})
    home.seat_people(*seats[1:])
    home.begin_hand()
    home.decide_by_button()

    wait_for("a lamp", home.lamps)
    guest.run("systemctl stop feltwork")
    assert home.lamps() == []
    guest.run("systemctl start feltwork")

    home.finish_hand(home.decide_by_button)
    assert sorted(home.store.deciders()) == sorted(seats * 3)
    assert home.lamps() == []


def test_a_hand_is_dealt_over_a_reader_that_the_table_finds_by_itself(home):
    tags = list(far_ends.CARDS)[::9]
    far_ends.enrol_deck(home.guest)
    with far_ends.reader(home.guest) as chip:
        home.start(cards={"source": "reader"})
        home.seat_people(2)
        home.begin_hand()
        for count, tag in enumerate(tags, 1):
            home.insist(
                lambda tag=tag: chip.pass_card(tag),
                lambda count=count: len(home.store.entries("CardRead")) == count,
            )
        home.finish_hand(home.decide_by_button)
    assert home.store.cards_dealt() == "".join(map(far_ends.CARDS.get, tags))


def test_a_hand_is_dealt_by_the_shuffler(home):
    far_ends.enrol_deck(home.guest)
    with far_ends.shuffler(home.guest) as mechanism:
        port = home.guest.serial_port("shuffler")
        home.start(cards={"source": "shuffler", "shuffler_port": port, "riffles": 1})
        home.seat_people(2)
        home.begin_hand()
        home.finish_hand(home.decide_by_button)
    assert len(mechanism.out) == 6
    assert home.store.cards_dealt() == "".join(map(far_ends.CARDS.get, mechanism.out))


def test_the_same_hand_goes_on_after_a_power_cut_and_after_a_hang(dealing):
    guest = dealing.guest
    guest.run("sync")  # The settings are the owner's to save. The hand is the table's.
    dealing.begin_hand()
    dealing.decide_by_button()
    dealing.see("Check")
    shown = dealing.store.journal()
    guest.pull_plug()
    guest.switch_on()
    dealing.see("Check")
    assert dealing.store.journal() == shown

    dealing.decide_by_button()
    dealing.see("Stand pat")
    shown = dealing.store.journal()
    guest.run(f"kill -STOP {dealing.service('MainPID')}")
    wait_for("systemd to restart the table", lambda: dealing.service("NRestarts") == "1")
    wait_for("the table to be ready", lambda: dealing.service("ActiveState") == "active")
    assert "Watchdog timeout" in guest.run("journalctl --unit feltwork")
    assert dealing.store.journal() == shown
    dealing.finish_hand(dealing.decide_by_touch)


def test_picture_and_touch_turn_together_on_a_portrait_panel(guest, home_disk):
    guest.boot(home_disk, TOUCH_DISPLAY_2)
    table = Table(guest)
    table.see("Pick a game")
    table.start(screen={"rotation": 90}, cards={"source": "screen"})
    table.seat_people(2)
    guest.screenshot("rotated")
    table.begin_hand()
    table.finish_hand(table.decide_by_touch)
