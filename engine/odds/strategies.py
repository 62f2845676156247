"""Strategies for every Crazy 4 hand at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.odds.matchups import matchups
from engine.odds.suits import Ints
from engine.odds.ways import DEALER_HANDS, Bets, play_bets, settlements


class Strategy(NamedTuple):
    """For each class of hand, the row of the matchups that it keeps and its Play bet."""

    row: Ints
    antes: Ints  # 0 is a fold.


def _total_gain(bets: Bets, top: int, antes: int, rows: slice) -> Ints:
    gains = np.array([wagers.gain for wagers in settlements(bets, top, antes)], np.int64)
    return matchups().counts[rows] @ gains


def _bands() -> Iterator[tuple[int, slice]]:
    """Each one's top and rows, the highest first. No class of hand has two rows in one band."""
    table = matchups()
    for band in reversed(range(len(table.band_tops))):
        yield table.band_tops[band], slice(*table.band.searchsorted([band, band + 1]))


def best_strategy(bets: Bets) -> Strategy:
    table = matchups()
    strategy = Strategy(table.best_row.copy(), np.zeros_like(table.best_row))
    best = np.full(len(table.best_row), bets.folded().gain * DEALER_HANDS)
    for top, rows in _bands():
        hands = table.hand[rows]
        for antes in play_bets(top):
            gain = _total_gain(bets, top, antes, rows)
            better = np.flatnonzero(gain > best[hands])
            improved = hands[better]
            best[improved] = gain[better]
            strategy.row[improved], strategy.antes[improved] = rows.start + better, antes
    return strategy


def simple_strategy(bets: Bets) -> Strategy:
    """Keep the best four and bet the most allowed, from the best fixed value up."""
    table = matchups()
    antes, over_folding = np.empty_like(table.band), np.empty(len(table.band))
    for top, rows in _bands():
        antes[rows] = most = play_bets(top)[0]
        over_folding[rows] = _total_gain(bets, top, most, rows) / DEALER_HANDS - bets.folded().gain
    values, places = np.unique(table.value[table.best_row], return_inverse=True)
    by_value = np.bincount(places, over_folding[table.best_row] * table.classes.sizes)
    lowest = len(values) - 1 - by_value[::-1].cumsum().argmax()
    return Strategy(table.best_row, antes[table.best_row] * (places >= lowest))
