"""One chip's switches and lamps, kept in order through chatter, sticking and loose wires."""

import contextlib

from hardware.faults import DeviceFault
from hardware.lines.debounce import Debouncer
from hardware.lines.pins import HEADER, Lines, Pin, numbers_in

STUCK_SECONDS = 30.0
_RETRY_SECONDS = 0.5

SwitchEvent = tuple[Pin, bool] | DeviceFault


class Switches:
    """Reports each press with its release, also when the switch sticks or the chip goes away."""

    def __init__(self, chip: int, lines: Lines, names: dict[Pin, str]) -> None:
        self.lamps = 0
        self._chip = chip
        self._lines = lines
        self._names = names
        self._device = "Header pins" if chip == HEADER else f"Expander {chip:#x}"
        self._lit: int | None = None
        self._debouncer: Debouncer | None = None
        self._lost = False
        self._retry_at = float("-inf")
        self._pressed: set[Pin] = set()
        self._stuck: set[Pin] = set()
        self._closed_since: dict[Pin, float] = {}
        # A switch that is closed from the start was not pressed for this table.
        with contextlib.suppress(OSError):
            self._debouncer = Debouncer(lines.read())

    def poll(self, now: float) -> list[SwitchEvent]:
        if now < self._retry_at:
            return []
        try:
            levels = self._lines.read()
            if (lamps := self.lamps) != self._lit:
                self._lines.write(lamps)
                self._lit = lamps
        except OSError:
            return self._lose(now)
        if self._debouncer and self._debouncer.stays_open(levels):
            return []  # As nearly every poll finds it.
        events: list[SwitchEvent] = []
        if self._lost:
            self._lost = False
            events.append(DeviceFault(self._device, ""))
        self._debouncer = self._debouncer or Debouncer(levels)
        for number, closed in self._debouncer.sample(levels, now):
            pin = Pin(self._chip, number)
            events += self._press(pin) if closed else self._release(pin)
        for number in numbers_in(self._debouncer.levels):
            events += self._watch_for_sticking(Pin(self._chip, number), now)
        return events

    def switch_off(self) -> None:
        with contextlib.suppress(OSError):
            self._lines.write(0)

    def close(self) -> None:
        self._lines.close()

    def _press(self, pin: Pin) -> list[SwitchEvent]:
        self._pressed.add(pin)
        return [(pin, True)]

    def _release(self, pin: Pin) -> list[SwitchEvent]:
        self._closed_since.pop(pin, None)
        if pin in self._stuck:
            self._stuck.remove(pin)
            return [DeviceFault(self._names[pin], "")]
        if pin in self._pressed:
            self._pressed.remove(pin)
            return [(pin, False)]
        return []

    def _watch_for_sticking(self, pin: Pin, now: float) -> list[SwitchEvent]:
        if pin in self._stuck or now - self._closed_since.setdefault(pin, now) < STUCK_SECONDS:
            return []
        released = self._release(pin)
        self._stuck.add(pin)
        name = self._names[pin]
        advice = f"{name} is stuck down and is ignored. Free it, or check the wire to {pin}."
        return [*released, DeviceFault(name, advice)]

    def _lose(self, now: float) -> list[SwitchEvent]:
        self._retry_at = now + _RETRY_SECONDS
        if self._lost:
            return []
        self._lost, self._lit, self._debouncer = True, None, None
        self._closed_since.clear()
        held = sorted(self._pressed | self._stuck)
        advice = f"{self._device} does not answer. Check its power and its two I2C wires."
        releases = [event for pin in held for event in self._release(pin)]
        return [*releases, DeviceFault(self._device, advice)]
