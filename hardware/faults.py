"""How devices say that something is wrong."""

from msgspec import Struct


class Problem(Struct, frozen=True):
    headline: str  # What is wrong, with no full stop.
    advice: str  # What to do about it, in whole sentences.

    def __str__(self) -> str:
        return f"{self.headline}. {self.advice}"


class DeviceFault(Struct, frozen=True):
    device: str
    problem: Problem | None  # None means that the device works again.

    @property
    def message(self) -> str:
        return str(self.problem or "")


class HardwareError(Exception):
    """Something that stops a table from starting, in words for its owner."""


class Health:
    """Reports a device's problem only when it changes."""

    def __init__(self, device: str) -> None:
        self._last = DeviceFault(device, None)

    def changes(self, problem: Problem | None) -> list[DeviceFault]:
        if problem == self._last.problem:
            return []
        self._last = DeviceFault(self._last.device, problem)
        return [self._last]
