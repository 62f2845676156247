"""Whether the time of day can be believed. A Pi without a battery clock only guesses it."""

import time
from pathlib import Path

_CLOCKS = Path("/sys/class/rtc")
_LEAST_MICROVOLTS = 2_000_000
_EARLIEST = 1_735_689_600  # The start of 2025. A clock that has lost its power reads earlier.
SLACK_SECONDS = 300


def clock_problem(clocks: Path = _CLOCKS) -> str:
    """Why it cannot, or "" if it can. On a Pi 5 a DS3231 comes after the Pi's own clock."""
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
