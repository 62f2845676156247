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

from controller.players.reading import cards_out_of_sight, known_cards, opponents
from engine.actions import Call, Change, Raise
from engine.cards import Card
from engine.odds.brag import shares_beaten
from engine.rankings import BRAG, Kind, rank_poker
from engine.rules import BragRules, PushRules
from engine.views import View

Below = Callable[[int], float]

OWN_SAMPLES, OPPONENT_SAMPLES = 500, 200
BLUFFING = 0.2  # The share of an opponent's bets that are taken to mean nothing.
BET_WEIGHT, CALL_WEIGHT = 0.75, 0.15
EARLY_WEIGHT = 0.5  # A bet says less about the final hand while cards are still to come.
EXCHANGE_WEIGHT = 0.7  # An opponent who can still change a card may improve.


class Prospects:
    def __init__(self, view: View, seat: int, rng: Random) -> None:
        self._rng = rng
        self._deck = cards_out_of_sight(view, seat)
        self._orders: list[tuple[Card, ...]] = []
        self._rivals = [
            (self._below(view, other), _best_of(view, other)) for other in opponents(view, seat)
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

    def _below(self, view: View, seat: int) -> Below:
        if isinstance(view.rules, BragRules):
            return _below_in_brag(view, seat)
        showing = tuple(known_cards(view, seat))
        run_outs = self.run_outs(5 - len(showing), OPPONENT_SAMPLES)
        values = sorted([rank_poker(showing + more) for more in run_outs])
        return lambda value: bisect_left(values, value) / len(values)


def is_last_round(view: View, round_number: int) -> bool:
    return round_number == (1 if isinstance(view.rules, BragRules) else 4)


def _best_of(view: View, seat: int) -> float:
    """Their play is read as that of someone who holds the best of this many hands."""
    assert isinstance(view.rules, BragRules | PushRules)
    hands = 1.0
    if isinstance(view.rules, PushRules) and not is_last_round(view, view.round):
        hands += EXCHANGE_WEIGHT
    for move in view.moves:
        if move.decision.seat == seat and move.chips and not view.seats[seat].unseen:
            weight = {Raise: BET_WEIGHT, Call: CALL_WEIGHT}.get(type(move.decision), 0)
            size = 1 + log2(max(1, move.chips / (2 * view.rules.big_bet))) / 2
            hands += weight * size * (1 if is_last_round(view, move.round) else EARLY_WEIGHT)
    return hands


def _below_in_brag(view: View, seat: int) -> Below:
    """Whoever changes few cards had a hand already, unless they are bluffing or drawing to one."""
    shares = shares_beaten()
    changes = [move.decision for move in view.moves if type(move.decision) is Change]
    count = next((len(change.positions) for change in changes if change.seat == seat), None)
    if count is None or view.seats[seat].unseen:
        return lambda value: shares[value] ** (2 if count is None else 1)
    if count > 1:
        return lambda value: shares[value] ** (1.5 if count == 2 else 1)
    kind, made = (Kind.PAIR, 0.3) if count else (Kind.FLUSH, 0.65)
    floor = BRAG.value(kind)
    start = next(share for value, share in shares.items() if value >= floor)

    def below(value: int) -> float:
        share = shares[value]
        return made * max(0, share - start) / (1 - start) + (1 - made) * share**2

    return below
