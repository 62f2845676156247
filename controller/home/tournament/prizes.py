"""Dividing a prize pool: by places, by the Independent Chip Model (ICM), or by chips."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction


def apportion(total: int, weights: Sequence[float]) -> list[int]:
    """Whole amounts that add up to the total. Odd units go to the largest remainders."""
    if not total:
        return [0] * len(weights)
    whole = sum([Fraction(weight) for weight in weights])
    exact = [total * Fraction(weight) / whole for weight in weights]
    amounts = [int(each) for each in exact]
    by_remainder = sorted(range(len(exact)), key=lambda at: amounts[at] - exact[at])
    for at in by_remainder[: total - sum(amounts)]:
        amounts[at] += 1
    return amounts


def by_icm(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Each player's chance of the best place left is their share of the chips left."""
    worth = [0.0] * len(stacks)
    chances = {frozenset(range(len(stacks))): 1.0}  # That just these players have no place yet.
    for prize in prizes:
        following: dict[frozenset[int], float] = defaultdict(float)
        for left, chance in chances.items():
            chips = sum([stacks[player] for player in left])
            for player in left:
                takes_it = chance * stacks[player] / chips
                worth[player] += takes_it * prize
                following[left - {player}] += takes_it
        chances = following
    return apportion(sum(prizes), worth)


def by_chips(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Everyone keeps the lowest prize, which they have already won, and the rest goes by chips."""
    sure = min(prizes)
    return [sure + share for share in apportion(sum(prizes) - sure * len(stacks), stacks)]


def shared_on_ties(places: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Those who tie divide the prizes of the places that they fill. `places` is in order."""
    amounts: list[int] = []
    for place in dict.fromkeys(places):
        tied = places.count(place)
        amounts += apportion(sum(prizes[len(amounts) : len(amounts) + tied]), [1] * tied)
    return amounts
