"""What each part of a scene does. It is made anew with the scene, so the two cannot disagree."""

from collections.abc import Callable, Container

from msgspec import Struct

from controller.loop.timers import Job, nothing
from display.scene import Button, Tone
from hardware.seats import Key

REACTION_SECONDS = 0.25
"""Nobody reads a prompt faster than this, so an earlier press was meant for the one before."""
DOUBLE_TAP_SECONDS = 0.5
"""A second press within this time may be the same finger bouncing or doubting."""
HANDOVER_SECONDS = 1.0
"""The same where people share the screen, and the second press would act for the next of them."""


class Control(Struct, frozen=True):
    scope: str
    tap: Job | None = None
    hold: Job | None = None
    guard: float = 0  # How long after it first shows that presses are ignored.
    quiet: float = 0  # How long an input must rest after it was last used under another scope.


class Controls:
    """A target's name begins with the scope. Give each prompt a scope of its own, and a press
    that was meant for one prompt finds nothing to do under the next.
    """

    def __init__(self, down: Container[str | None] = (), held: Container[str | None] = ()) -> None:
        self.scope = ""
        self.down = down  # The targets that are being pressed now.
        self.held = held  # Those of them whose press has become a hold.
        self.targets: dict[str, Control] = {}
        self.buttons: dict[tuple[int, Key], str] = {}
        self.keys: dict[str, str] = {}  # From a keyboard key's name to a target.
        self.typed: Callable[[str], object] | None = None
        self.stirred: Job = nothing  # Any press or release at all.
        self.lamps: set[int] = set()
        self._labels: dict[tuple[int, Key], str] = {}

    def on(
        self,
        name: str,
        tap: Job | None,
        hold: Job | None = None,
        guard: float = 0,
        quiet: float = 0,
    ) -> str:
        target = f"{self.scope}/{name}"
        while target in self.targets:
            target += "+"
        self.targets[target] = Control(self.scope, tap, hold, guard, quiet)
        return target

    def button(
        self,
        label: str,
        tap: Job | None,
        tone: Tone = Tone.PLAIN,
        detail: str = "",
        *,
        width: int = 1,
        hold: Job | None = None,
        guard: float = 0,
        quiet: float = 0,
        key: str = "",
    ) -> Button:
        """With nothing to do, it is drawn unlit."""
        target = self.on(label, tap, hold, guard, quiet) if tap or hold else None
        if key and target:
            self.keys[key] = target
        return Button(label, target, tone, detail, hold is not None, width)

    def wire(self, place: int, key: Key, label: str, target: str | None) -> None:
        """Make a seat's own button do what a target does."""
        if target:
            self.buttons[place, key] = target
            self._labels[place, key] = label

    def legend(self, place: int | None) -> tuple[str, ...]:
        return () if place is None else tuple([self._labels.get((place, key), "") for key in Key])
