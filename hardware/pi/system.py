"""The operating system's part: the time of day, the data's file system, and systemd."""

import contextlib
import os
import socket
import time
from enum import Enum
from pathlib import Path

_CLOCKS = Path("/sys/class/rtc")
_LEAST_MICROVOLTS = 2_000_000
_EARLIEST = 1_735_689_600  # The start of 2025. A clock that has lost its power reads earlier.
SLACK_SECONDS = 300


def clock_problem(clocks: Path = _CLOCKS) -> str:
    """Why no battery clock can be trusted, or "". A Pi 5 may have a DS3231 beside its own."""
    problems = [_problem_of(device) for device in sorted(clocks.glob("rtc*"))]
    if not problems:
        return "No battery clock answers. Fit a DS3231, or a battery on a Pi 5."
    return problems[-1] if all(problems) else ""


def _problem_of(device: Path) -> str:
    remedy = f"Set the date, and run `sudo hwclock --systohc --rtc /dev/{device.name}`."
    gauge = device / "battery_voltage"  # Only a Pi 5's own clock has one.
    try:
        kept = int((device / "since_epoch").read_text())
        flat = gauge.exists() and int(gauge.read_text()) < _LEAST_MICROVOLTS
    except (OSError, ValueError):
        return f"The battery clock gives no time, as a new one does. {remedy}"
    if flat:
        return "The clock's battery is flat or missing. Fit a new one."
    if kept < _EARLIEST or abs(kept - time.time()) > SLACK_SECONDS:
        return f"The battery clock is wrong. {remedy}"
    return ""


# raspi-config's read-only mode is an overlay that keeps every change in memory.
IN_MEMORY = ("tmpfs", "ramfs", "overlay")


def file_system_of(folder: Path, mounts: str) -> str:
    """The type of the file system that holds a folder, given the text of /proc/mounts."""
    folder = folder.resolve()
    found, deepest = "an unknown file system", 0
    for line in mounts.splitlines():
        _, place, kind, *_ = line.split(" ")
        point = Path(place.replace(r"\040", " "))
        # Of two mounts in one place, the later hides the earlier.
        if folder.is_relative_to(point) and len(point.parts) >= deepest:
            found, deepest = kind, len(point.parts)
    return found


_FEED_SECONDS = 2.0


class ExitStatus(Enum):
    """Exit statuses, on which feltwork.service acts."""

    FAILED = 2
    POWER_OFF = 64
    LOG_IN = 65


class Watchdog:
    """systemd's watchdog, if there is one. Feed it from the main loop, to catch a hang."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._feed_at = float("-inf")
        self.fed = False

    def feed(self, now: float) -> None:
        self.fed = True
        if not self._address or now < self._feed_at:
            return
        self._feed_at = now + _FEED_SECONDS
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            line.sendto(b"READY=1\nWATCHDOG=1", self._address)


def is_raspberry_pi() -> bool:
    model = Path("/proc/device-tree/model")
    return model.exists() and model.read_bytes().startswith(b"Raspberry Pi")
