"""Double entry: money only ever moves from one account to another, in hundredths of a chip."""

from typing import NamedTuple

CHIP = 100
"""Hundredths in a chip. A kiosk's ledger counts the smallest unit of its currency instead."""

CASHIER = "cashier"  # The world outside the table. It is overdrawn by all that is on the table.
HOUSE = "house"
POT = "pot"


Transfer = tuple[str, str, int]
"""The account that is debited, the one that is credited, and the amount."""


class Totals(NamedTuple):
    """An account's lifetime credits and debits. They only grow, so they serve as meters."""

    credited: int = 0
    debited: int = 0

    @property
    def balance(self) -> int:
        return self.credited - self.debited


def player_account(name: str) -> str:
    return f"player:{name}"


def player_of(account: str) -> str | None:
    kind, _, name = account.partition(":")
    return name if kind == "player" else None


def move(source: str, target: str, amount: int) -> list[Transfer]:
    """A negative amount moves the other way, and zero makes no transfer."""
    if amount > 0:
        return [(source, target, amount)]
    return [(target, source, -amount)] if amount else []
