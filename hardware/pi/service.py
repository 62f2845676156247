"""What the table tells systemd: that it is alive, and what should follow when it ends."""

import contextlib
import os
import socket
from enum import Enum

_FEED_SECONDS = 2.0


class Ending(Enum):
    """Exit statuses, on which feltwork.service acts."""

    FAILED = 2
    POWER_OFF = 64
    LOG_IN = 65


class Watchdog:
    """Does nothing outside systemd. Feed it from the main loop, so that a hang starves it."""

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
