"""Stands in for `machine` and `utime`: pins wired to the simulated motors, and a fast clock.

The pin numbers are those of the wiring picture, and on purpose not imported from the firmware.
"""

import os
import time

MOTORS = {10: "cut", 11: "left", 12: "right", 13: "feed"}
BEAMS = {16: "count", 17: "exit"}
LID = 18
TICK_MS = 10
WRAP = 1 << 30


class Reset(BaseException):
    pass


class Bench:
    """The mechanism, and a person who puts the cards back whenever the file `reload` appears."""

    now = WRAP - 3000  # So that the ticks wrap round in every test.
    starves_at = None
    lid_shuts_at = 0
    logged = 0
    parts = None


def parts():
    if Bench.parts is None:
        from hardware.simulated.motors import SimulatedMotors

        with open("tags") as file:
            Bench.parts = SimulatedMotors(file.read().split(), os.urandom)
    return Bench.parts


class Pin:
    IN, OUT, PULL_UP = range(3)

    def __init__(self, number, mode=None, pull=None, value=None):
        self.number, self.pull = number, pull
        assert (mode == Pin.OUT and value == 0) == (number in MOTORS)

    def value(self, level=None):
        if self.number in MOTORS:
            if level or parts().motor == MOTORS[self.number]:
                parts().drive(MOTORS[self.number] if level else None)
            return None
        assert self.pull == Pin.PULL_UP
        if self.number in BEAMS:
            return not parts().blocked(BEAMS[self.number])
        return self.number != LID or Bench.now < Bench.lid_shuts_at


class UART:
    def __init__(self, number, baud, tx, rx):
        assert (number, baud, tx.number, rx.number) == (0, 115200, 0, 1)
        self.waiting = b""

    def any(self):
        self.waiting += parts().read_reader()
        return len(self.waiting)

    def read(self, count):
        taken, self.waiting = self.waiting[:count], self.waiting[count:]
        return taken

    def write(self, data):
        parts().write_reader(data)


class WDT:
    def __init__(self, timeout):
        assert timeout <= 8388
        self.timeout = timeout

    def feed(self):
        Bench.starves_at = Bench.now + self.timeout


def reset():
    Bench.starves_at = None
    raise Reset


def ticks_ms():
    return Bench.now % WRAP


def ticks_diff(later, earlier):
    return (later - earlier + WRAP // 2) % WRAP - WRAP // 2


def sleep_ms(_):
    Bench.now += TICK_MS
    assert Bench.now < Bench.starves_at, "the watchdog was not fed"
    parts().advance(TICK_MS)
    if len(parts().out) != Bench.logged:
        Bench.logged = len(parts().out)
        with open("out", "w") as file:
            file.write(" ".join(parts().out))
    if Bench.now % 200 < TICK_MS:
        time.sleep_ms(1)
        _take_requests()


def _take_requests():
    for name in os.listdir():
        if name == "reload":
            parts().middle += parts().out
            parts().out = []
            Bench.lid_shuts_at = Bench.now + 100
        elif name.startswith("pass-"):
            parts().reader.pass_card(name[5:])
        else:
            continue
        os.remove(name)
