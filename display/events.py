"""What the display reports. Whether a touch is a tap or a hold is for the controller to say."""

from msgspec import Struct

from display.scene import Target


class TouchDown(Struct, frozen=True):
    """A finger or the mouse came down. The target is None on bare felt."""

    finger: int
    target: Target | None


class TouchUp(Struct, frozen=True):
    """A finger lifted, or slid off its target. Sliding off cancels the tap."""

    finger: int
    cancelled: bool = False


class KeyChange(Struct, frozen=True):
    """A key that types nothing, by pygame's name for it: "left", "return", "backspace".

    A digit's key is named "0" to "9" where the layout makes it type something else, as a French
    one does. A scanner presses those keys whatever the layout is.
    """

    name: str
    down: bool


class Typed(Struct, frozen=True):
    text: str


class Closed(Struct, frozen=True):
    pass


DisplayEvent = TouchDown | TouchUp | KeyChange | Typed | Closed
