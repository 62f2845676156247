"""Pictures, described as frozen data so that each is painted once and then looked up."""

from abc import abstractmethod

from msgspec import Struct
from pygame import Surface, transform

from display.geometry import Size


class Art(Struct, frozen=True, cache_hash=True):
    """Something that can be painted. All its measures are in pixels."""

    @abstractmethod
    def paint(self) -> Surface: ...

    def paint_turned(self, turn: int) -> Surface:
        return transform.rotate(self.paint(), -turn) if turn else self.paint()


class Strip(Art, frozen=True):
    """Art that repeats from left to right between its two ends.

    Only a short length of it is ever painted, which then serves for every width.
    """

    size: Size

    @property
    def end(self) -> int:
        """The width of each end."""
        return 0

    @property
    def repeat(self) -> int:
        return 64

    @property
    def solid(self) -> bool:
        """Whether nothing shows through between the ends."""
        return False
