"""Tells taps from holds, alike for fingers, keys and seat buttons, and drops repeated presses."""

from collections.abc import Hashable
from typing import NamedTuple

from controller.loop.controls import DOUBLE_TAP_SECONDS, Control, Controls
from display.scene import HOLD_SECONDS
from hardware.seats import Key

SeatButton = tuple[int, Key]
Presser = int | str | SeatButton
"""A finger's number, a keyboard key's name, or a seat's button."""


class Gesture(NamedTuple):
    target: str
    held: bool


class _Use(NamedTuple):
    scope: str  # Of the last press that counted.
    at: float | None  # None until that press has been answered on the screen.


class Presses:
    def __init__(self) -> None:
        self.down: dict[Presser, str | None] = {}
        self.held: dict[Presser, str] = {}
        self._undecided: dict[Presser, tuple[str, float, Control]] = {}
        self._controls = Controls()
        self._shown_at: dict[str, float] = {}
        self._uses: dict[Hashable, _Use] = {}

    def follow(self, controls: Controls, now: float) -> None:
        self._controls = controls
        self._shown_at = {
            target: self._shown_at.get(target, now)
            for target, control in controls.targets.items()
            if control.guard
        }
        for device, use in self._uses.items():
            if use.at is None:
                self._uses[device] = _Use(use.scope, now)

    def counts_from(self, by: Presser, target: str) -> float:
        """The time before which a press on the target would be ignored."""
        control = self._controls.targets.get(target)
        if control is None:
            return 0
        read = self._shown_at[target] + control.guard if control.guard else 0
        return max(read, self._rested_at(by, control))

    def press(self, by: Presser, target: str | None, now: float) -> list[Gesture]:
        """A finger taps when it lifts, since it may yet slide off. A key or a button taps at once,
        unless the press could become a hold.
        """
        self.down[by] = target
        self.held.pop(by, None)
        self._undecided.pop(by, None)
        control = self._controls.targets.get(target or "")
        if target is None or control is None:
            return []
        if now < self._rested_at(by, control):
            # The rest starts again, so no run of taps ever gets through, however long it is.
            self._uses[_device(by)] = self._uses[_device(by)]._replace(at=now)
        if now < self.counts_from(by, target):
            return []
        self._undecided[by] = (target, now, control)
        return [] if isinstance(by, int) or control.hold else [self._finish(by, held=False)]

    def release(self, by: Presser, cancelled: bool = False) -> list[Gesture]:
        self.down.pop(by, None)
        self.held.pop(by, None)
        if cancelled:
            self._undecided.pop(by, None)
        return [self._finish(by, held=False)] if by in self._undecided else []

    def next_hold(self) -> float | None:
        waiting = self._undecided.values()
        return min([at + HOLD_SECONDS for _, at, control in waiting if control.hold], default=None)

    def take_holds(self, now: float) -> list[Gesture]:
        held = {
            by: target
            for by, (target, at, control) in self._undecided.items()
            if control.hold and now >= at + HOLD_SECONDS
        }
        self.held |= held
        return [self._finish(by, held=True) for by in held]

    def _finish(self, by: Presser, held: bool) -> Gesture:
        target, _, control = self._undecided.pop(by)
        if control.tap:  # A peek has no tap, and is no reason to wait.
            self._uses[_device(by)] = _Use(control.scope, None)
        return Gesture(target, held)

    def _rested_at(self, by: Presser, control: Control) -> float:
        use = self._uses.get(_device(by))
        if not (control.quiet and use and use.at and use.scope != control.scope):
            return 0
        shared = _device(by) is None
        return use.at + (control.quiet if shared else min(control.quiet, DOUBLE_TAP_SECONDS))


def _device(by: Presser) -> SeatButton | None:
    """Everyone shares the screen and the keyboard, so together they count as one: None."""
    return by if isinstance(by, tuple) else None
