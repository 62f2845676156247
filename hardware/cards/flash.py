"""Puts the firmware on a Pico that has MicroPython, through mpremote."""

import subprocess
import sys
import time
from pathlib import Path

import firmware
from firmware.codec import COMMAND, NOTHING, encode
from hardware.cards.devices import POLL_SECONDS, CardDevices, connect_shuffler, probe
from hardware.faults import HardwareError
from hardware.links.link import Link, find_port

_RESET_SECONDS = 2.0
_RETURN_SECONDS = 15.0
_COPY_SECONDS = 120

# main.py is removed first and copied last, so half-copied firmware never starts.
_PREPARE = """\
import os
if "main.py" in os.listdir(): os.remove("main.py")
if "firmware" not in os.listdir(): os.mkdir("firmware")
"""


def flash(port: str) -> None:
    """Returns once the new firmware has answered."""
    shuffler = connect_shuffler(CardDevices(shuffler_port=port))
    try:
        _stop_old_firmware(shuffler.link)
    finally:
        shuffler.link.close()
    _copy_files(find_port(port, pico=True))
    if problem := probe(shuffler, _RETURN_SECONDS):
        raise HardwareError(f"The firmware was copied, but has not started. {problem}")


def _stop_old_firmware(link: Link) -> None:
    """Running firmware keeps mpremote out, so ask it to reset and wait for its port to return."""
    started = time.monotonic()
    link.receive(started)
    if not link.send(encode(COMMAND, 0, NOTHING, "UPDATE")):
        raise HardwareError(
            f"{link.problem} A new Pico shows no port until it has MicroPython: hold BOOTSEL "
            "while plugging it in, and copy the UF2 file from micropython.org to its drive."
        )
    while (now := time.monotonic()) < started + _RESET_SECONDS or link.problem:
        if now > started + _RETURN_SECONDS:
            raise HardwareError(link.problem)
        link.receive(now)
        time.sleep(POLL_SECONDS)


def _copy_files(port: str) -> None:
    main = Path(firmware.__file__).with_name("main.py")
    modules = [str(path) for path in sorted(main.parent.glob("*.py")) if path != main]
    command = [sys.executable, "-m", "mpremote", "connect", f"port:{port}", "exec", _PREPARE]
    command += ["+", "cp", *modules, ":firmware/", "+", "cp", str(main), ":main.py", "+", "reset"]
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=_COPY_SECONDS)
        if done.returncode == 0:
            return
        cause = (done.stdout + done.stderr).strip().rpartition("\n")[2]
    except subprocess.TimeoutExpired:
        cause = "the board stopped answering"
    raise HardwareError(
        f"mpremote could not copy the firmware to {port} ({cause}). Join the Pico's GP22 to "
        "ground, plug it in again, take the wire off and flash once more."
    )
