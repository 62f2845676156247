"""Which chips changed hands, found by comparing two tables."""

from collections.abc import Iterator
from typing import NamedTuple

from display.scene import Chips, Outcome, Seat, Table


class Payment(NamedTuple):
    """From one of the layout's anchors to another."""

    source: str
    goal: str
    value: int


def payments_between(before: Table, after: Table) -> list[Payment]:
    earlier = {seat.place: seat for seat in before.seats}
    compare = _on_spots if after.house else _round_pot
    return [
        payment
        for seat in after.seats
        if seat.place in earlier and seat != earlier[seat.place]
        for payment in compare(earlier[seat.place], seat)
    ]


def _value(chips: Chips | None) -> int:
    return chips.value if chips else 0


def _round_pot(old: Seat, new: Seat) -> Iterator[Payment]:
    stack, bet = f"stack {new.place}", f"bet {new.place}"
    raised, spent = _value(new.bet) - _value(old.bet), old.stack.value - new.stack.value
    if raised > 0:
        yield Payment(stack, bet, raised)
    elif spent > 0:
        yield Payment(stack, "pot", spent)  # A fee, or the call that ended the round.
    if raised < 0:
        yield Payment(bet, "pot", -raised)
    if new.won and new.won != old.won:
        yield Payment("pot", bet, new.won.value)
    elif old.won and not new.won:
        yield Payment(bet, stack, old.won.value)


def _on_spots(old: Seat, new: Seat) -> Iterator[Payment]:
    stack = f"stack {new.place}"
    for number, (was, spot) in enumerate(zip(old.spots, new.spots, strict=False)):
        place, added = f"spot {new.place} {number}", _value(spot.chips) - _value(was.chips)
        if spot.won and not was.won:
            yield Payment("pot", place, spot.won.value)
        elif spot.outcome is Outcome.LOST and was.outcome is not Outcome.LOST:
            yield Payment(place, "pot", _value(was.chips))
        elif added > 0:
            yield Payment(stack, place, added)
        elif added < 0 and was.outcome is not Outcome.LOST:
            yield Payment(place, stack, -added)
