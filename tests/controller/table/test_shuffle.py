"""The shuffle passes three kinds of test at 99%, and each kind can tell a biased one.

A fair shuffle fails a 99% test once in a hundred tries. So the 99% runs are seeded, and the
operating system's own chance is held to a bound that it would miss about once in 10**8 tries.
"""

from math import sqrt
from random import Random
from statistics import NormalDist

import numpy as np
import pytest

from controller.table.shuffle import generator, shuffled
from engine.cards import DECK

DECKS, SIZE = 5200, len(DECK)


def chi_square(decks):
    """Each card comes equally often in each place. Like the others, it gives a normal score."""
    counts = np.array([np.bincount(place, minlength=SIZE) for place in decks.T])
    expected, freedom = len(decks) / SIZE, (SIZE - 1) ** 2
    # A deck holds each card once, which makes the plain sum larger by 52/51.
    statistic = ((counts - expected) ** 2 / expected).sum() * (SIZE - 1) / SIZE
    return ((statistic / freedom) ** (1 / 3) - 1 + 2 / (9 * freedom)) / sqrt(2 / (9 * freedom))


def runs(decks):
    """Runs up and down within each deck."""
    rises = np.diff(decks) > 0
    count = (rises[:, 1:] != rises[:, :-1]).sum(axis=1) + 1
    return (count.mean() - (2 * SIZE - 1) / 3) / sqrt((16 * SIZE - 29) / 90 / len(decks))


def serial_correlation(decks):
    """Between each card and the next, against the spread that the decks themselves show."""
    centred = decks - decks.mean()
    each = (centred[:, 1:] * centred[:, :-1]).mean(axis=1) / centred.var()
    return (each.mean() + 1 / (SIZE - 1)) / (each.std() / sqrt(len(decks)))


def correlation_between_decks(decks):
    centred = decks - decks.mean()
    return (centred[1:] * centred[:-1]).mean() / centred.var() * sqrt((len(decks) - 1) * (SIZE - 1))


def swap_with_any(chance):
    cards = list(DECK)
    for at in range(SIZE):
        other = chance.randrange(SIZE)
        cards[at], cards[other] = cards[other], cards[at]
    return cards


def riffle_twice(chance):
    cards = list(DECK)
    for _ in range(2):
        sides = [chance.random() < 0.5 for _ in cards]
        halves = iter(cards[: sides.count(False)]), iter(cards[sides.count(False) :])
        cards = [next(halves[side]) for side in sides]
    return cards


def dealt(shuffle, chance):
    return np.array([shuffle(chance) for _ in range(DECKS)]) - min(DECK)


CHECKS = (chi_square, runs, serial_correlation, correlation_between_decks)


@pytest.mark.parametrize(("seed", "false_alarms"), [(1, 0.01), (None, 2e-9)])
def test_the_shuffle_passes(seed, false_alarms):
    decks, bound = dealt(shuffled, generator(seed)), NormalDist().inv_cdf(1 - false_alarms / 2)
    assert [check.__name__ for check in CHECKS if abs(check(decks)) > bound] == []


@pytest.mark.parametrize(
    ("shuffle", "checks"), [(swap_with_any, CHECKS[:1]), (riffle_twice, CHECKS)]
)
def test_a_biased_shuffle_fails(shuffle, checks):
    decks = dealt(shuffle, Random(1))
    assert min([abs(check(decks)) for check in checks]) > 6
