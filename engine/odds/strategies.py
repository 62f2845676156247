"""What each way of playing a Crazy 4 hand is worth, and the strategies that follow."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.cards import Card
from engine.games.crazy4_bets import most_antes, opening_wagers, settle
from engine.odds.matchups import DEALER_HANDS, matchups
from engine.odds.suits import Ints
from engine.rankings import rank_without
from engine.rules import Crazy4Rules
from engine.views import Wagers


class Bets(NamedTuple):
    rules: Crazy4Rules
    ante: int
    queens_up: int = 0

    def folded(self) -> Wagers:
        return settle(self.rules, opening_wagers(self.ante, self.queens_up), None, 0)


class Way(NamedTuple):
    discard: Card
    antes: int
    worth: Fraction  # The mean gain of all the bets together, in cents.


class Strategy(NamedTuple):
    """For each class of hand, the row of the matchups that it keeps and its Play bet."""

    row: Ints
    antes: Ints  # 0 is a fold.


@lru_cache(maxsize=1024)
def settlements(bets: Bets, band: int, antes: int) -> tuple[Wagers, ...]:
    """The bets as the table itself settles them, for each outcome."""
    value = matchups().band_tops[band]
    wagers = opening_wagers(bets.ante, bets.queens_up, antes * bets.ante)
    return tuple(
        settle(bets.rules, wagers, value, house) for house in (0, value - 1, value, value + 1)
    )


def play_bets(band: int) -> range:
    """In Antes, the largest first."""
    return range(most_antes(matchups().band_tops[band]), 0, -1)


def _total_gain(bets: Bets, band: int, antes: int, rows: int | slice) -> Ints:
    gains = np.array([wagers.gain for wagers in settlements(bets, band, antes)], np.int64)
    return matchups().counts[rows] @ gains


def ways_to_play(bets: Bets, cards: Sequence[Card]) -> Iterator[Way]:
    """Every way that can be the best. Of equal ones, the first is the most natural."""
    table = matchups()
    discards = {rank_without(cards, card): card for card in sorted(cards, reverse=True)}
    for row in table.rows(cards):
        band = int(table.band[row])
        for antes in play_bets(band):
            worth = Fraction(int(_total_gain(bets, band, antes, row)), DEALER_HANDS)
            yield Way(discards[int(table.value[row])], antes, worth)


def _bands() -> Iterator[tuple[int, slice]]:
    """The highest first, with its rows. No class of hand has two rows in one band."""
    table = matchups()
    for band in reversed(range(len(table.band_tops))):
        yield band, slice(*table.band.searchsorted([band, band + 1]))


def best_strategy(bets: Bets) -> Strategy:
    table = matchups()
    strategy = Strategy(table.best_row.copy(), np.zeros_like(table.best_row))
    best = np.full(len(table.best_row), bets.folded().gain * DEALER_HANDS)
    for band, rows in _bands():
        hands = table.hand[rows]
        for antes in play_bets(band):
            gain = _total_gain(bets, band, antes, rows)
            better = np.flatnonzero(gain > best[hands])
            improved = hands[better]
            best[improved] = gain[better]
            strategy.row[improved], strategy.antes[improved] = rows.start + better, antes
    return strategy


def simple_strategy(bets: Bets) -> Strategy:
    """Keep the best four and bet the most allowed, from the best fixed value up."""
    table = matchups()
    antes, over_folding = np.empty_like(table.band), np.empty(len(table.band))
    for band, rows in _bands():
        antes[rows] = most = play_bets(band)[0]
        over_folding[rows] = _total_gain(bets, band, most, rows) / DEALER_HANDS - bets.folded().gain
    values, places = np.unique(table.value[table.best_row], return_inverse=True)
    by_value = np.bincount(places, over_folding[table.best_row] * table.classes.sizes)
    lowest = len(values) - 1 - by_value[::-1].cumsum().argmax()
    return Strategy(table.best_row, antes[table.best_row] * (places >= lowest))
