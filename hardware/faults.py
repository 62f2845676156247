"""How devices say that something is wrong."""

from msgspec import Struct


class DeviceFault(Struct, frozen=True):
    """What failed and what to do about it. An empty message says that the device has healed."""

    device: str
    message: str


class HardwareError(Exception):
    """Something that stops a table from starting, in words for its owner."""
