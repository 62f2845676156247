"""Who is at the table tonight. The store keeps it whole, so a restart finds everyone in place."""

from collections.abc import Sequence

from msgspec import Struct

from controller.players import Level
from controller.store.entries import Player
from controller.store.ledger import player_account
from engine.games.brag import blind_seats

PLACES = range(9)
THE_HOUSE = "The house"  # As the results name it, so no person may.
COMPUTER_NAMES = ("Maple", "Cedar", "Hazel", "Birch", "Rowan", "Alder", "Aspen", "Olive", "Larch")


class Guest(Struct, frozen=True, omit_defaults=True):
    name: str
    place: int
    computer: Level | None = None
    bought_in: bool = False  # Until then the seat can be changed and leave no trace in the books.
    sitting_out: bool = False
    leaving: bool = False  # Gone, but for the hand that is still being played.

    @property
    def player(self) -> Player:
        return Player(self.name, player_account(self.name), self.place, self.computer)


class Seating(Struct, frozen=True):
    game: str = "brag"
    guests: tuple[Guest, ...] = (Guest("Player 1", 0), Guest(COMPUTER_NAMES[0], 1, Level.CASUAL))
    arranged: bool = False  # Until someone changes a seat, each game brings its usual company.
    banker: str = ""  # Who banks Crazy 4, if not the table itself.
    dealer: int | None = None  # The place that dealt last.
    big_blind: Guest | None = None  # Who took it last, and where they sat.
    first_hand: int = 1  # Of this night.
    people: tuple[str, ...] = ()  # All who have bought in tonight, like the next.
    computers: tuple[str, ...] = ()
    known: tuple[str, ...] = ()  # People of any night, the latest first.


def in_playing_order(seating: Seating, guests: Sequence[Guest]) -> list[Guest]:
    """From the dealer's left round to the dealer. The guests come in clockwise order.

    In Brag it is the big blind that moves on by one, and the deal follows it. That way nobody
    skips it or takes it twice when people come and go, or when other games are played between.
    """
    if seating.game == "brag" and seating.big_blind:
        big = _next_after(seating.big_blind.place, guests)
        big += guests[big].name == seating.big_blind.name  # They have changed seats.
        first = big - blind_seats(len(guests))[1]
    elif seating.dealer is None:
        first = next((at for at, guest in enumerate(guests) if not guest.computer), 0) + 1
    else:
        first = _next_after(seating.dealer, guests) + 1
    return [guests[(first + turn) % len(guests)] for turn in range(len(guests))]


def _next_after(place: int, guests: Sequence[Guest]) -> int:
    return next((at for at, guest in enumerate(guests) if guest.place > place), 0)
