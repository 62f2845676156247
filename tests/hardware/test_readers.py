import os
from random import Random

import pytest
import serial

from hardware.cards.devices import CardDevices, connect_reader, probe
from hardware.cards.events import Scanned
from hardware.cards.readers import READER, LineScanner
from hardware.links.link import Link
from hardware.simulated.cable import SimulatedCable
from hardware.simulated.card_devices import TAGS, SimulatedReader
from hardware.simulated.pn532 import SimulatedPn532
from tests.firmware.pico import pty
from tests.hardware.bench import Bench, on_a_pty
from tests.sizes import FULL_SIZE

TAG, OTHER = list(TAGS.values())[:2]


def test_adafruits_driver_and_ours_both_accept_the_simulated_chip():
    from adafruit_pn532.uart import PN532_UART

    chip = SimulatedPn532()
    chip.resting = TAG
    with on_a_pty(chip) as port:
        with serial.Serial(port, 115200, timeout=0.05) as uart:
            theirs = PN532_UART(uart)
            assert theirs.firmware_version == (0x32, 1, 6, 7)
            assert theirs.read_passive_target(timeout=30).hex().upper() == TAG
        assert probe(connect_reader(CardDevices(reader_port=port)), 30) == ""


def test_a_card_left_on_the_reader_counts_once_through_misses_an_outage_and_a_reset():
    reader = SimulatedReader(Random(1))
    bench = Bench(reader)
    reader.chip.resting, reader.chip.misses_alternate_polls = TAG, True
    assert bench.run(3) == [Scanned(TAG)]
    reader.cable.plugged_in = False
    assert bench.run(3) == []
    assert "Plug in its cable" in bench.fault
    reader.cable.plugged_in = True
    reader.reset()
    assert (bench.run(3), bench.fault) == ([], "")
    reader.chip.resting = ""
    bench.run(1)
    reader.chip.resting = TAG
    assert bench.run(1) == [Scanned(TAG)]


@pytest.mark.parametrize("trouble", ["silent", "babbling"])
def test_a_reader_that_makes_no_sense_is_reported_and_heals(trouble):
    reader = SimulatedReader(Random(1))
    bench = Bench(reader)
    setattr(reader.cable, trouble, True)
    bench.run(3)
    assert "does not answer" in bench.fault
    setattr(reader.cable, trouble, False)
    reader.chip.pass_card(TAG)
    assert (bench.run(1), bench.fault) == ([Scanned(TAG)], "")


def test_no_card_is_lost_doubled_or_misnamed_on_a_link_that_mangles_its_frames():
    """A person holds each card on the reader until it is acknowledged, and a little longer."""
    reader = SimulatedReader(Random(1))
    bench, known = Bench(reader), {Scanned(tag) for tag in TAGS.values()}
    reader.cable.noise = 0.05
    for tag in list(TAGS.values()) * (193 if FULL_SIZE else 4):
        reader.chip.resting, scans = tag, []
        for _ in range(100):
            # A frame's checksum is one byte, so damage can yield a tag, but none from the deck.
            scans += [scan for scan in bench.run(0.1) if scan in known]
            if scans:
                break
        scans += [scan for scan in bench.run(0.3) if scan in known]
        assert scans == [Scanned(tag)]


@pytest.fixture
def scanner():
    cable = SimulatedCable(Random(1))
    bench = Bench(LineScanner(Link(READER, cable.open)))
    bench.tick()
    bench.send = cable.device_write
    return bench


@pytest.mark.parametrize("form", ["{}\r", "{}\n", "{}\r\n", "{}\t", "\x02{}\x03"])
def test_a_scanner_may_end_its_lines_in_any_way_and_send_byte_by_byte(scanner, form):
    for byte in (form.format(TAG) + form.format(OTHER)).encode():
        scanner.send(bytes([byte]))
    assert scanner.run(1) == [Scanned(TAG), Scanned(OTHER)]


def test_a_code_that_a_scanner_keeps_repeating_counts_once(scanner):
    scans = []
    for pause in [0.5] * 9 + [3, 1]:
        scanner.send(b"AS\r")
        scans.append(len(scanner.run(pause)))
    assert scans == [1] + [0] * 9 + [1]


@pytest.mark.parametrize("garbage", [b"\xfe\x80\r", b"NO ENDING", b"9" * 5000 + b"\r"])
def test_a_scanner_at_the_wrong_speed_or_without_line_ends_is_explained(scanner, garbage):
    scanner.send(garbage)
    assert scanner.run(1) == []
    assert "baud rate" in scanner.fault
    scanner.send(b"AS\r")
    assert (scanner.run(1), scanner.fault) == ([Scanned("AS")], "")


def test_a_real_port_that_is_taken_or_goes_away_is_reported_and_comes_back(tmp_path):
    name = tmp_path / "by-id"
    bench = Bench(connect_reader(CardDevices(reader="scanner", reader_port=str(name))))
    for tag in (TAG, OTHER):
        with pty() as (device, port):
            name.symlink_to(port)
            with serial.Serial(port, exclusive=True):
                bench.run(1)
                assert "in use by another program" in bench.fault
            bench.run(1)
            os.write(device, f"{tag}\r".encode())
            while not (scans := bench.tick()):
                assert bench.fault == ""
            assert scans == [Scanned(tag)]
        name.unlink()
        bench.run(1)
        assert "is not connected" in bench.fault
