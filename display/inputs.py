"""Translates SDL's events into ours."""

from collections.abc import Sequence

import pygame

from display.events import Closed, DisplayEvent, KeyChange, Typed
from display.geometry import Point, Size, turn_point
from display.touch import Fingers

MOUSE = -1
"""The finger that the mouse counts as."""
_MOUSE_AS_TOUCH = -1  # The device under which SDL may report the mouse a second time.
_REPEAT_MS = 400, 50  # Before the first repeat, and between the others.
_DIGIT_KEYS = dict(enumerate("1234567890", pygame.KSCAN_1))
_MODIFIERS = pygame.KMOD_SHIFT | pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_MODE


class Inputs:
    def __init__(self, fingers: Fingers, touch_turn: int) -> None:
        """`touch_turn` takes the touch panel's axes to the window's."""
        self._fingers = fingers
        self._touch_turn = touch_turn
        self._keys: dict[int, str] = {}
        self._digit: str | None = None  # The digit on a key that is down but has not typed yet.
        self._digit_behind: dict[str, str] = {}
        pygame.key.set_repeat(*_REPEAT_MS)

    def translate(self, event: pygame.Event, size: Size) -> Sequence[DisplayEvent]:
        fingers = self._fingers
        match event.type:
            case pygame.FINGERDOWN if event.touch_id == _MOUSE_AS_TOUCH:
                return []
            case pygame.FINGERDOWN:
                return fingers.down(event.finger_id, self._touched(event, size))
            case pygame.FINGERMOTION:
                return fingers.move(event.finger_id, self._touched(event, size))
            case pygame.FINGERUP:
                return fingers.up(event.finger_id)
            case pygame.MOUSEBUTTONDOWN if is_mouse(event) and event.button == pygame.BUTTON_LEFT:
                return fingers.down(MOUSE, event.pos)
            case pygame.MOUSEMOTION if is_mouse(event):
                return fingers.move(MOUSE, event.pos)
            case pygame.MOUSEBUTTONUP if is_mouse(event) and event.button == pygame.BUTTON_LEFT:
                return fingers.up(MOUSE)
            case pygame.TEXTINPUT:
                return self._type(event.text)
            case pygame.KEYDOWN:
                return self._press(event)
            case pygame.KEYUP if event.key in self._keys:
                return [KeyChange(self._keys.pop(event.key), False)]
            case pygame.WINDOWFOCUSLOST:
                held, self._keys = self._keys.values(), {}
                return [*fingers.release_all(), *(KeyChange(name, False) for name in held)]
            case pygame.QUIT:
                return [Closed()]
        return []

    def _press(self, event: pygame.Event) -> list[DisplayEvent]:
        digit = _DIGIT_KEYS.get(getattr(event, "scancode", 0), "")
        self._digit = "" if not digit or event.mod & _MODIFIERS else digit
        # Only Backspace repeats: any other key, if held, would act for player after player.
        repeated = event.key in self._keys and event.key != pygame.K_BACKSPACE
        if repeated or not _types_nothing(event):
            return []
        key = pygame.K_RETURN if event.key == pygame.K_KP_ENTER else event.key
        self._keys[event.key] = pygame.key.name(key)
        return [KeyChange(self._keys[event.key], True)]

    def _type(self, text: str) -> list[DisplayEvent]:
        """A scanner's second press of a key can arrive as text alone, like a key repeat. So the
        digit key behind each typed character is remembered.
        """
        if self._digit is not None:
            self._digit_behind[text], self._digit = self._digit, None
        digit = self._digit_behind.get(text) or text
        named = [KeyChange(digit, True), KeyChange(digit, False)] if digit != text else []
        return [*named, Typed(text)]

    def _touched(self, event: pygame.Event, size: Size) -> Point:
        x, y = turn_point(event.x - 0.5, event.y - 0.5, self._touch_turn)
        return (x + 0.5) * size[0], (y + 0.5) * size[1]


def is_mouse(event: pygame.Event) -> bool:
    """Whether a real mouse sent this. SDL also reports each touch as a mouse event."""
    return not getattr(event, "touch", False)


def _types_nothing(event: pygame.Event) -> bool:
    typed = getattr(event, "unicode", "")
    return len(pygame.key.name(event.key)) > 1 and not (typed and typed.isprintable())
