"""Who is at the table tonight. The store keeps it whole, so a restart finds everyone in place."""

from collections.abc import Sequence
from enum import Enum

from msgspec import Struct
from msgspec.structs import replace

from controller.store.entries import Level, Player
from controller.store.ledger import player_account
from controller.store.tournament_entries import entrant_account
from engine.games import FIRST_GAME
from engine.play.betting import blind_seats

PLACES = range(9)
HOUSE_NAME = "The house"  # The results use this name, so no person may take it.
COMPUTER_NAMES = ("Maple", "Cedar", "Hazel", "Birch", "Rowan", "Alder", "Aspen", "Olive", "Larch")


class Phone(Struct, frozen=True):
    key: str  # Only its digest.
    first_hand: int  # The earliest whose hidden cards it may be shown.


class Guest(Struct, frozen=True, omit_defaults=True):
    name: str
    place: int
    computer: Level | None = None
    bought_in: bool = False  # The books know nothing of a guest who has not bought in.
    sitting_out: bool = False
    leaving: bool = False  # They have left, but keep the seat until the next deal.
    phone: Phone | None = None
    entered: bool = False  # In the tournament that is running, whose chips are then their stack.
    rebuy: int = 0  # Hundredths of a chip, asked for during a hand and bought before the next.

    @property
    def player(self) -> Player:
        account = entrant_account(self.name) if self.entered else player_account(self.name)
        return Player(self.name, account, self.place, self.computer)

    @property
    def absent(self) -> bool:
        """Whether the table decides for them. A tournament deals in even those who sit out."""
        return self.leaving or (self.entered and self.sitting_out)


class Rotation(Struct, frozen=True):
    dealer: int | None = None  # The place that dealt last.
    blind_place: int | None = None  # How far round the table the big blind has come.
    big_blind: str = ""  # The name of whoever posted it last.
    owing: tuple[str, ...] = ()  # Who missed the big blind by sitting out or changing seats.

    def after_move(self, before: Sequence[Guest], after: Sequence[Guest]) -> "Rotation":
        """Whoever would wait longer for the big blind in their new seat owes it."""
        was, now = self._queue(before), self._queue(after)
        movers = [guest.name for guest in after if guest not in before and guest.name in was]
        away = [name for name in movers if now.index(name) > was.index(name)]
        return replace(self, owing=tuple(dict.fromkeys([*self.owing, *away])))

    def renamed(self, old: str, new: str) -> "Rotation":
        big_blind, *owing = [new if name == old else name for name in (self.big_blind, *self.owing)]
        return replace(self, big_blind=big_blind, owing=tuple(owing))

    def _queue(self, guests: Sequence[Guest]) -> list[str]:
        """The names in the order that the big blind will reach them. Empty before it starts."""
        if (place := self.blind_place) is None:
            return []
        waiting = sorted(guests, key=lambda guest: (guest.place - place - 1) % len(PLACES))
        return [guest.name for guest in waiting if guest.name != self.big_blind]


class MixOrder(Enum):
    """How the game changes on a night of several."""

    HAND = "hand"  # The dealer chooses, for one hand.
    ORBIT = "orbit"  # The dealer chooses, for once round the table.
    ROTATION = "rotation"  # Each game in turn, for once round the table.


class Seating(Struct, frozen=True):
    game: str = FIRST_GAME
    guests: tuple[Guest, ...] = (Guest("Player 1", 0), Guest(COMPUTER_NAMES[0], 1, Level.CASUAL))
    arranged: bool = False  # The seats were set by hand, so choosing a game leaves them alone.
    mix: tuple[str, ...] = ()  # Tonight's games, if there are several.
    mix_order: MixOrder = MixOrder.HAND
    change_after: int = -1  # The number of the last hand of the mix's present game.
    banker: str = ""  # Who banks Crazy 4, if not the table itself.
    rotation: Rotation = Rotation()
    rotation_before: Rotation = Rotation()  # A misdeal restores this one.
    first_hand: int = 1  # The number of tonight's first hand.
    people: tuple[str, ...] = ()  # Everyone who has bought in tonight.
    computers: tuple[str, ...] = ()  # Every computer player that has bought in tonight.
    known: tuple[str, ...] = ()  # Everyone who has ever played here, most recent first.


def rotate(
    last: Rotation, blinds: bool, playing: Sequence[Guest], absent: Sequence[Guest] = ()
) -> tuple[list[Guest], Rotation]:
    """Order the players from the dealer's left round to the dealer. `playing` is clockwise.

    With blinds, it is the big blind that moves on by one, and the deal follows it. That way nobody
    skips it or takes it twice when people come and go, or when other games are played between.
    """
    after = last.dealer
    person = next((at for at, guest in enumerate(playing) if not guest.computer), 0)
    first = 1 + (person if after is None else _next_after(after, playing))
    if blinds:
        offset = blind_seats(len(playing))[1]
        big, last = _next_big_blind(last, playing, absent, (first + offset) % len(playing))
        first = big - offset
    order = [playing[(first + turn) % len(playing)] for turn in range(len(playing))]
    return order, replace(last, dealer=order[-1].place)


def _next_big_blind(
    last: Rotation, playing: Sequence[Guest], absent: Sequence[Guest], at_first: int
) -> tuple[int, Rotation]:
    names, place = [guest.name for guest in playing], last.blind_place
    if back := [name for name in last.owing if name in names]:
        owing = tuple([name for name in last.owing if name != back[0]])
        return names.index(back[0]), replace(last, big_blind=back[0], owing=owing)
    if place is None:
        return at_first, Rotation(None, playing[at_first].place, names[at_first])
    big = _next_after(place, playing)
    big = (big + (names[big] == last.big_blind)) % len(playing)
    reach = (playing[big].place - place) % len(PLACES) or len(PLACES)
    passed = [guest for guest in absent if 0 < (guest.place - place) % len(PLACES) < reach]
    owing = tuple([guest.name for guest in absent if guest in passed or guest.name in last.owing])
    return big, Rotation(None, playing[big].place, names[big], owing)


def _next_after(place: int, guests: Sequence[Guest]) -> int:
    return next((at for at, guest in enumerate(guests) if guest.place > place), 0)
