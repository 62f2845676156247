"""What a game's strategy provides, and the strategy for any game for a pot that has none.

The general player knows a game only by its description. It deals out the unseen cards at random
many times, and counts how it fares. An opponent who has bet or drawn gets the best of several
such hands.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import combinations
from math import log2
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from controller.players.betting import casual_bet, known_cards, opponents, raises, strong_bet
from controller.store.entries import Level
from engine.actions import Call, Change, Decision, Look, Raise
from engine.cards import UNKNOWN, Card
from engine.games import game_of
from engine.needs import Choice, Topic
from engine.odds.showdown import rankings_a_hand, shares, unseen_cards
from engine.rules import PotGame
from engine.scoring import Cards, Scoring
from engine.views import View

RANKINGS = 20_000  # The work allowed for each part of a decision.
FEWEST_DEALS, MOST_DEALS = 12, 300
# How many more hands an opponent gets for each bet, call and draw.
BET_WEIGHT, CALL_WEIGHT, DRAW_WEIGHT = 0.6, 0.1, 1.5
MOST_HANDS = 8
OPINION_SPREAD = 1.5  # Few hands are far from an even chance, but opinions run from 0 to 1.
BET_SIZES = (0.5, 0.75, 0.75, 1.0)  # As shares of the pot.


class Strategy(NamedTuple):
    decide: Callable[[View, Choice, Level, Random], Decision]
    prepare: Callable[[], object] = lambda: None
    # It is given the words for each card, and the positions that the player has marked.
    hint: Callable[[View, Choice, dict[Card, str], tuple[int, ...]], str] = lambda *_: ""


class _Guesses:
    def __init__(self, view: View, seat: int, rng: Random) -> None:
        game = game_of(view.rules)
        assert isinstance(game, PotGame)
        self._view, self._seat, self._rng = view, seat, rng
        self._big_bet = game.big_bet(view.rules)
        self._halves = game.halves or (Scoring(game.ranking, game.rank),)
        self._cards = view.seats[seat].cards
        self._board = tuple([held.card for held in view.board if held.card != UNKNOWN])
        self._size = view.hand_size or game.size
        self._cost = rankings_a_hand(
            self._halves, max(self._size, len(self._cards)), view.board_size
        )
        self._rivals = opponents(view, seat)
        in_play = {*self._board, *self._cards}.union(*[view.seats[s].cards for s in self._rivals])
        self._deck = unseen_cards(view, in_play, view.board_size + 2 * self._size)

    def share(self, change: Sequence[int] = ()) -> float:
        """The mean share of the pot, if the cards at these positions are changed."""
        rivals = [(tuple(known_cards(self._view, s)), self._best_of(s)) for s in self._rivals]
        kept, total = self._kept(change), 0.0
        deals = self._deals(1 + sum([hands for _, hands in rivals]))
        for _ in range(deals):
            board, deck = self._deal_board()
            mine = self._values(kept, board, deck)
            del deck[: max(0, self._size - len(kept))]
            hands = [mine]
            for showing, best_of in rivals:
                starts = range(int(best_of + self._rng.random()))
                tries = [self._values(showing, board, self._some(deck)) for _ in starts]
                hands.append(list(map(max, zip(*tries, strict=True))))
            total += shares(list(zip(*hands, strict=True)))[0]
        return total / deals

    def best_change(self, options: Sequence[Change]) -> Change:
        """Every option meets the same cards, so that luck in the sample cancels out."""
        deals = [self._deal_board() for _ in range(self._deals(len(options)))]
        fresh = [self._values((), *self._deal_board()) for _ in range(self._deals(2))]
        ladders = [sorted(half) for half in zip(*fresh, strict=True)]
        # The more opponents and draws there are, the better the hand that it takes to win.
        power = min(12, (2 + DRAW_WEIGHT * self._view.draws_left) * (1 + len(self._rivals)) / 2)

        def worth(change: Change) -> float:
            kept, total = self._kept(change.positions), 0.0
            for board, deck in deals:
                for value, ladder in zip(self._values(kept, board, deck), ladders, strict=True):
                    total += (bisect_left(ladder, value) / len(ladder)) ** power
            return total

        return max(options, key=worth)

    def draws(self) -> list[Change]:
        """The ways to change up to three cards later. More would seldom be worth a bet."""
        ways = [ats for count in range(4) for ats in combinations(range(len(self._cards)), count)]
        return [Change(self._seat, positions) for positions in ways]

    def _deals(self, hands: float) -> int:
        return max(FEWEST_DEALS, min(MOST_DEALS, int(RANKINGS / self._cost / hands)))

    def _kept(self, change: Sequence[int]) -> Cards:
        return tuple([c for at, c in enumerate(self._cards) if at not in change and c != UNKNOWN])

    def _some(self, deck: list[Card]) -> list[Card]:
        """A run of a shuffled deck is a fair deal, and costs far less than a shuffle."""
        start = int(self._rng.random() * (len(deck) - self._size + 1))
        return deck[start : start + self._size]

    def _deal_board(self) -> tuple[Cards, list[Card]]:
        random = self._rng.random
        deck = sorted(self._deck, key=lambda _: random())
        count = self._view.board_size - len(self._board)
        return self._board + tuple(deck[:count]), deck[count:]

    def _values(self, cards: Cards, board: Cards, deck: list[Card]) -> list[int]:
        whole = cards + tuple(deck[: max(0, self._size - len(cards))])
        return [half.value(whole, board) for half in self._halves]

    def _best_of(self, seat: int) -> float:
        hands = 1 + DRAW_WEIGHT * (self._view.draws_left > 0)
        # A bet says less about the final hand while cards are still to come.
        dealt = (len(self._cards) + len(self._view.board)) / (self._size + self._view.board_size)
        for move in self._view.moves:
            if move.decision.seat != seat:
                continue
            if type(move.decision) is Change and move.replaced:
                hands += DRAW_WEIGHT * (1 if move.decision.positions else 2)
            elif move.chips:
                size = 1 + log2(max(1, move.chips / self._big_bet)) / 2
                hands += (
                    dealt * size * (BET_WEIGHT if type(move.decision) is Raise else CALL_WEIGHT)
                )
        return min(hands, MOST_HANDS)


def _decide(view: View, need: Choice, level: Level, rng: Random) -> Decision:
    seat = need.seat
    if view.seats[seat].unseen:
        return Look(seat)
    changes = [option for option in need.options if isinstance(option, Change)]
    if not changes and need.topic is not Topic.BET:
        return need.options[0]
    if not view.seats[seat].held:
        return Call(seat)
    guesses = _Guesses(view, seat, rng)
    if changes:
        return guesses.best_change(changes)
    share = guesses.share(guesses.best_change(guesses.draws()).positions if view.draws_left else ())
    if len(bets := raises(need)) > 1 and need.most:
        sized = Raise(seat, max(bets[0].to, view.raise_to(rng.choice(BET_SIZES))))
        need = replace(need, options=(sized, bets[-1]))
    if level is Level.CASUAL:
        against_one = share ** (1 / log2(1 + len(opponents(view, seat))))
        return casual_bet(view, need, 0.5 + OPINION_SPREAD * (against_one - 0.5), rng)
    return strong_bet(view, need, share, (), rng)


STRATEGY = Strategy(_decide)
