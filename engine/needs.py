"""What a hand can be waiting for."""

from collections.abc import Generator
from enum import Enum
from typing import Any, TypeVar

from msgspec import Struct

from engine.actions import Option


class CardsNeeded(Struct, frozen=True, gc=False, tag_field="need", tag="cards"):
    seat: int
    count: int
    face_up: bool = False
    reshuffle: bool = False  # The deck is empty: the dead cards must be shuffled first.


class Topic(Enum):
    BET = "check, call, raise or fold"
    DRAW = "change cards or stand pat"
    OFFER = "keep or push the offered card"
    EXCHANGE = "change one card or stand pat"
    PLAY = "play or fold"


class Choice(Struct, frozen=True, gc=False, tag_field="need", tag="choice"):
    seat: int
    topic: Topic
    options: tuple[Option, ...]
    price: int = 0  # What a call, a push or an exchange takes from the stack.
    no_raise: str = ""  # Why no raise is among the options.


class WinnersNeeded(Struct, frozen=True, gc=False, tag_field="need", tag="winners"):
    """A showdown with unknown cards: `seat` names or mucks a hand, or the host awards a pot."""

    seat: int | None  # None once the host has begun to award.
    pot: int  # The index of the next contested pot.
    claimants: tuple[int, ...]


Need = CardsNeeded | Choice | WinnersNeeded

_Result = TypeVar("_Result")
Steps = Generator[Need, Any, _Result]
"""A stretch of play. It yields each need, and is sent the action that was accepted for it."""
