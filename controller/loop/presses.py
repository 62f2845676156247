"""Tells taps from holds, alike for fingers, keys and seat buttons, and drops repeated presses."""

from collections.abc import Hashable
from typing import NamedTuple

from controller.loop.controls import DOUBLE_TAP_SECONDS, SCREEN, Bindings, Control, Input
from display.scene import HOLD_SECONDS, Target
from hardware.seats import Key

SeatButton = tuple[int, Key]
Presser = int | str | SeatButton
"""A finger's number, a keyboard key's name, or a seat's button."""


class _Use(NamedTuple):
    moment: str  # The moment of the last press that counted.
    at: float | None  # None until that press has been answered on the screen.


class Presses:
    def __init__(self) -> None:
        self.down: dict[Presser, Target | None] = {}
        self.held: dict[Presser, Target] = {}
        self._undecided: dict[Presser, tuple[Target, float, Control]] = {}
        self._bindings = Bindings()
        self._shown_at: dict[Target, float] = {}
        self._uses: dict[Hashable, _Use] = {}

    def follow(self, bindings: Bindings, now: float) -> None:
        self._bindings = bindings
        self._shown_at = {
            target: self._shown_at.get(target, now)
            for target, control in bindings.targets.items()
            if control.guard
        }
        for device, use in self._uses.items():
            if use.at is None:
                self._uses[device] = _Use(use.moment, now)

    def counts_from(self, by: Presser, target: Target) -> float:
        """The time before which a press on the target would be ignored."""
        control = self._bindings.targets.get(target)
        if control is None:
            return 0
        read = self._shown_at[target] + control.guard if control.guard else 0
        return max(read, self._rested_at(by, target, control))

    def press(self, by: Presser, target: Target | None, now: float) -> list[Input]:
        """A finger taps when it lifts, since it may yet slide off. A key or a button taps at once,
        unless the press could become a hold.
        """
        self.down[by] = target
        self.held.pop(by, None)
        self._undecided.pop(by, None)
        if not (target and (control := self._bindings.targets.get(target))):
            return []
        if now < self._rested_at(by, target, control):
            # The rest starts again, so no run of taps ever gets through, however long it is.
            self._uses[_device(by)] = self._uses[_device(by)]._replace(at=now)
        if now < self.counts_from(by, target):
            return []
        self._undecided[by] = (target, now, control)
        return [] if isinstance(by, int) or control.hold else [self._finish(by, held=False)]

    def release(self, by: Presser, cancelled: bool = False) -> list[Input]:
        self.down.pop(by, None)
        self.held.pop(by, None)
        if cancelled:
            self._undecided.pop(by, None)
        return [self._finish(by, held=False)] if by in self._undecided else []

    def next_hold(self) -> float | None:
        waiting = self._undecided.values()
        return min([at + HOLD_SECONDS for _, at, control in waiting if control.hold], default=None)

    def take_holds(self, now: float) -> list[Input]:
        held = {
            by: target
            for by, (target, at, control) in self._undecided.items()
            if control.hold and now >= at + HOLD_SECONDS
        }
        self.held |= held
        return [self._finish(by, held=True) for by in held]

    def _finish(self, by: Presser, held: bool) -> Input:
        target, _, control = self._undecided.pop(by)
        if control.tap:  # A peek has no tap, and is no reason to wait.
            self._uses[_device(by)] = _Use(target.moment, None)
        return Input(SCREEN, target, held)

    def _rested_at(self, by: Presser, target: Target, control: Control) -> float:
        use = self._uses.get(_device(by))
        if not (control.rest and use and use.at and use.moment != target.moment):
            return 0
        shared = _device(by) is None
        return use.at + (control.rest if shared else min(control.rest, DOUBLE_TAP_SECONDS))


def _device(by: Presser) -> SeatButton | None:
    """Each seat button is a device. The shared screen and keyboard together are one, None."""
    return by if isinstance(by, tuple) else None
