"""What the card devices report. A tag gives its card away, so none of these may be logged."""

from msgspec import Struct

from hardware.faults import DeviceFault


class Scanned(Struct, frozen=True):
    """A person has passed a card over a reader."""

    tag: str


class Dispensed(Struct, frozen=True):
    """The card that was ordered has left the shuffler. The tag is empty if it was not read."""

    deck: str
    number: int
    tag: str


class LostCount(Struct, frozen=True):
    """The shuffler cannot say whether the card that was ordered, or any after it, came out."""

    deck: str
    number: int


class Activity(Struct, frozen=True):
    """What the shuffler is doing or waiting for in the ordinary course of a hand."""

    message: str


CardEvent = Scanned | Dispensed | LostCount | Activity | DeviceFault
