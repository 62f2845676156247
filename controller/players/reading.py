"""What any player can read off a view."""

from engine.actions import Raise
from engine.cards import DECK, UNKNOWN, Card
from engine.needs import Choice
from engine.views import View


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


def raises(need: Choice) -> list[Raise]:
    """The fixed bet first, then any all-in above it."""
    return [option for option in need.options if type(option) is Raise]


def raises_this_round(view: View) -> int:
    return sum([type(move.decision) is Raise for move in view.moves if move.round == view.round])
