"""How devices say that something is wrong."""

from msgspec import Struct


class DeviceFault(Struct, frozen=True):
    """What failed and what to do about it. An empty message says that the device has healed."""

    device: str
    message: str


class HardwareError(Exception):
    """Something that stops a table from starting, in words for its owner."""


class Health:
    """Turns a device's present problem into an event each time that it changes."""

    def __init__(self, device: str) -> None:
        self._last = DeviceFault(device, "")

    def changes(self, problem: str) -> list[DeviceFault]:
        if problem == self._last.message:
            return []
        self._last = DeviceFault(self._last.device, problem)
        return [self._last]
