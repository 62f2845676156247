"""The MCP23017, which adds sixteen pins to an I2C bus."""

from collections.abc import Sequence
from typing import Protocol

from hardware.faults import HardwareError
from hardware.lines.pins import OUTPUT_ONLY

# Each register is a pair: port A, then port B.
DIRECTION, POLARITY, CONFIGURATION, PULL_UPS, LEVELS, LATCH = 0x00, 0x02, 0x0A, 0x0C, 0x12, 0x14
_CONFIGURATION_IN_OTHER_LAYOUT = 0x05
_READS_BETWEEN_CHECKS = 200


class I2CBus(Protocol):
    """The part of smbus2's `SMBus` that we use."""

    def read_i2c_block_data(self, address: int, register: int, length: int, /) -> list[int]: ...

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None: ...

    def close(self) -> None: ...


def open_bus(number: int) -> I2CBus:
    path = f"/dev/i2c-{number}"
    try:
        from smbus2 import SMBus

        return SMBus(path)
    except (ImportError, FileNotFoundError):
        raise HardwareError(
            f"The settings name expanders, but this machine has no I2C bus at {path}. "
            "On a Raspberry Pi, turn it on with `sudo raspi-config nonint do_i2c 0`."
        ) from None
    except OSError as error:
        raise HardwareError(
            f"Cannot open {path}: {error.strerror}. Add this user to the i2c group."
        ) from None


class Expander:
    def __init__(self, bus: I2CBus, address: int, inputs: int, outputs: int) -> None:
        self._bus = bus
        self._address = address
        self._inputs = inputs
        self._latch = 0
        self._levels = 0
        self._reads_until_check = 0
        # Spare pins are pulled-up inputs too, so that none floats.
        listening = 0xFFFF & ~outputs & ~sum(1 << number for number in OUTPUT_ONLY)
        self._setup = {CONFIGURATION: 0, POLARITY: 0, PULL_UPS: listening, DIRECTION: listening}

    def read(self) -> int:
        levels = ~self._get(LEVELS) & self._inputs
        self._reads_until_check -= 1
        # A chip that has reset has lost its pull-ups, and its floating pins look like presses.
        if levels != self._levels or self._reads_until_check < 0:
            if any(self._get(register) != value for register, value in self._setup.items()):
                self._set_up()
                levels = ~self._get(LEVELS) & self._inputs
            self._reads_until_check = _READS_BETWEEN_CHECKS
        self._levels = levels
        return levels

    def write(self, bits: int) -> None:
        self._latch = bits
        self._set(LATCH, bits)

    def close(self) -> None:
        self._bus.close()

    def _set_up(self) -> None:
        # Another program may have left the registers in the chip's second layout.
        self._bus.write_i2c_block_data(self._address, _CONFIGURATION_IN_OTHER_LAYOUT, [0])
        for register, value in self._setup.items():
            self._set(register, value)
        self._set(LATCH, self._latch)

    def _get(self, register: int) -> int:
        port_a, port_b = self._bus.read_i2c_block_data(self._address, register, 2)
        return port_b << 8 | port_a

    def _set(self, register: int, value: int) -> None:
        self._bus.write_i2c_block_data(self._address, register, [value & 0xFF, value >> 8])
