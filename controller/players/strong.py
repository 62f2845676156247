"""A player who draws, pushes and bets by its chance to win and by the price."""

from collections.abc import Sequence
from random import Random

from controller.players.prospects import Prospects, is_last_round
from controller.players.reading import (
    known_cards,
    opponents,
    pot_within_reach,
    raises,
    raises_this_round,
)
from engine.actions import Call, Change, Decision, Fold, Keep, Look, Push
from engine.cards import UNKNOWN, Card
from engine.needs import Choice, Topic
from engine.odds.brag import best_draw
from engine.rankings import rank_brag, rank_poker
from engine.rules import BragRules, PushRules
from engine.views import View

VALUE_MARGIN = 0.22  # How far toward certainty its chance must be above a fair share, to bet.
RAISE_MARGIN = 0.1  # The same again for each bet already made this round.
ALL_IN_FROM, ALL_IN_RATE = 0.95, 0.3
LATER_BETS = 0.5  # The bets that it expects to pay in each round to come.
BLUFF_RATE = 0.6
CALL_ON = 0.6  # The share of those that a losing hand pays before it gives up.


def decide(view: View, need: Choice, rng: Random) -> Decision:
    seat = need.seat
    if view.seats[seat].unseen:
        return Look(seat)
    if need.topic is Topic.DRAW:
        return Change(seat, _draw(view, seat))
    prospects = Prospects(view, seat, rng)
    if need.topic is Topic.OFFER:
        return _answer_offer(view, need, prospects)
    if need.topic is Topic.EXCHANGE:
        return _exchange(view, need, prospects)
    return _bet(view, need, _chance(view, seat, prospects), rng)


def _draw(view: View, seat: int) -> tuple[int, ...]:
    cards = view.seats[seat].cards
    return () if UNKNOWN in cards else best_draw(cards, len(opponents(view, seat)))


def _chance_with(cards: tuple[Card, ...], view: View, prospects: Prospects) -> float:
    """If these cards are made up to a whole hand at random."""
    size, rank = (3, rank_brag) if isinstance(view.rules, BragRules) else (5, rank_poker)
    run_outs = prospects.run_outs(size - len(cards))
    return prospects.chance([rank(cards + more) for more in run_outs])


def _chance_after(change: Sequence[int], view: View, seat: int, prospects: Prospects) -> float:
    cards = view.seats[seat].cards
    kept = [card for at, card in enumerate(cards) if at not in change and card != UNKNOWN]
    return _chance_with(tuple(kept), view, prospects)


def _chance(view: View, seat: int, prospects: Prospects) -> float:
    """With the best use of any change of cards that comes next."""
    changes: list[tuple[int, ...]] = [()]
    if isinstance(view.rules, BragRules) and not view.round:
        changes = [_draw(view, seat)]
    elif isinstance(view.rules, PushRules) and is_last_round(view, view.round + 1):
        changes += [(at,) for at in range(5)]
    return max([_chance_after(change, view, seat, prospects) for change in changes])


def _still_to_pay(view: View, seat: int, from_round: int, price: int = 0) -> float:
    """What seeing the showdown is likely to cost in the rounds from this one on."""
    rules = view.rules
    assert isinstance(rules, BragRules | PushRules)
    early, late = (1, 1) if isinstance(rules, BragRules) else (2, 3)
    bets = [rules.small_bet] * early + [rules.big_bet] * late
    deepest = max([view.seats[other].stack for other in opponents(view, seat)])
    return min(LATER_BETS * sum(bets[from_round:]), view.seats[seat].stack - price, deepest)


def _prize(view: View, seat: int) -> float:
    """What a better chance is worth: the pot, and the bets of those who stay to the end."""
    stayers = 1 + min(2, len(opponents(view, seat)))
    return pot_within_reach(view, seat) + stayers * _still_to_pay(view, seat, view.round)


def _answer_offer(view: View, need: Choice, prospects: Prospects) -> Decision:
    assert view.offered
    cards = tuple(known_cards(view, need.seat))
    # Both ways meet the same later cards, so that luck in the sample cancels out.
    run_outs = prospects.run_outs(5 - len(cards))
    pushing = prospects.chance([rank_poker(cards + more) for more in run_outs])
    cards += (view.offered.card,)
    keeping = prospects.chance([rank_poker(cards + more[1:]) for more in run_outs])
    gain = (pushing - keeping) * _prize(view, need.seat)
    return Push(need.seat) if gain > need.price * (1 - pushing) else Keep(need.seat)


def _exchange(view: View, need: Choice, prospects: Prospects) -> Decision:
    prize = _prize(view, need.seat)

    def worth(change: Decision) -> float:
        assert isinstance(change, Change)
        fee = need.price * len(change.positions)
        return _chance_after(change.positions, view, need.seat, prospects) * (prize + fee) - fee

    return max(need.options, key=worth)


def _bet(view: View, need: Choice, chance: float, rng: Random) -> Decision:
    seat, price, bets = need.seat, need.price, raises(need)
    rivals, raised = len(opponents(view, seat)), raises_this_round(view)
    pot, fair = pot_within_reach(view, seat, price), 1 / (rivals + 1)
    if bets and chance > fair + (1 - fair) * (VALUE_MARGIN + RAISE_MARGIN * raised):
        return bets[-1 if chance > ALL_IN_FROM and rng.random() < ALL_IN_RATE else 0]
    if bets and not raised and chance < fair * 0.7:
        # A bet that is small for the pot is called more often, so fewer of them may be bluffs.
        cost = bets[0].to - view.seats[seat].bet
        if pot >= cost and rng.random() < BLUFF_RATE * cost / (pot + cost) / rivals**2:
            return bets[0]
    later = _still_to_pay(view, seat, view.round + 1, price)
    callers = 1 + min(2, rivals)
    if price and chance * (pot + price + callers * later) < price + later * CALL_ON:
        return Fold(seat)
    return Call(seat)
