"""Runs in the guest, as the hands of the test and the far side of the kernel's made-up devices.

Each line from the host names a method of `Agent`. Only the standard library is at hand.
"""

import ctypes
import fcntl
import json
import os
import re
import select
import sqlite3
import struct
import subprocess
import threading
import time
import traceback
from contextlib import closing
from pathlib import Path

# From linux/input-event-codes.h, linux/uinput.h and linux/i2c-dev.h.
EV_SYN, EV_KEY, EV_ABS, BTN_TOUCH, PROP_DIRECT = 0, 1, 3, 0x14A, 1
ABS_X, ABS_Y, MT_SLOT, MT_X, MT_Y, MT_TRACKING_ID = 0, 1, 0x2F, 0x35, 0x36, 0x39
SET_EV, SET_KEY, SET_ABS, SET_PROP = 0x40045564, 0x40045565, 0x40045567, 0x4004556E
DEV_SETUP, ABS_SETUP, DEV_CREATE = 0x405C5503, 0x401C5504, 0x5501
I2C_SLAVE, I2C_SMBUS, BYTE_DATA = 0x703, 0x720, 2
# From the MCP23017's data sheet. Port B's register follows port A's.
DIRECTION, LEVELS, LATCH = 0x00, 0x12, 0x14


class TouchPanel:
    STEPS = 4096

    def __init__(self):
        self._file = os.open("/dev/uinput", os.O_WRONLY)
        self._down, self._touches = set(), 0
        bits = (SET_EV, EV_KEY), (SET_EV, EV_ABS), (SET_KEY, BTN_TOUCH), (SET_PROP, PROP_DIRECT)
        for request, bit in bits:
            fcntl.ioctl(self._file, request, bit)
        axes = dict.fromkeys((ABS_X, ABS_Y, MT_X, MT_Y), self.STEPS - 1)
        for axis, most in (axes | {MT_SLOT: 4, MT_TRACKING_ID: 65535}).items():
            fcntl.ioctl(self._file, SET_ABS, axis)
            fcntl.ioctl(self._file, ABS_SETUP, struct.pack("H6i", axis, 0, 0, most, 0, 0, 0))
        fcntl.ioctl(self._file, DEV_SETUP, struct.pack("4H80sI", 0x18, 0, 0, 0, b"Touch panel", 0))
        fcntl.ioctl(self._file, DEV_CREATE)

    def move(self, finger, place):
        events = [(EV_ABS, MT_SLOT, finger)]
        if place:
            self._down.add(finger)
            self._touches += 1
            x, y = (int(share * self.STEPS) for share in place)
            values = {MT_TRACKING_ID: self._touches, MT_X: x, MT_Y: y, ABS_X: x, ABS_Y: y}
            events += [(EV_ABS, axis, value) for axis, value in values.items()]
        else:
            self._down.discard(finger)
            events.append((EV_ABS, MT_TRACKING_ID, -1))
        events += [(EV_KEY, BTN_TOUCH, bool(self._down)), (EV_SYN, 0, 0)]
        os.write(self._file, b"".join(struct.pack("llHHi", 0, 0, *event) for event in events))


class Header:
    def __init__(self):
        (self._chip,) = Path("/sys/devices/platform/gpio-sim.0").glob("gpiochip*")

    def ground(self, pin, closed):
        (self._line(pin) / "pull").write_text("pull-down" if closed else "pull-up")

    def is_high(self, pin):
        return (self._line(pin) / "value").read_text() == "1\n"

    def _line(self, pin):
        return self._chip / pin.replace("GPIO", "sim_gpio")


