"""Pictures, described as frozen data so that each is painted once and then looked up."""

from msgspec import Struct
from pygame import Surface


class Art(Struct, frozen=True, cache_hash=True):
    """Its measures are pixels."""

    def paint(self) -> Surface:
        raise NotImplementedError
