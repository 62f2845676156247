"""How the computer bets in any game for a pot, once it has an opinion of its cards."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from engine.actions import Call, Decision, Fold, Raise
from engine.cards import DECK, UNKNOWN, Card, rank_of
from engine.needs import Choice
from engine.views import View

# The casual player goes by rules of thumb, likes to see a showdown and bluffs on a whim.
BLUFFS = 0.06
MOOD = 0.12  # How far its opinion of the same hand wanders.
BETS_FROM, CALLS_FROM = 0.68, 0.25

# The strong player goes by its chance to win and by the price.
VALUE_MARGIN = 0.22  # How far toward certainty its chance must be above a fair share, to bet.
RAISE_MARGIN = 0.1  # The same again for each bet already made this round.
ALL_IN_FROM, ALL_IN_RATE = 0.95, 0.3
LATER_BETS = 0.5  # The bets that it expects to pay in each round to come.
CALL_ON = 0.6  # The share of those bets that a losing hand pays before it gives up.
BLUFF_RATE = 0.6


def opponents(view: View, seat: int) -> list[int]:
    return [other for other, player in enumerate(view.seats) if player.live and other != seat]


def known_cards(view: View, seat: int) -> list[Card]:
    return [card for card in view.seats[seat].cards if card != UNKNOWN]


def cards_out_of_sight(view: View, seat: int) -> list[Card]:
    seen = {*view.exposed, *view.seats[seat].cards, *view.seats[seat].discards}
    return [card for card in DECK if card not in seen]


def pot_within_reach(view: View, seat: int, price: int = 0) -> int:
    """What is there to be won by a player who now pays `price`, not counting that."""
    me = view.seats[seat]
    pots = sum([pot.amount for pot in view.pots if seat in pot.claimants])
    return pots + sum([min(player.bet, me.bet + price) for player in view.seats])


def unpaired(cards: Sequence[Card]) -> list[int]:
    """The positions of the cards that pair no other, the lowest card first."""
    counts = Counter(map(rank_of, cards))
    return [cards.index(card) for card in sorted(cards) if counts[rank_of(card)] == 1]


def raises(need: Choice) -> list[Raise]:
    """The fixed bet first, then any all-in above it."""
    return [option for option in need.options if type(option) is Raise]


def raises_this_round(view: View) -> int:
    return sum([type(move.decision) is Raise for move in view.moves if move.round == view.round])


def casual_bet(view: View, need: Choice, opinion: float, rng: Random) -> Decision:
    """`opinion` is how good the hand looks as it stands, from 0 to 1."""
    feeling = opinion + rng.uniform(-MOOD, MOOD)
    raised, bets = raises_this_round(view), raises(need)
    if bets and (feeling > BETS_FROM + 0.12 * raised or (not raised and rng.random() < BLUFFS)):
        return bets[0]
    at_risk = need.price / view.seats[need.seat].stack
    if need.price and feeling < CALLS_FROM + 0.06 * raised + 0.45 * at_risk:
        return Fold(need.seat)
    return Call(need.seat)


def still_to_pay(view: View, seat: int, bets: Sequence[int], price: int = 0) -> float:
    """What seeing the showdown is likely to cost, in rounds with bets of these sizes."""
    deepest = max([view.seats[other].stack for other in opponents(view, seat)])
    return min(LATER_BETS * sum(bets), view.seats[seat].stack - price, deepest)


def strong_bet(
    view: View, need: Choice, chance: float, later_bets: Sequence[int], rng: Random
) -> Decision:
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
    later = still_to_pay(view, seat, later_bets, price)
    callers = 1 + min(2, rivals)
    if price and chance * (pot + price + callers * later) < price + later * CALL_ON:
        return Fold(seat)
    return Call(seat)
