"""Pictures, described as frozen data so that each is painted once and then looked up."""

from abc import abstractmethod

from msgspec import Struct
from pygame import Surface


class Art(Struct, frozen=True, cache_hash=True):
    """Its measures are pixels."""

    @abstractmethod
    def paint(self) -> Surface: ...
