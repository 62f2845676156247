import os
import time

import pytest
from gpiozero.pins.mock import MockFactory
from hypothesis import given
from hypothesis import strategies as st

from hardware.faults import DeviceFault, Problem
from hardware.kiosk import devices
from hardware.kiosk.cabinet import DoorMoved, KeyTurned, PulseCounter
from hardware.kiosk.printer import Printed, Ticket, escpos_encoder
from hardware.lines.header import Header
from hardware.pi.system import clock_problem
from hardware.simulated.kiosk import WIRING, SimulatedCabinet, SimulatedPrinter
from hardware.wiring import Wiring

TICKET = Ticket(3, "$20", ("Café Royal",), "12345678901234567890")


@given(st.lists(st.tuples(st.integers(20, 400), st.integers(20, 400), st.integers(0, 3))))
def test_each_pulse_counts_once_through_chatter_and_spikes_however_late_it_is_read(pulses):
    counter, now = PulseCounter(), 0
    for width, gap, bounces in pulses:
        chatter = [step / 2 for step in range(2 * bounces)]
        breaks = [width / 2, width / 2 + 1] * bool(bounces)
        spike = [width + gap / 2, width + gap / 2 + 1]
        for at, offset in enumerate((*chatter, bounces, *breaks, width, *spike)):
            counter.edge((now + offset) / 1000, at % 2)
        now += width + gap
    assert (counter.take(), counter.take()) == (len(pulses), 0)


def test_the_coin_pins_edges_reach_the_counter(monkeypatch):
    factory, times = MockFactory(), iter(range(1000))
    monkeypatch.setattr("gpiozero.pins.mock.monotonic", lambda: next(times) * 0.02)
    monkeypatch.setattr(devices, "open_header", lambda _, __, *bits: Header(factory, *bits))
    cabinet = devices.open_cabinet(WIRING, Wiring())
    for _ in range(3):
        factory.pin(17).drive_low()
        factory.pin(17).drive_high()
    door, key, pulses = cabinet.poll(0)
    assert (door, key, pulses.count) == (DoorMoved(True), KeyTurned(False), 3)


def test_an_enable_line_that_is_left_high_lets_no_coin_in():
    cabinet = SimulatedCabinet()
    cabinet.poll(0)
    assert not cabinet.accepting(0)
    cabinet.driver.accept_until(100)
    cabinet.poll(1)
    assert not cabinet.is_closed(WIRING.enable)
    assert (cabinet.accepting(1.01), cabinet.accepting(1.2)) == (True, False)


def test_a_coin_line_that_stays_closed_is_a_jam():
    cabinet = SimulatedCabinet()
    cabinet.poll(0)
    cabinet.set_switch(WIRING.coin, True)
    assert cabinet.poll(1) == []
    assert "jammed" in cabinet.poll(4)[0].message
    cabinet.set_switch(WIRING.coin, False)
    assert cabinet.poll(5) == [DeviceFault("The coin acceptor", None)]


def test_paper_that_runs_out_during_a_ticket_fails_it():
    printer, events = SimulatedPrinter(), []
    printer.driver.print(TICKET)
    for step in range(40):
        events += printer.poll(step / 10)
        printer.has_paper = not printer.tickets
    assert events[-1] == Printed(3, Problem("The printer is out of paper", "Put in a new roll."))


@pytest.mark.parametrize(("mishap", "words"), [("cover_open", "cover is open"), ("jammed", "jam")])
@pytest.mark.parametrize("midway", [True, False])
def test_an_open_cover_or_a_jammed_cutter_fails_a_ticket(mishap, words, midway):
    printer, events = SimulatedPrinter(), []
    printer.driver.print(TICKET)
    for step in range(40):
        setattr(printer, mishap, bool(printer.tickets) or not midway)
        events += printer.poll(step / 10)
    (printed,) = [event for event in events if isinstance(event, Printed)]
    assert words in str(printed.problem)


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        (b"\x12\x12", ""),
        (b"\x12\x1e", ""),  # The roll is near its end.
        (b"\x1a\x12", ""),  # Someone is holding the feed button.
        (b"\x16\x12", "cover is open"),
        (b"\x32\x12", "out of paper"),
        (b"\x12\x72", "out of paper"),
        (b"\x52\x12", "jammed"),
        (b"\x12", "does not answer"),
    ],
)
def test_the_two_status_bytes_are_read_as_esc_pos_defines_them(answers, words):
    printer = SimulatedPrinter()
    events = printer.driver.poll(0)
    assert printer.cable.device_read() == bytes([0x10, 4, 2, 0x10, 4, 4])
    for byte in answers:
        printer.cable.device_write(bytes([byte]))
        events += printer.driver.poll(0.5)
    assert printer.driver.ready == (not words)
    events += printer.driver.poll(3)
    assert words in "".join(event.message for event in events)


def test_a_ticket_is_text_a_qr_code_and_a_cut(capsys):
    data = escpos_encoder()(TICKET)
    assert data.startswith(b"\x1b@")
    assert b"$20\n" in data
    assert b"\x1d(k\x17\x001P0" + TICKET.code.encode() in data
    assert data.endswith(b"\x1dV\x00")
    assert capsys.readouterr().out == ""


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_a_usb_printer_that_takes_no_more_is_an_error_and_not_a_wait(tmp_path):
    os.mkfifo(tmp_path / "lp0")
    port = devices.UsbPrinterPort(str(tmp_path / "lp0"))
    assert port.read() == b""
    with pytest.raises(OSError, match="takes no more"):
        port.write(bytes(10**7))
    port.close()


RIGHT, UNSET = {"since_epoch": 1_800_000_000}, {"since_epoch": 946684800}
NO_BATTERY = RIGHT | {"battery_voltage": 4000}


@pytest.mark.parametrize(
    ("clocks", "problem"),
    [
        ([], "No battery clock"),
        ([{}], "gives no time"),
        ([UNSET], "is wrong"),
        ([NO_BATTERY], "flat or missing"),
        ([RIGHT | {"battery_voltage": 3_000_000}], ""),
        ([NO_BATTERY, RIGHT], ""),  # A DS3231 on a Pi 5.
        ([NO_BATTERY, UNSET], "--rtc /dev/rtc1"),
    ],
)
def test_only_a_sound_battery_clock_is_believed(tmp_path, monkeypatch, clocks, problem):
    monkeypatch.setattr(time, "time", lambda: 1_800_000_010)
    for number, files in enumerate(clocks):
        (tmp_path / f"rtc{number}").mkdir()
        for name, value in files.items():
            (tmp_path / f"rtc{number}" / name).write_text(f"{value}\n")
    assert problem in clock_problem(tmp_path) if problem else clock_problem(tmp_path) == ""
