"""Follows each finger from the target it came down on until it lifts or slides off."""

from dataclasses import dataclass

from pygame import Rect

from display import theme
from display.art.shapes import Fill, Slab
from display.events import TouchDown, TouchUp
from display.geometry import Point, turn_size
from display.scene import HOLD_SECONDS
from display.sprite import Sprite

_AIM, _DRIFT = 5, 14  # How far outside a target a finger may land, and then wander, in units.
_FILL_STEPS = 36


@dataclass
class _Press:
    on: Sprite | None
    since: float | None = None  # Set by the first frame that shows it.


class Fingers:
    def __init__(self) -> None:
        self.targets: list[Sprite] = []
        self.scale = 1.0
        self._presses: dict[int, _Press] = {}

    def down(self, finger: int, at: Point) -> list[TouchDown | TouchUp]:
        hit = self._find(at, 0) or self._find(at, _AIM)
        missed_lift = self.up(finger, cancelled=True)
        self._presses[finger] = _Press(hit)
        return [*missed_lift, TouchDown(finger, hit.target if hit else None)]

    def move(self, finger: int, to: Point) -> list[TouchUp]:
        press = self._presses.get(finger)
        if press and press.on and not self._around(press.on, _DRIFT).collidepoint(to):
            return self.up(finger, cancelled=True)
        return []

    def up(self, finger: int, cancelled: bool = False) -> list[TouchUp]:
        return [TouchUp(finger, cancelled)] if self._presses.pop(finger, None) else []

    def release_all(self) -> list[TouchUp]:
        return [lift for finger in list(self._presses) for lift in self.up(finger, cancelled=True)]

    def highlights(self, now: float) -> tuple[list[Sprite], bool]:
        """The pressed look of what is under each finger, and whether a hold is still filling."""
        sprites, filling = [], False
        for press in self._presses.values():
            if press.on is None or press.on not in self.targets:
                continue
            on = press.on
            press.since = now if press.since is None else press.since
            size = turn_size(*on.box.rect().size, on.turn)
            glow = Slab(size, on.radius, (255, 255, 255, 56), theme.WHITE, round(2 * self.scale))
            sprites.append(Sprite(glow, on.box, on.turn))
            if on.hold:
                steps = min(_FILL_STEPS, int((now - press.since) / HOLD_SECONDS * _FILL_STEPS))
                slab = Slab(size, on.radius, (255, 255, 255, 96))
                sprites.append(Sprite(Fill(slab, size[0] * steps // _FILL_STEPS), on.box, on.turn))
                filling |= steps < _FILL_STEPS
        return sprites, filling

    def _around(self, target: Sprite, margin: float) -> Rect:
        return target.box.inset(-margin * self.scale).rect()

    def _find(self, at: Point, margin: float) -> Sprite | None:
        hits = (
            each for each in reversed(self.targets) if self._around(each, margin).collidepoint(at)
        )
        return next(hits, None)
