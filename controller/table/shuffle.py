"""The shuffle, and its source of randomness."""

from collections.abc import Iterable
from random import Random, SystemRandom

from engine.cards import DECK, Card


def generator(seed: int | None = None, occasion: str = "") -> Random:
    """The operating system's random generator, unless the simulator was given a seed.

    Each occasion draws from a stream of its own, so a seeded table deals alike after a restart.
    """
    return SystemRandom() if seed is None else Random(f"{seed} {occasion}")


def shuffled(chance: Random, cards: Iterable[Card] = DECK) -> list[Card]:
    order = list(cards)
    chance.shuffle(order)
    return order
