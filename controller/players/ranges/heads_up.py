"""Two ranges in one betting round: sorts them into buckets, and has the round solved."""

from functools import cache

import numpy as np

from controller.players.ranges.equilibrium import solve
from controller.players.ranges.lineup import Hands, Lineup, Rival, share
from controller.players.ranges.policy import Range
from controller.players.ranges.subgame import Line, Subgame
from controller.players.ranges.values import Array

BUCKETS = 32
TOP_HEAVY = 1.5  # Strong hands get smaller buckets, since big pots come down to them.
EVEN_SHARE = 0.1  # Of the buckets, spread over all hands, however unlikely.
GRADES, GRADES_A_BOARD = 192, 48  # How finely endings are told apart.
NOISE = 0.04  # A move that the solution makes less often than this is left over from its start.


class Buckets:
    """One range, in groups of hands that fare alike against the other."""

    def __init__(self, hands: Hands, weights: Array, opponent: Rival) -> None:
        self._hands, self._opponent = hands, opponent
        scores = self._scores(hands)
        order = np.argsort(-scores)
        above = (weights[order] + EVEN_SHARE / len(order)).cumsum() / (1 + EVEN_SHARE)
        last = above.searchsorted((np.arange(1, BUCKETS + 1) / BUCKETS) ** TOP_HEAVY)
        floors, rising = np.unique(scores[order.take(last, mode="clip")])[1:], scores[order[::-1]]
        # An edge lies between two hands of the sample, so that one outside it joins the nearer.
        self._edges = (floors.astype(float) + rising[rising.searchsorted(floors) - 1]) / 2
        self.of_hands = self._edges.searchsorted(scores, "right")
        self.weights = self.total(weights)
        self._masses = hands.chances * (weights / self.weights[self.of_hands])[:, None]

    def _scores(self, hands: Hands) -> Array:
        """Squaring puts a draw above a weak hand that wins as often."""
        halves = [self._opponent.beaten_by(hands, half) for half in range(len(hands.rungs))]
        shares = share(hands, halves)
        return hands.mean(shares + shares**2)

    def total(self, weights: Array) -> Array:
        return np.bincount(self.of_hands, weights).astype(np.float32)

    def of(self, hand: Hands) -> int:
        return int(self._edges.searchsorted(self._scores(hand)[0], "right"))

    def spreads(self, both: list[Rival], boards: int) -> list[Array]:
        """How each bucket's endings are spread over the grades, on each board.

        There is one for each half of the pot, and one more for high hands that have no low.
        """
        hands, grades = self._hands, GRADES if boards == 1 else GRADES_A_BOARD
        shape, cells = (len(self.weights), boards, grades), []
        starts = (self.of_hands[:, None] * boards + np.arange(boards)) * grades
        for half in range(len(hands.rungs)):
            beaten = (both[0].beaten_by(hands, half) + both[1].beaten_by(hands, half)) / 2
            graded = np.clip(_curve(beaten) * grades, 0, grades - 1).astype(int)
            cells.append((starts + graded, self._masses))
        if hands.no_low is not None:
            cells.append((cells[0][0], self._masses * hands.no_low))
        counts = [np.bincount(at.ravel(), mass.ravel(), np.prod(shape)) for at, mass in cells]
        return [each.astype(np.float32).reshape(shape) for each in counts]


def _curve(beaten: Array) -> Array:
    """Grades are finer near the top."""
    return beaten * (1 + beaten * beaten) / 2


@cache
def _outcomes(grades: int) -> Array:
    """Who wins between two grades. Then the same for later bets, which need two good hands."""
    shares = np.linspace(0, 1, 100)
    beaten = np.interp((np.arange(grades) + 0.5) / grades, _curve(shares), shares)
    wins = np.sign(np.subtract.outer(beaten, beaten))
    return np.array([wins, wins * np.outer(beaten, beaten)], np.float32)


def _matchups(first: list[Array], second: list[Array]) -> Array:
    """For each pair of buckets, what multiplies each field of `Payoff`."""
    sums = []
    for ours, theirs in zip(first, second, strict=True):
        grades = ours.shape[2]
        met = (ours.reshape(-1, grades) @ _outcomes(grades)).reshape(2, len(ours), -1)
        sums.append(met @ theirs.reshape(len(theirs), -1).T)
    meetings = first[0].sum(2) @ second[0].sum(2).T
    edge, implied = sum(sums) / (min(2, len(sums)) * meetings + 1e-12)
    return np.array([np.ones_like(edge), edge, implied])


class HeadsUp:
    """The viewer's own range is taken as it is, and the opponent's as it has been read."""

    def __init__(
        self, lineup: Lineup, ranges: tuple[Range | None, ...], subgame: Subgame, viewer: int
    ) -> None:
        self._rows, self._seats = subgame.rows, (subgame.root.seat, subgame.root.opponents[0].seat)
        held = [each for seat in self._seats if (each := ranges[seat])]
        self._player = self._seats.index(viewer)
        weights = [each.own if at == self._player else each.weights for at, each in enumerate(held)]
        both = [lineup.rival(each.trail, w) for each, w in zip(held, weights, strict=True)]
        self._buckets = [
            Buckets(lineup.hands[held[at].trail], weights[at], both[1 - at]) for at in (0, 1)
        ]
        spreads = [each.spreads(both, lineup.boards.shape[1]) for each in self._buckets]
        opponent, sizes = 1 - self._player, [each.weights for each in self._buckets]
        any_cards = self._buckets[opponent].total(lineup.priors[held[opponent].trail])
        self._plans = solve(subgame, _matchups(*spreads), sizes, opponent, any_cards)

    def mix(self, line: Line, hand: Hands) -> dict[int, float]:
        """How much the viewer's hand makes each move, after `line`."""
        plan = self._plans[self._player][:, self._buckets[self._player].of(hand)]
        mix = {move: float(plan[row]) for move, row in self._rows[line].items()}
        return {move: each for move, each in mix.items() if each > NOISE * sum(mix.values())}

    def likelihoods(self, line: Line) -> dict[int, Array]:
        """For each seat, that each hand of its range would have played its part in `line`."""
        rows = [0, 0]
        for at, move in enumerate(line):
            rows[at % 2] = self._rows[line[:at]][move]
        parts = zip(self._seats, self._plans, rows, self._buckets, strict=True)
        return {seat: plan[row, buckets.of_hands] for seat, plan, row, buckets in parts}
