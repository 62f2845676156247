"""Shows each button and touch as it is pressed. A seat's lamp is lit while its button is down."""

import time
from collections.abc import Callable

from display.events import Closed, KeyChange, TouchDown, TouchUp
from display.scene import Button, Row, Scene, Sheet, Target, Text, Tone
from display.window import Window
from hardware.faults import DeviceFault
from hardware.lines.switches import SAMPLE_SECONDS
from hardware.seats import ButtonChange, Key, SeatButtons, button_name

_CORNERS = ("Top left", "Top right", "Bottom left", "Bottom right")
_DONE = Target("test", "done")


class LiveTest:
    def __init__(self, buttons: SeatButtons, window: Window | None, say: Callable[[str], None]):
        self._buttons, self._window, self._say = buttons, window, say
        self.untried = [button_name(place, key) for place in range(buttons.places) for key in Key]
        self.untried += _CORNERS if window else ()
        self.over = False
        self._down: set[tuple[int, Key]] = set()
        self._fingers: set[int] = set()

    def run(self) -> None:
        while not self.over:
            self.step(time.monotonic())
            time.sleep(SAMPLE_SECONDS)

    def step(self, now: float) -> None:
        for event in (*self._buttons.poll(now), *(self._window.events() if self._window else ())):
            self._take(event)
        self._buttons.light(frozenset(place for place, _ in self._down))
        if self._window:
            self._window.show(self._scene())
            self._window.draw(now)

    def _take(self, event: object) -> None:
        match event:
            case ButtonChange(place, key, True):
                self._down.add((place, key))
                self._tick_off(button_name(place, key))
            case ButtonChange(place, key, False):
                self._down.discard((place, key))
            case KeyChange("escape", True) | Closed():
                self.over = True
            case TouchDown(_, target) if target == _DONE:
                self.over = True
            case TouchDown(finger, target):
                self._fingers.add(finger)
                self._tick_off(target.name if target else "A touch beside the targets")
            case TouchUp(finger):
                self._fingers.discard(finger)
            case DeviceFault(device):
                self._say(event.message or f"{device} is back.")

    def _tick_off(self, name: str) -> None:
        self.untried = [other for other in self.untried if other != name]
        self._say(name)

    def _part(self, label: str, name: str, down: bool = False) -> Button:
        tried = name not in self.untried
        tone = Tone.PRIMARY if down else Tone.CHOSEN if tried else Tone.PLAIN
        target = Target("test", name) if name in _CORNERS else None
        return Button(label, target, tone, "works" if tried else "")

    def _place_row(self, place: int) -> Row:
        keys = [self._part(k.value, button_name(place, k), (place, k) in self._down) for k in Key]
        return Text(f"Seat {place + 1}"), *keys

    def _scene(self) -> Scene:
        corners = [self._part(name, name) for name in _CORNERS]
        places = map(self._place_row, range(self._buttons.places))
        return Scene(
            sheet=Sheet(
                "Press each button, and watch its lamp",
                (
                    (corners[0], Text(""), corners[1]),
                    *places,
                ),
                (corners[2], Button("Done", _DONE), corners[3]),
                subtitle=f"{len(self.untried)} to try. Fingers on the screen: {len(self._fingers)}",
            )
        )
