import re
from random import Random

import pytest

from firmware.codec import COMMAND, REPLY, Decoder, encode
from firmware.mechanism import MOTOR_LIMIT_MS, TRIES
from firmware.shuffler import ShufflerFirmware
from hardware.simulated.motors import SimulatedMotors
from tests.firmware.pico import ROOT

TAGS = [f"04{number:06X}" for number in range(8)]


class Bench:
    """The firmware on simulated motors. Every tick checks the rules that keep fingers safe."""

    def __init__(self, seed=1):
        self.motors = SimulatedMotors(TAGS, Random(seed).randbytes)
        self.firmware = ShufflerFirmware(self.motors)
        self.now = self.running_ms = self.starts = 0
        self.sequence, self.boot, *_ = self.send(0, "-", "HELLO")

    def tick(self, received=b""):
        self.now += 10
        self.motors.advance(10)
        sent = self.firmware.step(self.now, received)
        self.running_ms = self.running_ms + 10 if self.motors.motor else 0
        self.starts += self.running_ms == 10
        assert self.running_ms <= MOTOR_LIMIT_MS
        assert not (self.motors.motor and (sent or self.motors.lid_is_open))
        return sent

    def wait(self, seconds):
        for _ in range(round(seconds * 100)):
            self.tick()

    def send(self, *words):
        sent = self.tick(encode(COMMAND, *words))
        while not sent:
            sent = self.tick()
        return Decoder(REPLY).feed(sent)[0]

    def ask(self, *command):
        self.sequence = int(self.sequence) + 1
        return self.send(self.sequence, self.boot, *command)[2:]

    def state(self):
        return self.ask("STATUS")[1]

    def shuffle(self, deck="a", riffles=1):
        self.ask("SHUFFLE", deck, len(TAGS), riffles)
        self.wait(6 * riffles)

    def lift_lid(self):
        self.motors.lid_is_open = True
        self.wait(0.1)
        self.motors.square_up()
        self.motors.lid_is_open = False


@pytest.fixture
def bench():
    bench = Bench()
    bench.shuffle()
    return bench


def test_a_repeated_command_or_a_repeated_order_never_dispenses_twice(bench):
    first = bench.ask("DEAL", "a", 1)
    bench.wait(1)
    assert bench.send(bench.sequence, bench.boot, "DEAL", "a", 1)[2:] == first
    *_, dealt, tag, _, _ = bench.ask("DEAL", "a", 1)
    bench.wait(1)
    assert (dealt, [tag]) == ("1", bench.motors.out)


def test_a_command_from_another_boot_out_of_turn_or_for_another_deck_moves_nothing(bench):
    assert bench.send(2, "00000000", "DEAL", "a", 1)[2] == "HELLO"
    assert bench.send(9, bench.boot, "DEAL", "a", 1)[2] == "HELLO"
    bench.ask("DEAL", "b", 1)
    bench.ask("DEAL", "a", 2)
    bench.wait(1)
    assert bench.motors.out == []


@pytest.mark.parametrize(
    "command", ["DANCE", "DEAL a", "DEAL a x", "DEAL - 1", "SHUFFLE b 53 1", "SHUFFLE b 52 0"]
)
def test_a_malformed_command_is_refused(bench, command):
    assert bench.ask(*command.split()) == ["REFUSED"]


def test_a_jammed_card_is_tried_a_few_times_and_then_left_for_a_person(bench):
    bench.motors.jammed, bench.starts = True, 0
    bench.ask("DEAL", "a", 1)
    bench.wait(30)
    assert (bench.state(), bench.starts) == ("blocked", 1 + TRIES)
    bench.motors.pull_from_exit()
    bench.wait(0.1)
    assert [bench.ask("DEAL", "a", 1)[5]] == bench.motors.out


def test_a_wrong_count_is_reported_until_the_deck_is_mended():
    bench = Bench()
    missing = bench.motors.middle.pop()
    bench.shuffle()
    assert bench.ask("STATUS")[1:3] == ["count", "7"]
    bench.motors.middle.append(missing)
    bench.lift_lid()
    bench.wait(7)
    assert bench.ask("STATUS")[1:3] == ["ready", "8"]


def test_an_open_lid_stops_the_motors_and_the_shuffle_starts_over():
    bench = Bench()
    bench.ask("SHUFFLE", "a", len(TAGS), 1)
    bench.wait(2)
    bench.lift_lid()
    bench.wait(7)
    assert bench.state() == "ready"
    assert sorted(bench.motors.middle) == TAGS


def test_a_new_shuffle_waits_until_the_dealt_cards_can_have_been_put_back(bench):
    bench.ask("DEAL", "a", 1)
    bench.wait(1)
    bench.shuffle("b")
    assert bench.state() == "load"


def test_the_exchange_in_the_manual_is_what_the_firmware_does():
    manual = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    lines = re.findall(r"^[<>].*\*[0-9A-F]{8}", manual, re.MULTILINE)
    bench = Bench()
    assert len(lines) >= 8
    for command, reply in zip(lines[::2], lines[1::2], strict=True):
        sent = bench.tick(f"{command}\n".encode())
        while not sent:
            sent = bench.tick()
        assert sent.decode() == f"{reply}\n"
        bench.wait(6)