class Expanders:
    """i2c-stub only remembers its registers, so the buttons are written into them from here."""

    def __init__(self):
        buses = Path("/sys/bus/i2c/devices").glob("i2c-*")
        (self.bus,) = [bus.name for bus in buses if "stub" in (bus / "name").read_text()]

    def power_on(self):
        for address in (0x20, 0x21, 0x22):
            for register in (DIRECTION, DIRECTION + 1, LEVELS, LEVELS + 1):
                self._register(address, register, 0xFF)

    def ground(self, pin, closed):
        address, port, bit = self._parse(pin)
        levels = self._register(address, LEVELS + port)
        self._register(address, LEVELS + port, levels & ~bit if closed else levels | bit)

    def is_high(self, pin):
        address, port, bit = self._parse(pin)
        outputs = ~self._register(address, DIRECTION + port)
        return bool(self._register(address, LATCH + port) & outputs & bit)

    def become_a_clock(self, registers):
        """The last of them turns into a DS3231, for the kernel's own driver."""
        for register, value in enumerate(registers):
            self._register(0x22, register, value)
        Path("/sys/bus/i2c/devices", self.bus, "new_device").write_text("ds3231 0x22")

    def _parse(self, pin):
        address, (port, number) = pin.split(".")
        return int(address, 16), "AB".index(port), 1 << int(number)

    def _register(self, address, register, value=None):
        data = (ctypes.c_uint8 * 34)(value or 0)
        request = struct.pack("BBIP", value is None, register, BYTE_DATA, ctypes.addressof(data))
        with Path("/dev", self.bus).open("rb", buffering=0) as bus:
            fcntl.ioctl(bus, I2C_SLAVE, address)
            fcntl.ioctl(bus, I2C_SMBUS, request)
        return data[0]


class Printer:
    """It answers ESC/POS's status queries, and keeps whatever else it is sent."""

    QUERY = re.compile(rb"\x10\x04([\x01-\x04])")

    def __init__(self):
        self.paper, self.cover_is_open = b"", False

    def serve(self):
        gadget = os.open("/dev/g_printer0", os.O_RDWR)
        while select.select([gadget], [], []):
            received = os.read(gadget, 8192)
            self.paper += self.QUERY.sub(b"", received)
            for query in self.QUERY.findall(received):
                faults = {b"\x01": 0x08, b"\x02": 0x04} if self.cover_is_open else {}
                os.write(gadget, bytes([0x12 | faults.get(query, 0)]))


class Agent:
    def __init__(self):
        self._panel, self._printer = TouchPanel(), Printer()
        self._header, self._expanders = Header(), Expanders()

    def start(self):
        threading.Thread(target=self._printer.serve, daemon=True).start()

    def run(self, command):
        done = subprocess.run(
            command, shell=True, input=b"", stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        return done.returncode, done.stdout.decode(errors="replace")

    def query(self, store, sql):
        with closing(sqlite3.connect(f"file:{store}?mode=ro", uri=True)) as database:
            return database.execute(sql).fetchall()

    def clock(self):
        return time.monotonic()

    def sleep(self, seconds):
        time.sleep(seconds)

    def touch(self, finger, *places):
        """Each place is a share of the panel's width and height, or None to lift the finger."""
        for place in places:
            self._panel.move(finger, place)

    def power_expanders(self):
        self._expanders.power_on()
        return int(self._expanders.bus.removeprefix("i2c-"))

    def ground(self, pin, closed):
        self._chip(pin).ground(pin, closed)

    def pulse(self, pin, seconds, count=1):
        for closed in (True, False) * count:
            self.ground(pin, closed)
            time.sleep(seconds)

    def high(self, pins):
        return [pin for pin in pins if self._chip(pin).is_high(pin)]

    def fit_clock(self, registers):
        self._expanders.become_a_clock(registers)

    def paper(self):
        return self._printer.paper.decode("latin-1")

    def open_cover(self, is_open):
        self._printer.cover_is_open = is_open

    def _chip(self, pin):
        return self._header if pin.startswith("GPIO") else self._expanders


def main():
    agent = Agent()
    port = os.open("/dev/virtio-ports/agent", os.O_RDWR)
    subprocess.run(["udevadm", "settle"], check=True)
    if os.fork():  # That tells systemd that the parts are there.
        return
    agent.start()
    replies = os.fdopen(port, "w")
    for line in os.fdopen(port):
        number, method, arguments = json.loads(line)
        try:
            reply = number, getattr(agent, method)(*arguments), None
        except Exception:
            reply = number, None, traceback.format_exc()
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
