"""Tells systemd that the table is alive. When the word stops coming, systemd restarts it."""

import contextlib
import os
import socket

_FEED_SECONDS = 2.0


class Watchdog:
    """Does nothing outside systemd. Feed it from the main loop, so that a hang starves it."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._feed_at = float("-inf")

    def feed(self, now: float) -> None:
        if not self._address or now < self._feed_at:
            return
        self._feed_at = now + _FEED_SECONDS
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            line.sendto(b"READY=1\nWATCHDOG=1", self._address)
