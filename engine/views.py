"""A hand as one seat may know it. Screens and computer players see nothing else."""

from msgspec import Struct

from engine.actions import Decision
from engine.cards import DECK, Card
from engine.needs import Need
from engine.rules import Rules


class Held(Struct, frozen=True, gc=False):
    card: Card
    serial: int  # Its place in the order of dealing, which follows it from seat to seat.
    face_up: bool = False

    @property
    def after_reshuffle(self) -> bool:
        return self.serial >= len(DECK)


class Move(Struct, frozen=True, gc=False):
    """A decision that everyone saw."""

    round: int  # How many betting rounds had ended.
    decision: Decision
    chips: int = 0  # What it took from the stack.
    opens: bool = False  # It is the round's first bet, not a raise.
    all_in: bool = False


class Pot(Struct, frozen=True):
    amount: int
    claimants: tuple[int, ...]
    winners: tuple[int, ...] = ()


class Wager(Struct, frozen=True):
    """One bet against the house."""

    stake: int
    gain: int | None = None  # Once settled: its pay, 0 for a push, or minus the stake.


SPOT_NAMES = ("Ante", "Super Bonus", "Queens Up", "Play")


class Wagers(Struct, frozen=True):
    ante: Wager
    super_bonus: Wager
    queens_up: Wager
    play: Wager
    capped: bool = False

    @property
    def spots(self) -> tuple[Wager, ...]:
        return self.ante, self.super_bonus, self.queens_up, self.play

    @property
    def stake(self) -> int:
        return sum([spot.stake for spot in self.spots])

    @property
    def gain(self) -> int:
        return sum([spot.gain or 0 for spot in self.spots])


class SeatView(Struct, frozen=True):
    stack: int
    bet: int  # Chips put in this round.
    paid: int  # Chips put in this hand, fees included.
    won: int  # What came back at the end, stakes included.
    live: bool
    unseen: bool
    held: tuple[Held, ...]
    value: int | None  # Once the hand is shown.
    discards: tuple[Card, ...]
    wagers: Wagers | None = None

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple([held.card for held in self.held])


class View(Struct, frozen=True):
    rules: Rules
    viewer: int | None  # None is an onlooker.
    seats: tuple[SeatView, ...]
    need: Need | None  # None once the hand is over. Only the seat asked sees its options.
    round: int
    moves: tuple[Move, ...]
    pots: tuple[Pot, ...]  # Without this round's bets.
    exposed: tuple[Card, ...]  # Every card that has been face up.
    void: bool
    offered: Held | None = None
    offered_to: int | None = None
    house: tuple[Held, ...] = ()
    house_value: int | None = None
