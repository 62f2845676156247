"""Works the whole store out again from its journal, and says where the two differ."""

from collections import Counter
from collections.abc import Callable
from sqlite3 import Connection

import msgspec

from controller.kiosk import entries as kiosk_entries
from controller.kiosk.entries import VoucherIssued, VoucherPaid
from controller.store import entries, queries
from controller.store.checksum import Checksum
from controller.store.entries import Entry, HandStarted, Kinds, decode, seal
from controller.store.hand_log import HandLog
from controller.store.ledger import POT, Totals, Transfer, unit
from engine.actions import IllegalError

EVERY_KIND: Kinds = tuple(
    each
    for module in (entries, kiosk_entries)
    for each in vars(module).values()
    if isinstance(each, type) and Entry in each.__bases__
)
MOST_PROBLEMS = 20
_ENTRIES_A_REPORT = 2000


class Findings(msgspec.Struct):
    hands: int = 0  # Finished ones.
    unfinished: int = 0
    entries: int = 0
    problems: list[str] = []


def audit_store(db: Connection, progress: Callable[[int, int], object]) -> Findings:
    """Safe while the table plays: it reads one moment of the store."""
    db.execute("BEGIN")
    auditor = _Auditor(db)
    auditor.read_journal(progress)
    auditor.compare_totals()
    for (damage,) in db.execute(f"PRAGMA integrity_check({MOST_PROBLEMS})"):
        if damage != "ok":
            auditor.note(f"SQLite reports damage: {damage}")
    return auditor.findings


class _Auditor:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self.findings = Findings()
        self._credited: Counter[str] = Counter()
        self._debited: Counter[str] = Counter()
        self._log: HandLog | None = None
        self._unpaid: dict[str, int] = {}  # Each voucher's amount, and 0 once it is paid.
        self._first_entry = self._transfers = self._hands_begun = 0

    def note(self, problem: str) -> None:
        if len(self.findings.problems) < MOST_PROBLEMS:
            self.findings.problems.append(problem)

    def read_journal(self, progress: Callable[[int, int], object]) -> None:
        last, previous = 0, b""
        head = queries.head(self._db)
        for row, stored_seal, transfers in queries.sealed_rows(self._db):
            seq, _, number, kind, body = row
            if seq != last + 1:
                self.note(f"the journal has a gap before entry {seq}")
            elif seal(previous, row, transfers) != stored_seal:
                self.note(f"entry {seq} or its transfers were changed after it was written")
            last, previous = seq, stored_seal if isinstance(stored_seal, bytes) else b""
            try:
                entry = decode(kind, body, EVERY_KIND)
                if transfers != self._rightful_transfers(seq, number, entry):
                    self.note(f"entry {seq} does not move the money that it should")
            except (msgspec.DecodeError, IllegalError, ValueError, TypeError, IndexError):
                self.note(f"entry {seq} cannot be read or breaks the rules")
            self._post(transfers)
            self.findings.entries += 1
            if seq % _ENTRIES_A_REPORT == 0:
                progress(seq, head[0])
        self._close_hand(last_one=True)
        if (last, previous) != head:
            self.note(f"the journal ends at entry {last}, not as it was left at entry {head[0]}")

    def compare_totals(self) -> None:
        db = self._db
        stored = {name: Totals(*rest) for name, *rest in db.execute("SELECT * FROM accounts")}
        for name in sorted({*stored, *self._credited, *self._debited}, key=str):
            if stored.get(name) != (self._credited[name], self._debited[name]):
                self.note(f"the account {name!r} differs from the sum of its transfers")
        if not Checksum(db).was_right:
            self.note("an account, the seating or the list of hands was changed from outside")
        for table, count in (("transfers", self._transfers), ("hands", self._hands_begun)):
            if db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] != count:
                self.note(f"the table of {table} has rows that differ from the journal's")

    def _rightful_transfers(self, seq: int, number: int | None, entry: Entry) -> list[Transfer]:
        if number is None:
            self._follow_voucher(entry)
            return entry.transfers()
        if isinstance(entry, HandStarted):
            self._close_hand(last_one=False)
            self._hands_begun += 1
            self._log, self._first_entry = HandLog(number, entry), seq
            held = [
                self._balance(each.account) // unit(entry.setup.rules) for each in entry.players
            ]
            if tuple(held) != entry.setup.stacks:
                self.note(f"hand {number} starts with stacks that the players did not have")
        elif self._log and self._log.number == number:
            self._log.add(entry)
        else:
            raise IllegalError
        return self._log.take_transfers()

    def _follow_voucher(self, entry: Entry) -> None:
        if isinstance(entry, VoucherIssued):
            self._unpaid[entry.voucher] = entry.amount
        elif isinstance(entry, VoucherPaid):
            if self._unpaid.get(entry.voucher, entry.amount) != entry.amount:
                self.note(f"voucher {entry.serial} was paid twice, or not at its amount")
            self._unpaid[entry.voucher] = 0

    def _close_hand(self, last_one: bool) -> None:
        log, self._log = self._log, None
        if log is None:
            return
        query = "SELECT first_entry, actions, stacks FROM hands WHERE number = ?"
        stored = self._db.execute(query, (log.number,)).fetchone()
        if stored != (self._first_entry, *log.result()):
            self.note(f"the stored result of hand {log.number} differs from the journal's")
        if log.hand.need:
            self.findings.unfinished += 1
            if not last_one:
                self.note(f"hand {log.number} was never finished")
        else:
            self.findings.hands += 1
            if self._balance(POT):
                self.note(f"the pot is not empty after hand {log.number}")

    def _post(self, transfers: list[Transfer]) -> None:
        self._transfers += len(transfers)
        for debit, credit, amount in transfers:
            if isinstance(amount, int):
                self._debited[debit] += amount
                self._credited[credit] += amount

    def _balance(self, account: str) -> int:
        return self._credited[account] - self._debited[account]
