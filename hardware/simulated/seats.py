"""Seats whose buttons are pressed from code, on mock pins or on register-level MCP23017s."""

import errno
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence

from hardware.faults import DeviceFault
from hardware.lines.expander import DIRECTION, LATCH, LEVELS, POLARITY, PULL_UPS
from hardware.lines.header import Header
from hardware.lines.pins import HEADER, ChipPin, Lines, parse_pin
from hardware.lines.switches import SETTLE_SECONDS
from hardware.seats import ButtonChange, Key, SeatButtons, SeatPins
from hardware.wiring import connect_chips, standard_wiring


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


class _ClickedButtons(SeatButtons):
    """A mouse click can be shorter than the debounce time, so each is held until it counts."""

    def __init__(
        self,
        seats: Sequence[SeatPins],
        chips: Mapping[int, Lines],
        set_contact: Callable[[ChipPin, bool], None],
    ) -> None:
        super().__init__(seats, chips)
        self.waiting: deque[tuple[ChipPin, bool]] = deque()
        self._set_contact = set_contact
        self._settling: dict[ChipPin, float] = {}

    def poll(self, now: float) -> list[ButtonChange | DeviceFault]:
        while self.waiting and self.waiting[0][0] not in self._settling:
            pin, closed = self.waiting.popleft()
            self._set_contact(pin, closed)
            self._settling[pin] = now
        if self._settling:
            self._settling = {
                pin: since for pin, since in self._settling.items() if now - since < SETTLE_SECONDS
            }
        return super().poll(now)


class SimulatedSeats:
    """A press is reported by the second poll after it, and a lamp changes at the first."""

    def __init__(self, count: int) -> None:
        self.wiring = standard_wiring(count)
        self.bus = SimulatedBus((0x20, 0x21, 0x22))
        chips = connect_chips(self.wiring, self._mock_header, lambda: self.bus)
        self.buttons = _ClickedButtons(self.wiring.seats, chips, self.set_contact)

    def press(self, place: int, key: Key, down: bool) -> None:
        """Any thread may call this."""
        self.buttons.waiting.append((parse_pin(self.wiring.seats[place].button(key)), down))

    def lamp(self, place: int) -> bool:
        pin = parse_pin(self.wiring.seats[place].lamp)
        if pin.chip == HEADER:
            return bool(self._mock_pins[pin.number].state)
        return bool(self.bus.chips[pin.chip].driven_high & pin.bit)

    def set_contact(self, pin: ChipPin, closed: bool) -> None:
        """Open or close a contact this instant, as chatter does."""
        if pin.chip != HEADER:
            chip = self.bus.chips[pin.chip]
            chip.grounded = chip.grounded | pin.bit if closed else chip.grounded & ~pin.bit
            return
        mock = self._mock_pins[pin.number]
        (mock.drive_low if closed else mock.drive_high)()
        # Mock pins remember every change, which would grow without end in a burn-in.
        for mock in self._mock_pins:
            mock.clear_states()

    def _mock_header(self, inputs: int, outputs: int) -> Header:
        from gpiozero.pins.mock import MockFactory

        factory = MockFactory()
        self._mock_pins = [factory.pin(number) for number in range(28)]
        return Header(factory, inputs, outputs)
