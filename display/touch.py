"""Follows each finger from the target it came down on until it lifts or slides off."""

from msgspec import Struct

from display import theme
from display.art.shapes import Slab
from display.events import TouchDown, TouchUp
from display.geometry import Box, Frame, Point, place, turn_size
from display.scene import HOLD_SECONDS
from display.sprite import Sprite

_LEAST_MISS, _MOST_MISS = 5, 24  # How far outside a target a finger may land, in units.
_DRIFT = 10  # How much further it may then wander.


def reach(target: Box, scale: float) -> Box:
    """Where a touch counts, unless another target is nearer. A small target reaches further."""
    across, down = (
        min(_MOST_MISS, max(_LEAST_MISS, theme.FINGER - side / scale)) for side in target[2:]
    )
    return target.inset(-across * scale, -down * scale)


def _filled(target: Sprite, share: float) -> Sprite:
    """A hold's progress bar. It grows from the left, as seen from the target's seat."""
    frame, whole = Frame().within(target.box, target.turn)
    box = whole.cut_left(round(whole.w * share))[0]
    box = box.inset(0, max(0, min(target.radius, whole.h // 2) - box.w // 2))  # Inside the corners.
    slab = Slab(frame.size(box), target.radius, (*theme.GOLD, 84))
    return Sprite(slab, place(frame, box), target.turn)


class _Press(Struct):
    on: Sprite | None
    since: float | None = None  # Set by the first frame that shows it.


class Fingers:
    def __init__(self) -> None:
        self.targets: list[Sprite] = []
        self.scale = 1.0
        self._presses: dict[int, _Press] = {}

    @property
    def any_down(self) -> bool:
        return bool(self._presses)

    def down(self, finger: int, at: Point) -> list[TouchDown | TouchUp]:
        hit = self._find(at)
        missed_lift = self.up(finger, cancelled=True)
        self._presses[finger] = _Press(hit)
        return [*missed_lift, TouchDown(finger, hit.target if hit else None)]

    def move(self, finger: int, to: Point) -> list[TouchUp]:
        press = self._presses.get(finger)
        if (
            press
            and press.on
            and reach(press.on.box, self.scale).distance(to) > _DRIFT * self.scale
        ):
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
            on = press.on
            if on is None or (on.target, on.box) not in (
                (each.target, each.box) for each in self.targets
            ):
                continue
            press.since = now if press.since is None else press.since
            size = turn_size(*on.box.rect().size, on.turn)
            glow = Slab(size, on.radius, (255, 255, 255, 36), theme.WHITE, round(2 * self.scale))
            sprites.append(Sprite(glow, on.box, on.turn))
            if on.hold:
                share = min(1, (now - press.since) / HOLD_SECONDS)
                sprites.append(_filled(on, share))
                filling |= share < 1
        return sprites, filling

    def _find(self, at: Point) -> Sprite | None:
        """The nearest target in reach. In a tie, the one drawn on top wins."""
        near = [each for each in self.targets if not reach(each.box, self.scale).distance(at)]
        return min(reversed(near), key=lambda each: each.box.distance(at), default=None)
