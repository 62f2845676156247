"""The strong player's estimate of its chance to win.

Each opponent is a function: the chance that they finish below a given value. It starts from their
face-up cards or their draw, and each of their bets moves it toward better hands.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from math import ceil, comb, log2
from random import Random

from controller.players.betting import cards_out_of_sight, known_cards, opponents
from engine.actions import Call, Raise
from engine.cards import UNKNOWN, Card
from engine.games import game_of
from engine.rules import PotGame
from engine.views import View

Below = Callable[[int], float]

OWN_SAMPLES, OPPONENT_SAMPLES = 500, 200
BLUFFING = 0.2  # The share of an opponent's bets that are taken to mean nothing.
BET_WEIGHT, CALL_WEIGHT = 0.75, 0.15
EARLY_WEIGHT = 0.5  # A bet says less about the final hand while cards are still to come.


class Prospects:
    def __init__(
        self,
        view: View,
        seat: int,
        rng: Random,
        last_round: int,
        below: Callable[[View, int], Below] | None = None,
        head_start: float = 0,
    ) -> None:
        """A game can read opponents its own way with `below`, or rate them up by `head_start`."""
        self._rng, self._game, self._cards = rng, game_of(view.rules), view.seats[seat].cards
        self._deck = cards_out_of_sight(view, seat)
        self._orders: list[tuple[Card, ...]] = []
        self._rivals = [
            (
                (below or self._below)(view, other),
                self._best_of(view, other, last_round, 1 + head_start),
            )
            for other in opponents(view, seat)
        ]

    def run_outs(self, count: int, most: int = OWN_SAMPLES) -> list[tuple[Card, ...]]:
        """Every way to deal this many more cards, or a sample if there are more than `most`."""
        if comb(len(self._deck), count) <= most:
            return list(combinations(self._deck, count))
        # Each window onto a shuffled deck is a fair deal, and costs far less than a shuffle.
        windows, random = range(len(self._deck) - count + 1), self._rng.random
        shuffles = ceil(most / len(windows))
        while len(self._orders) < shuffles:
            self._orders.append(tuple(sorted(self._deck, key=lambda _: random())))
        return [order[at : at + count] for order in self._orders[:shuffles] for at in windows]

    def chance(self, values: Sequence[int]) -> float:
        """Of beating every opponent, for a hand that is equally likely to end as each value."""
        total = 0.0
        for value, count in Counter(values).items():
            wins = float(count)
            for below, best_of in self._rivals:
                share = below(value)
                wins *= BLUFFING * share + (1 - BLUFFING) * share**best_of
            total += wins
        return total / len(values)

    def chance_with(self, cards: tuple[Card, ...]) -> float:
        """If these cards are made up to a whole hand at random."""
        rank = self._game.rank
        return self.chance(
            [rank(cards + more) for more in self.run_outs(self._game.size - len(cards))]
        )

    def chance_after(self, change: Sequence[int]) -> float:
        """If the cards at these positions are changed."""
        kept = [card for at, card in enumerate(self._cards) if at not in change and card != UNKNOWN]
        return self.chance_with(tuple(kept))

    def _below(self, view: View, seat: int) -> Below:
        showing = tuple(known_cards(view, seat))
        run_outs = self.run_outs(self._game.size - len(showing), OPPONENT_SAMPLES)
        values = sorted([self._game.rank(showing + more) for more in run_outs])
        return lambda value: bisect_left(values, value) / len(values)

    def _best_of(self, view: View, seat: int, last_round: int, hands: float) -> float:
        """An opponent who bets is taken to hold the best of several hands. This says how many."""
        assert isinstance(self._game, PotGame)
        for move in view.moves:
            if move.decision.seat == seat and move.chips and not view.seats[seat].unseen:
                weight = {Raise: BET_WEIGHT, Call: CALL_WEIGHT}.get(type(move.decision), 0)
                size = 1 + log2(max(1, move.chips / (2 * self._game.big_bet(view.rules)))) / 2
                hands += weight * size * (1 if move.round == last_round else EARLY_WEIGHT)
        return hands
