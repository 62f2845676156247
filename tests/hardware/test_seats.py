import queue
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.faults import DeviceFault, HardwareError
from hardware.lines.pins import parse_pin
from hardware.lines.switches import SAMPLE_SECONDS, STUCK_SECONDS, Debouncer
from hardware.poller import Poller
from hardware.seats import ButtonChange, Key, SeatButtons, SeatPins
from hardware.simulated.seats import SimulatedSeats
from hardware.wiring import Wiring, connect_chips, open_buttons


class Table(SimulatedSeats):
    now = 0.0

    def run(self, seconds=0.03):
        events, end = [], self.now + seconds
        while self.now < end:
            self.now += SAMPLE_SECONDS
            events += self.buttons.poll(self.now)
        return events

    def lit(self):
        return {seat for seat in range(self.buttons.places) if self.lamp(seat)}


@pytest.mark.parametrize("count", [2, 4, 9])
def test_every_button_reports_its_own_seat_however_brief_the_click(count):
    table = Table(count)
    for seat in range(count):
        for key in Key:
            table.press(seat, key, True)
            table.press(seat, key, False)
            assert table.run() == [ButtonChange(seat, key, True), ButtonChange(seat, key, False)]


@pytest.mark.parametrize("count", [2, 9])
def test_each_lamp_lights_alone_and_all_go_off_on_exit(count):
    table = Table(count)
    for seat in range(count):
        table.buttons.light(frozenset({seat}))
        table.run()
        assert table.lit() == {seat}
    table.buttons.close()
    assert table.lit() == set()


@given(st.floats(0, SAMPLE_SECONDS), st.floats(0, 0.008), st.randoms())
def test_a_30_ms_press_counts_once_within_10_ms_of_its_chatter_ending(phase, chatter, rng):
    debouncer, changes = Debouncer(0), []
    for sample in range(20):
        now = phase + sample * SAMPLE_SECONDS
        chattering = now < chatter or 0.03 <= now < 0.03 + chatter
        level = rng.getrandbits(1) if chattering else int(now < 0.03)
        changes += [(closed, now) for _, closed in debouncer.sample(level, now)]
    assert [closed for closed, _ in changes] == [True, False]
    assert changes[0][1] <= chatter + 0.01


def test_a_spike_is_no_press():
    table, pin = Table(2), parse_pin("GPIO5")
    table.set_contact(pin, True)
    events = table.run(SAMPLE_SECONDS / 2)
    table.set_contact(pin, False)
    assert events + table.run() == []


def test_a_stuck_button_is_let_go_and_reported_until_it_is_freed():
    table = Table(2)
    table.press(1, Key.PEEK, True)
    _, release, fault = table.run(STUCK_SECONDS + 1)
    assert release == ButtonChange(1, Key.PEEK, False)
    assert "Seat 2's peek button is stuck" in fault.message
    table.press(1, Key.PEEK, False)
    assert table.run() == [DeviceFault(fault.device, None)]


def test_a_button_that_is_down_at_the_start_is_no_press():
    table = Table(9)
    table.set_contact(parse_pin("0x20.A0"), True)
    buttons = SeatButtons(table.wiring.seats, connect_chips(table.wiring, None, lambda: table.bus))
    assert buttons.poll(0) + buttons.poll(1) == []
    (fault,) = buttons.poll(STUCK_SECONDS)
    assert "0x20.A0" in fault.message


def test_an_expander_that_resets_presses_nothing_and_gets_its_lamp_back():
    table = Table(9)
    table.buttons.light(frozenset({4}))
    table.run()
    table.bus.chips[0x21].reset()
    assert table.run() == []
    assert table.lit() == {4}


def test_a_lost_expander_lets_go_of_its_buttons_and_comes_back_by_itself():
    table = Table(9)
    table.press(8, Key.PEEK, True)
    table.run()
    table.bus.chips[0x22].connected = False
    table.press(0, Key.LEFT, True)
    release, fault, other_seat = table.run(2)
    assert release == ButtonChange(8, Key.PEEK, False)
    assert "Expander 0x22 does not answer" in fault.message
    assert other_seat == ButtonChange(0, Key.LEFT, True)
    table.bus.chips[0x22].connected = True
    assert table.run(1) == [DeviceFault(fault.device, None)]


@pytest.mark.parametrize(
    ("pin", "words"),
    [
        ("gpio6", "GPIO6 is used twice: for Seat 1's left button and for Seat 1's middle"),
        ("GPIO2", "I2C"),
        ("GPIO14", "serial port"),
        ("GPIO40", "not on the header"),
        ("0x20.B7", "only as outputs"),
        ("17", 'write "GPIO17"'),
    ],
)
def test_the_settings_refuse_a_pin_with_the_reason(pin, words):
    with pytest.raises(ValueError, match=words):
        Wiring((SeatPins(pin, "GPIO6", "GPIO13", "GPIO19"),))


@pytest.mark.skipif(any(Path("/dev").glob("gpiochip*")), reason="this machine has pins")
def test_a_machine_without_pins_says_so_unless_none_are_wired():
    with pytest.raises(HardwareError, match="no GPIO pins"):
        open_buttons(Wiring())
    assert open_buttons(Wiring(seats=())).places == 0


def test_a_bug_in_a_device_thread_is_reported_and_polling_goes_on(monkeypatch):
    monkeypatch.setattr("hardware.poller._REST_AFTER_ERROR", 0)
    answers, events = iter([None, ["card"]]), queue.SimpleQueue()
    poller = Poller("The reader", lambda now: next(answers, []), events.put)
    fault, card, healed = (events.get(timeout=30) for _ in range(3))
    poller.stop()
    assert "The reader failed (TypeError)" in fault.message
    assert (card, healed) == ("card", DeviceFault("The reader", None))
