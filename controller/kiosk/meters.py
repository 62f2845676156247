"""The meters. They are read from the ledger, and so nothing can clear them."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import NamedTuple

from controller.kiosk import accounts
from controller.store import queries
from controller.store.ledger import HOUSE, Totals


class Meter(NamedTuple):
    name: str
    account: str
    given: bool  # What the account has given, and not what it has been given.
    money: bool = True  # Any other is a count, which is its account's balance.

    def read(self, totals: Totals) -> int:
        if not self.money:
            return totals.balance
        return totals.debited if self.given else totals.credited


METERS = (
    Meter("Wagered", HOUSE, given=False),
    Meter("Won", HOUSE, given=True),  # With the stakes that came back.
    Meter("Coins in", accounts.COINS, given=True),
    Meter("Loads", accounts.LOADS, given=True),
    Meter("Vouchers in", accounts.VOUCHERS_IN, given=True),
    Meter("Vouchers out", accounts.VOUCHERS_OUT, given=False),
    Meter("Vouchers cashed", accounts.VOUCHERS_CASHED, given=False),
    Meter("Hand pays", accounts.HAND_PAYS, given=False),
    Meter("Written off", accounts.WRITTEN_OFF, given=False),
    Meter("Games", accounts.GAMES, given=False, money=False),
    Meter("Door openings", accounts.DOOR_OPENINGS, given=False, money=False),
    Meter("Free games", accounts.FREE_GAMES, given=False, money=False),
    Meter("Free wagered", accounts.FREE_HOUSE, given=False),
    Meter("Free won", accounts.FREE_HOUSE, given=True),
    Meter("Loads voided", accounts.LOADS, given=False),
)


def readings(totals: Callable[[str], Totals]) -> dict[str, int]:
    return {meter.name: meter.read(totals(meter.account)) for meter in METERS}


def in_balance(db: Connection) -> bool:
    """Whether the stored accounts sum to nothing, with no credit overdrawn."""
    held = (accounts.CREDIT, accounts.FREE_CREDIT, accounts.HAND_PAY_DUE)
    overdrawn = any(queries.totals(db, name).balance < 0 for name in held)
    return not (overdrawn or queries.imbalance(db))
