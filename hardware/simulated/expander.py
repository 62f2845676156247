"""MCP23017 chips on an I2C bus, register by register."""

import errno
from collections.abc import Iterable, Sequence

from hardware.lines.expander import DIRECTION, LATCH, LEVELS, POLARITY, PULL_UPS


class SimulatedExpander:
    def __init__(self) -> None:
        self.connected = True
        self.grounded = 0
        self.reset()

    def reset(self) -> None:
        """As after a dip in the supply: every pin an input, with no pull-up."""
        self.registers = bytearray(b"\xff\xff".ljust(LATCH + 2, b"\0"))

    @property
    def driven_high(self) -> int:
        return self._pair(LATCH) & ~self._pair(DIRECTION)

    def read(self, register: int, length: int) -> list[int]:
        inputs = self._pair(DIRECTION)
        # A floating input reads low, the worst case: it looks like a press.
        high = self._pair(PULL_UPS) & ~self.grounded
        levels = (high ^ self._pair(POLARITY)) & inputs | self.driven_high
        self.registers[LEVELS : LEVELS + 2] = levels.to_bytes(2, "little")
        return list(self.registers[register : register + length])

    def _pair(self, register: int) -> int:
        return self.registers[register + 1] << 8 | self.registers[register]


class SimulatedBus:
    def __init__(self, addresses: Iterable[int]) -> None:
        self.chips = {address: SimulatedExpander() for address in addresses}

    def read_i2c_block_data(self, address: int, register: int, length: int, /) -> list[int]:
        return self._chip(address).read(register, length)

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None:
        self._chip(address).registers[register : register + len(data)] = data

    def close(self) -> None:
        """The chips keep their state, as real ones do when a program exits."""

    def _chip(self, address: int) -> SimulatedExpander:
        chip = self.chips.get(address)
        if chip is None or not chip.connected:
            raise OSError(errno.EIO, "No chip acknowledged the address")
        return chip
