"""The rest of a betting round between two players, and its equilibrium.

The tree is kept in sequence form: a row for each run of a player's own moves, and a column for each
bucket of hands. One pass of regret minimisation is then a few matrix products, however large the
tree, which is what lets a round be solved while the table waits.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from controller.players.ranges.values import Array
from controller.players.spots import BettingSpot, GameTerms
from engine.games.cardroom.description import Does
from engine.play.betting import MOST_BETS

FOLD, CALL = -1, 0  # Any other move is the amount raised to.
Line = tuple[int, ...]

SMALL_BET = 0.4  # A second size for a round's first bet, as a share of the pot.
ALL_IN_WITHIN = 4  # In pots. A larger all-in is met when it comes, but never made.
LATER_BET = 1.25  # In pots: what goes in for each later round, where there is no limit.
IMPLIED, IMPLIED_AFTER_DRAW, POSITION = 1.2, 0.6, 0.06
MOST_IMPLIED = 1.5

PASSES = 50
STRANGENESS = 0.02  # The chance that the opponent picks moves at random, whatever their cards.
SLACK, UNDERDOG = 0.03, -0.2
TREMBLE = np.float32(1e-4)


class Stakes(NamedTuple):
    """What the end of a line is worth to the first player, in chips."""

    sure: float
    # The rest multiply the matching tables of `Matchups`.
    showdown: float = 0
    implied: float = 0


class Bluffers:
    """Weak hands that the opponent brings to the round, for as long as that pays.

    A range is only read from moves, and anyone can make the moves of a strong hand. Without these,
    the solution would give up the pot to whoever had acted strong.
    """

    def __init__(self, spare: Array, allowed: Array) -> None:
        """For each bucket: the weight that may come, and the worth above which it does."""
        self._spare, self._allowed = spare, allowed
        self._share = self._coming = self._staying_away = np.zeros_like(spare)

    def after(self, worths: Array) -> Array:
        """The weight that comes to the next pass, by regret matching."""
        gains = worths - self._allowed
        made = gains * self._share
        self._coming = np.maximum(self._coming + gains - made, 0)
        self._staying_away = np.maximum(self._staying_away - made, 0)
        self._share = self._coming / (self._coming + self._staying_away + 1e-9)
        return self._share * self._spare


class Subgame:
    """Player 0 is the one who acts at the root. Each player's row 0 is the empty sequence."""

    def __init__(self, terms: GameTerms, root: BettingSpot, line: Line) -> None:
        """The tree has the computer's own sizes of bet, and also those of `line`."""
        self.root, self._terms, self._line = root, terms, line
        (other,) = root.opponents
        self._reach = min(root.bet + root.stack, other.bet + other.stack)
        self._dead = root.pot - root.bet - other.bet
        self.rows: dict[Line, dict[int, int]] = {}  # For each point of decision and move.
        self._paths: list[list[list[int]]] = [[[0]], [[0]]]
        self._points = [[-1], [-1]]
        self._ends: list[tuple[list[int], Stakes]] = []
        self._grow((), [min(bet, self._reach) for bet in (root.bet, other.bet)], [0, 0])
        sizes = [len(each) for each in self._paths]
        stakes = np.zeros((*sizes, len(Stakes._fields)), np.float32)
        for (first, second), each in self._ends:
            stakes[first, second] = each
        self._stakes = stakes.reshape(sizes[0], -1), -stakes.swapaxes(0, 1).reshape(sizes[1], -1)
        self._siblings = [np.equal.outer(each, each).astype(np.float32) for each in self._points]
        self._ancestors = [np.zeros((size, size), np.float32) for size in sizes]
        for ancestors, paths in zip(self._ancestors, self._paths, strict=True):
            for row, path in enumerate(paths):
                ancestors[row, path] = 1

    def _grow(self, line: Line, bets: list[int], rows: list[int]) -> None:
        player, point = len(line) % 2, len(self.rows)
        level = max(*bets, min(self.root.forced, self._reach))
        owes = max(bets) > bets[player]
        self.rows[line] = {}
        for move in [*[FOLD] * owes, CALL, *self._raises(line, level)]:
            paths, after, next_rows = self._paths[player], bets.copy(), rows.copy()
            self.rows[line][move] = next_rows[player] = len(paths)
            paths.append([*paths[rows[player]], len(paths)])
            self._points[player].append(point)
            after[player] = max(move, level)
            if move == FOLD:
                lost = self._dead / 2 + bets[player]
                self._ends.append((next_rows, Stakes(lost if player else -lost)))
            elif move == CALL and (line or self.root.closing):
                self._ends.append((next_rows, self._called(level)))
            else:
                self._grow((*line, move), after, next_rows)

    def _raises(self, line: Line, level: int) -> list[int]:
        root, terms, reach = self.root, self._terms, self._reach
        raises = root.raises + sum([move > CALL for move in line])
        pot = self._dead + 2 * level
        sizes = {terms.usual_raise(root.least, level, raises, pot, reach)}
        if not root.fixed and not level:
            sizes.add(max(root.least, int(SMALL_BET * pot)))
        if terms.all_in or terms.structure == "no-limit":
            sizes.add(reach * (reach - level <= ALL_IN_WITHIN * pot))
        # Deep stacks would allow raises without end, so few are looked for beyond those made.
        if raises >= MOST_BETS and not (self._line[: len(line) - 1] == line[:-1] and not root.fixed):
            sizes.clear()
        if self._line[: len(line)] == line:
            sizes.update(self._line[len(line) :][:1])
        return sorted({min(to, reach) for to in sizes if min(to, reach) > level})

    def _called(self, level: int) -> Stakes:
        """Later rounds are not played out. They add to the stakes of the hands that will win."""
        root, pot, left = self.root, self._dead + 2 * level, self._reach - level
        called = []
        for fixed_bet in root.later:
            bet = min(left, fixed_bet if root.fixed else max(fixed_bet, LATER_BET * pot))
            called.append(bet * pot / (pot + bet + 1))  # A bet that dwarfs the pot is seldom paid.
            left -= bet
        position = 0 if self._terms.bring_in else POSITION if root.last else -POSITION
        draws = Does.DRAW in [step.does for step in self._terms.streets[-len(root.later)]]
        implied = IMPLIED_AFTER_DRAW if draws else IMPLIED
        return Stakes(position * sum(called), pot / 2, min(implied * sum(called), MOST_IMPLIED * pot))

    def solve(self, tables: Array, weights: list[Array], stranger: int, unread: Array) -> list[Array]:
        """How often each player's buckets play each sequence, by CFR+ with prediction.

        `tables` has a table for each field of `Stakes`, by player 0's bucket and player 1's.
        """
        # Row-major products put each of the opponent's sequences beside its stakes.
        against = np.hstack(tables.swapaxes(1, 2)), np.hstack(tables)
        shapes = [(len(paths), len(w)) for paths, w in zip(self._paths, weights, strict=True)]
        regrets, totals = ([np.zeros(shape, np.float32) for shape in shapes] for _ in range(2))
        mixes, plans = map(list, zip(*map(self._play, (0, 1), regrets), strict=True))
        at_random = STRANGENESS * plans[stranger]
        bluffers, weights = self._bluffers(tables, weights, stranger, unread), weights.copy()
        believed = weights[stranger]
        for age in range(1, PASSES + 1):
            for player, other in (0, 1), (1, 0):
                met = plans[other] + at_random if other == stranger else plans[other]
                ends = ((met * weights[other]) @ against[player]).reshape(-1, shapes[player][1])
                plan = plans[player]
                worths = self._ancestors[player].T @ (self._stakes[player] @ ends * plan) / plan
                if player == stranger:
                    weights[player] = believed + bluffers.after(worths[0])
                worths -= self._siblings[player] @ (worths * mixes[player])
                regrets[player] = regret = np.maximum(regrets[player] + worths, 0)
                mixes[player], plans[player] = self._play(player, regret + worths)
                totals[player] += age**2 * plans[player]
        averages = [each / each[0] for each in totals]
        averages[stranger] += at_random
        return averages

    def _bluffers(self, tables: Array, weights: list[Array], stranger: int, unread: Array) -> Bluffers:
        """An underdog may get what it would if the round were checked, and little more."""
        parts = -weights[0] @ tables if stranger else tables @ weights[1]
        checked = np.array(self._called(self.root.level), np.float32) @ parts
        spare = np.maximum(unread - weights[stranger], 0) * (parts[1] < UNDERDOG)
        return Bluffers(spare, np.maximum(checked, -self.root.pot / 2) + SLACK * self.root.pot)

    def _play(self, player: int, regrets: Array) -> tuple[Array, Array]:
        """The chance of each move in proportion to its regret, and so of each sequence."""
        mix = np.maximum(regrets, 1e-12)
        mix /= self._siblings[player] @ mix
        mix += TREMBLE
        return mix, np.exp(self._ancestors[player] @ np.log(mix))


_subgame = lru_cache(maxsize=256)(Subgame)


def subgame_with(terms: GameTerms, root: BettingSpot, line: Line) -> Subgame:
    """The smallest tree that has this line, so that a usual bet needs no new solution."""
    subgame = _subgame(terms, root, ())
    for at, move in enumerate(line):
        if move not in subgame.rows[line[:at]]:
            subgame = _subgame(terms, root, line[: at + 1])
    return subgame
