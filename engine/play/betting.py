"""A hand in which the players bet against each other, with fixed bets.

Theory of operation
-------------------

A chip is always in one of three places: a stack, this round's bet in front of a seat, or the
middle. `_betting_round` moves chips from stacks to bets, and `_end_round` sweeps the bets into the
middle and gives back what nobody called. The middle keeps a total for each seat, and the pots are
worked out from those totals when they are wanted, so nothing is cut when a player goes all-in.

A round goes clockwise from its opener, and keeps four things:

- `to_match` is the largest bet so far. A big blind counts in full, even if its payer was short.
- `last_full` is the amount of the last full bet. The next raise is measured from it, so a short
  all-in lifts `to_match` alone and the next raise only completes it.
- `waiting` is how many seats are still to be visited. A raise sets it to all the other seats. A
  seat is passed over if it has folded, is all-in or has nobody left to bet against.
- `acted_at` is what there was to match when each seat last acted. That seat may raise again only if
  the amount has since risen by enough to count as a bet.

Each turn yields a `Choice` that lists every legal answer, and `Hand.apply` lets nothing else in. So
the code after a `yield` checks nothing, and no other code needs to know these rules.

A player who has not looked pays half of a call and is credited with all of it. Turns and claims
follow the credited amounts in `bets`; stacks and pots follow the chips in `real_bets`.
"""

from functools import lru_cache
from itertools import chain, compress

from engine.actions import Call, Change, Decision, Fold, Look, Option, Raise
from engine.cards import DECK
from engine.needs import Choice, Steps, Topic
from engine.play.hand import Hand
from engine.play.pots import Middle
from engine.rules import Game, Setup
from engine.views import Move, Pot

MOST_BETS = 4


def blind_seats(players: int) -> tuple[int, int]:
    """Who posts the small and the big blind. Heads-up, the dealer posts the small one."""
    return (1, 0) if players == 2 else (0, 1)


def tell_limits(all_in: bool) -> str:
    whole = " Whoever may raise may go all-in instead." if all_in else ""
    return f"A round has four bets at most. You can fold only when there is a bet to call.{whole}"


@lru_cache(maxsize=4096)  # Listing the options would otherwise be most of an action's time.
def _choice(seat: int, price: int, raises: tuple[int, ...], no_raise: str, unseen: bool) -> Choice:
    options: list[Option] = [Fold(seat)] if price else []
    options += [Call(seat), *[Raise(seat, to) for to in raises]]
    if unseen:
        options.append(Look(seat))
    return Choice(seat, Topic.BET, tuple(options), price, no_raise)


class BettingHand(Hand):
    def __init__(self, game: Game, setup: Setup) -> None:
        count = len(setup.stacks)
        self.middle = Middle(count)
        self.bets = [0] * count  # This round's, as credited.
        self.real_bets = [0] * count
        self.left = count
        self.settled: tuple[Pot, ...] = ()
        super().__init__(game, setup)

    def live_seats(self) -> list[int]:
        return list(compress(self.seats, self.live))

    def _bet(self, seat: int) -> int:
        return 0 if self.void else self.real_bets[seat]

    def _pots(self) -> tuple[Pot, ...]:
        return () if self.void else self.settled or tuple(self.middle.pots(self.live_seats()))

    def _post(self, seat: int, blind: int) -> None:
        chips = min(blind, self.stacks[seat])
        self.stacks[seat] -= chips
        self.bets[seat] = self.real_bets[seat] = chips

    def _betting_round(self, opener: int, bet: int, all_in: bool, blind: int = 0) -> Steps[None]:
        stacks, bets, live, count = self.stacks, self.bets, self.live, len(self.stacks)
        to_match = last_full = blind
        full_bets = 1 if blind else 0
        acted_at: list[int | None] = [None] * count  # What there was to match at the time.
        seat, waiting = opener - 1, count
        while waiting and self.left > 1:
            seat, waiting = (seat + 1) % count, waiting - 1
            stack, put = stacks[seat], bets[seat]
            if not (live[seat] and stack):
                continue

            contested, reach = False, 0
            for other in self.seats:
                if live[other] and other != seat:
                    contested = contested or stacks[other] > 0 or bets[other] > put
                    if bets[other] + stacks[other] > reach:
                        reach = bets[other] + stacks[other]
            if not contested:
                continue

            raises: tuple[int, ...] = ()
            no_raise, whole, before = "", put + stack, acted_at[seat]
            if full_bets == MOST_BETS:
                no_raise = "this round already has four bets"
            elif whole <= to_match:
                no_raise = "calling takes their whole stack"
            elif before is not None and 2 * (to_match - before) < bet:
                no_raise = "the amount to match has risen by less than half a bet since they acted"
            elif reach <= to_match:
                no_raise = "no other player could put in more"
            elif whole <= last_full + bet:
                raises = (whole,)
            else:
                raises = (last_full + bet, whole) if all_in else (last_full + bet,)

            owed = to_match - put
            real = credited = owed if owed < stack else stack
            decision: Decision | None = None
            if self.unseen[seat]:
                half = -(-owed // 2)
                price = half if half < stack else stack
                decision = yield _choice(seat, price, (), "they have not looked", True)
                if type(decision) is Look:
                    self._look(decision)
                    decision = None
                elif half < stack:
                    real, credited = half, owed
            if decision is None:
                decision = yield _choice(seat, real, raises, no_raise, False)

            opens = not to_match
            if type(decision) is Fold:
                live[seat] = False
                self.left -= 1
                real = credited = 0
            elif type(decision) is Raise:
                to_match, waiting = decision.to, count - 1
                real = credited = to_match - put
                if 2 * (to_match - last_full) >= bet:
                    last_full, full_bets = to_match, full_bets + 1
            stacks[seat] -= real
            self.real_bets[seat] += real
            bets[seat] += credited
            acted_at[seat] = to_match
            self.moves.append(Move(self.round, decision, real, opens, real == stack))
        self._end_round()

    def _end_round(self) -> None:
        for seat in self.seats:
            self.middle.add(seat, self.real_bets[seat], self.bets[seat])
            self.bets[seat] = self.real_bets[seat] = 0
        seat, back = self.middle.take_uncalled()
        self.stacks[seat] += back
        self.round += 1

    def _look(self, look: Look) -> None:
        self.unseen[look.seat] = False
        self.moves.append(Move(self.round, look))

    def _change(self, change: Change, fee: int = 0) -> Steps[None]:
        """The replacements take the places of the cards thrown away."""
        seat, positions = change.seat, change.positions
        self._decide_for_fee(change, fee if positions else 0)
        if positions:
            held = self.held[seat]
            if self.dealt.count == len(DECK):
                self.dealt.reshuffle(chain(*compress(self.held, self.live)))
            for at in reversed(positions):
                self.discards[seat] = (held.pop(at), *self.discards[seat])
            replacements = yield from self._take(seat, len(positions))
            for at in positions:
                held.insert(at, replacements.pop(0))

    def _decide_for_fee(self, decision: Decision, fee: int) -> None:
        self.stacks[decision.seat] -= fee
        self.middle.fees += fee
        all_in = fee > 0 and not self.stacks[decision.seat]
        self.moves.append(Move(self.round, decision, fee, False, all_in))
