"""A serial link that never raises. While its port is missing, it says why and keeps trying."""

import contextlib
import errno
from collections.abc import Callable
from typing import Protocol

from hardware.faults import Problem
from hardware.links.ports import AmbiguousPortError

_RETRY_SECONDS = 0.5
_UNPLUGGED = ("is not connected", "Plug in its cable.")
_IN_USE = ("is in use by another program", "Stop that one: `sudo systemctl stop feltwork`.")
_DENIED = ("may not be opened by this user", "Add the user to the dialout group.")
_CAUSES = {errno.EACCES: _DENIED, errno.EAGAIN: _IN_USE, errno.EBUSY: _IN_USE}


class Port(Protocol):
    """An open port. Raises OSError once the far end has gone."""

    def read(self) -> bytes:
        """Whatever has arrived, without waiting."""

    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


class Link:
    """Only the thread that polls it may use it or close it."""

    def __init__(self, device: str, open_port: Callable[[], Port]) -> None:
        self.device = device
        self.problem: Problem | None = None
        self._open_port = open_port
        self._port: Port | None = None
        self._retry_at = float("-inf")

    def receive(self, now: float) -> bytes:
        try:
            if self._port is None:
                if now < self._retry_at:
                    return b""
                self._retry_at = now + _RETRY_SECONDS
                self._port, self.problem = self._open_port(), None
            return self._port.read()
        except (OSError, AmbiguousPortError) as error:
            self._fail(error)
            return b""

    def send(self, data: bytes) -> bool:
        """Whether any of it may have gone out."""
        if self._port is None:
            return False
        try:
            self._port.write(data)
        except OSError as error:
            self._fail(error)
        return True

    def close(self) -> None:
        port, self._port = self._port, None
        if port:
            with contextlib.suppress(OSError):
                port.close()

    def _fail(self, error: OSError | AmbiguousPortError) -> None:
        self.close()  # While a dead port stays open, its device comes back under another name.
        if isinstance(error, AmbiguousPortError):
            self.problem = error.problem
        else:
            symptom, advice = _CAUSES.get(error.errno or 0, _UNPLUGGED)
            self.problem = Problem(f"{self.device} {symptom}", advice)
