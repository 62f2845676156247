"""Who a scene is for, and what each of its parts does.

Every scene is built for one viewer: the table's own screen, one seat, or an onlooker. While a flow
builds it, the flow asks `Controls` for a target for each part that does something, and the job is
noted in that viewer's `Bindings`. Scene and bindings are made together, so they cannot disagree.

A target names its moment, such as one prompt of one hand, and the seat that it acts for. An input
carries its target back. Once the moment has passed the target is bound to nothing, so a late or
repeated input does nothing. A viewer is never given a target that it may not use.
"""

from collections.abc import Callable, Container
from typing import NamedTuple

from msgspec import Struct

from controller.loop.timers import Job, nothing
from display.scene import Button, Target, Tone
from hardware.seats import Key

REACTION_SECONDS = 0.25
"""Nobody reads a prompt faster than this, so an earlier press was meant for the one before."""
DOUBLE_TAP_SECONDS = 0.5
"""A second press within this time may be the same finger bouncing or doubting."""
HANDOVER_SECONDS = 1.0
"""The longer wait on a shared screen, where a second press would act for the next player."""


class Viewer(Struct, frozen=True):
    place: int | None = None  # A private view for whoever sits there.
    shared: bool = False  # The table's own screen, which everyone can see and touch.
    key: str = ""  # Which phone it is, so that one whose seat has changed hands can do nothing.

    def acts_for(self, place: int | None) -> bool:
        """Targets with no place, such as the menu's, belong to the table's own screen."""
        return self.shared or (place is not None and place == self.place)


SCREEN, ONLOOKER = Viewer(shared=True), Viewer()


class Input(Struct, frozen=True):
    """A finished tap or hold."""

    viewer: Viewer
    target: Target
    held: bool = False
    amount: int | None = None  # From a slider.
    text: str | None = None  # From a phone's field.


class Control(NamedTuple):
    tap: Job | None
    hold: Job | None
    guard: float  # How long after it first shows that presses are ignored.
    rest: float  # How long a device must have rested since it was used at another moment.


class Bindings(Struct):
    viewer: Viewer = SCREEN
    down: Container[Target | None] = ()  # The targets that are being pressed now.
    held: Container[Target | None] = ()  # Those of them whose press has become a hold.
    targets: dict[Target, Control] = {}
    fields: dict[Target, Callable[[str], object]] = {}
    buttons: dict[tuple[int, Key], Target] = {}
    legends: dict[tuple[int, Key], str] = {}
    keys: dict[str, Target] = {}  # By the name of a keyboard's key.
    sliders: dict[Target, Callable[[int], object]] = {}
    lamps: set[int] = set()
    typed: Callable[[str], object] | None = None
    touched: Job = nothing  # Runs at any press or release at all.


class Controls(NamedTuple):
    """Makes the targets of one moment and one seat."""

    bindings: Bindings
    moment: str = ""
    place: int | None = None

    @property
    def viewer(self) -> Viewer:
        return self.bindings.viewer

    def at(self, moment: str, place: int | None = None) -> "Controls":
        return Controls(self.bindings, moment, place)

    def of(self, place: int | None) -> "Controls":
        return Controls(self.bindings, self.moment, place)

    def covered(self) -> "Controls":
        """For a table under a sheet, which is drawn as usual but does nothing."""
        return Controls(Bindings(self.viewer))

    def on(
        self,
        name: str,
        tap: Job | None,
        hold: Job | None = None,
        guard: float = 0,
        rest: float = 0,
        key: str = "",
    ) -> Target | None:
        if not self.viewer.acts_for(self.place):
            return None
        target = Target(self.moment, name, self.place)
        assert target not in self.bindings.targets, f"two parts of a scene are called {name}"
        self.bindings.targets[target] = Control(tap, hold, guard, rest)
        if key:
            self.bindings.keys[key] = target
        return target

    def slider(self, name: str, take: Callable[[int], object]) -> Target | None:
        """`take` is given whatever amount a phone sends, and must check it."""
        if target := self.on(name, None):
            self.bindings.sliders[target] = take
        return target

    def field(self, name: str, take: Callable[[str], object]) -> Target | None:
        """`take` is given whatever text a phone sends, and must check it."""
        if target := self.on(name, None):
            self.bindings.fields[target] = take
        return target

    def button(
        self,
        name: str,
        label: str,
        tap: Job | None,
        tone: Tone = Tone.PLAIN,
        detail: str = "",
        *,
        width: int = 1,
        hold: Job | None = None,
        guard: float = 0,
        rest: float = 0,
        key: str = "",
        keycap: bool = False,
    ) -> Button:
        """A button with nothing to do is drawn unlit."""
        target = self.on(name, tap, hold, guard, rest, key) if tap or hold else None
        return Button(label, target, tone, detail, hold is not None, width, keycap)

    def wire(self, place: int, key: Key, label: str, target: Target | None) -> None:
        """Make a seat's own button do what a target does."""
        if target:
            self.bindings.buttons[place, key] = target
            self.bindings.legends[place, key] = label

    def legend(self, place: int) -> tuple[str, ...]:
        return tuple([self.bindings.legends.get((place, key), "") for key in Key])
