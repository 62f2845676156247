"""Tells taps from holds, alike for fingers, keys and seat buttons."""

from collections.abc import Hashable
from typing import NamedTuple

from controller.loop.controls import Control, Controls
from display.scene import HOLD_SECONDS


class Gesture(NamedTuple):
    target: str
    held: bool


class Presses:
    def __init__(self) -> None:
        self.down: dict[Hashable, str | None] = {}
        self._undecided: dict[Hashable, tuple[str, float, Control]] = {}
        self._controls = Controls()
        self._shown_at: dict[str, float] = {}

    def follow(self, controls: Controls, now: float) -> None:
        self._controls = controls
        self._shown_at = {
            target: self._shown_at.get(target, now)
            for target, control in controls.targets.items()
            if control.guard
        }

    def press(self, by: Hashable, target: str | None, now: float, eager: bool) -> list[Gesture]:
        """A finger may yet slide off, but an eager press taps at once unless it could be a hold."""
        self.down[by] = target
        self._undecided.pop(by, None)
        control = self._controls.targets.get(target or "")
        if target is None or control is None:
            return []
        if control.guard and now < self._shown_at[target] + control.guard:
            return []
        if eager and not control.hold:
            return [Gesture(target, False)]
        self._undecided[by] = (target, now, control)
        return []

    def release(self, by: Hashable, cancelled: bool = False) -> list[Gesture]:
        self.down.pop(by, None)
        press = self._undecided.pop(by, None)
        return [Gesture(press[0], False)] if press and not cancelled else []

    def next_hold(self) -> float | None:
        waiting = self._undecided.values()
        return min([at + HOLD_SECONDS for _, at, control in waiting if control.hold], default=None)

    def take_holds(self, now: float) -> list[Gesture]:
        held = [
            by
            for by, (_, at, control) in self._undecided.items()
            if control.hold and now >= at + HOLD_SECONDS
        ]
        return [Gesture(self._undecided.pop(by)[0], True) for by in held]
