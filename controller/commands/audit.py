"""Rebuilds the whole store from its journal, and reports where the two differ.

One process checks what carries over from hand to hand: the seals, the balances and the vouchers.
Replaying a hand needs nothing from earlier hands, so that work is shared among the cores.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

import click
import msgspec
from msgspec.structs import asdict

from controller.commands.options import (
    data_option,
    hands_and_misdeals,
    json_option,
    opened_store,
    progress_bar,
)
from controller.home.tournament.record import TournamentAudit
from controller.kiosk.audit import KioskAudit
from controller.kiosk.entries import EVERY_KIND
from controller.store import queries
from controller.store.books import Checksum
from controller.store.database import DamagedError
from controller.store.entries import IN_A_HAND, Entry, HandStarted, decode, seal
from controller.store.hand_log import HandLog
from controller.store.high_water import LostEntriesError
from controller.store.ledger import POT, Line, Totals
from controller.system.processes import on_every_core
from engine.actions import IllegalError
from engine.games import game_of

MOST_PROBLEMS = 20
_ENTRIES_A_REPORT = 2000
UNREADABLE = (msgspec.DecodeError, IllegalError, ValueError, TypeError, IndexError)


class Findings(msgspec.Struct):
    hands: int = 0  # Those that were played to the end.
    misdeals: int = 0
    unfinished: int = 0
    entries: int = 0
    problems: list[str] = []


class StoredHand(NamedTuple):
    number: int
    start: HandStarted
    summary: tuple[Any, ...] | None  # Its row in the table of hands.
    rows: list[tuple[int, str, str, list[Line]]]  # Each entry's number, kind, body and money.


class RefereedHand(NamedTuple):
    number: int
    finished: bool
    misdealt: bool
    problems: list[str]


@click.command()
@data_option
@json_option
def audit(data: Path | None, as_json: bool) -> None:
    """Referee every stored hand, and check that the books balance."""
    try:
        with opened_store(data) as db, progress_bar("Auditing") as progress:
            findings = audit_store(db, progress)
    except (DamagedError, LostEntriesError) as error:
        findings = Findings(problems=[str(error)])
    if as_json:
        click.echo(json.dumps({"ok": not findings.problems, **asdict(findings)}))
    elif findings.problems:
        click.echo("\n  ".join(["The audit has failed:", *findings.problems]))
    else:
        unfinished = ", and one unfinished" if findings.unfinished else ""
        refereed = hands_and_misdeals(findings.hands, findings.misdeals)
        click.echo(f"The books balance. {refereed} refereed{unfinished}.")
    if findings.problems:
        raise SystemExit(1)


def audit_store(db: Connection, progress: Callable[[int, int], object]) -> Findings:
    """Reads one snapshot of the store, so it is safe while the table plays."""
    db.execute("BEGIN")
    auditor = _Auditor(db)
    auditor.check_journal(progress)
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
        self._transfers = self._hands_begun = 0
        self._tournaments = TournamentAudit(self._balance)
        self._kiosk = KioskAudit(self._balance)

    def note(self, problem: str) -> None:
        if len(self.findings.problems) < MOST_PROBLEMS:
            self.findings.problems.append(problem)

    def check_journal(self, progress: Callable[[int, int], object]) -> None:
        findings, unfinished = self.findings, None
        for hand in on_every_core(referee_stored, self._hands(progress)):
            for problem in hand.problems:
                self.note(problem)
            if unfinished is not None:
                self.note(f"hand {unfinished} was never finished")
            unfinished = None if hand.finished else hand.number
            findings.hands += hand.finished and not hand.misdealt
            findings.misdeals += hand.misdealt
            findings.unfinished += not hand.finished
        if unfinished is None and self._balance(POT):
            self.note("the pot is not empty after the last hand")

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

    def _hands(self, progress: Callable[[int, int], object]) -> Iterator[StoredHand]:
        """Gathers each hand for the referee, and checks what carries over between hands."""
        hand = None
        for (seq, _, number, kind, body), transfers in self._sealed_rows(progress):
            try:
                if number is None:
                    self._check_outside_hands(seq, decode(kind, body, EVERY_KIND), transfers)
                elif kind == HandStarted.__name__:
                    begun = self._begin(number, msgspec.json.decode(body, type=HandStarted))
                    if hand:
                        yield hand
                    hand = begun
                if hand and hand.number == number:
                    hand.rows.append((seq, kind, body, transfers))
                elif number is not None:
                    self.note(unreadable(seq))
            except UNREADABLE:
                self.note(unreadable(seq))
            self._post(transfers)
        if hand:
            yield hand

    def _sealed_rows(
        self, progress: Callable[[int, int], object]
    ) -> Iterator[tuple[tuple[Any, ...], list[Line]]]:
        last, previous = 0, b""
        head = queries.head(self._db)
        for row, stored_seal, transfers in queries.sealed_rows(self._db):
            seq = row[0]
            if seq != last + 1:
                self.note(f"the journal has a gap before entry {seq}")
            elif seal(previous, row, transfers) != stored_seal:
                self.note(f"entry {seq} or its transfers were changed after it was written")
            last, previous = seq, stored_seal if isinstance(stored_seal, bytes) else b""
            yield row, transfers
            self.findings.entries += 1
            if seq % _ENTRIES_A_REPORT == 0:
                progress(seq, head[0])
        if (last, previous) != head:
            self.note(f"the journal ends at entry {last}, not as it was left at entry {head[0]}")

    def _begin(self, number: int, start: HandStarted) -> StoredHand:
        self._hands_begun += 1
        if self._balance(POT):
            self.note(f"the pot is not empty before hand {number}")
        held = [
            self._balance(each.account) // game_of(start.setup.rules).unit for each in start.players
        ]
        if tuple(held) != start.setup.stacks:
            self.note(f"hand {number} starts with stacks that the players did not have")
        for problem in self._tournaments.hand(number, start):
            self.note(problem)
        query = "SELECT first_entry, actions, stacks FROM hands WHERE number = ?"
        return StoredHand(number, start, self._db.execute(query, (number,)).fetchone(), [])

    def _check_outside_hands(self, seq: int, entry: Entry, transfers: list[Line]) -> None:
        for problem in (*self._kiosk.entry(seq, entry), *self._tournaments.entry(seq, entry)):
            self.note(problem)
        if transfers != entry.transfers():
            self.note(wrong_money(seq))

    def _post(self, transfers: list[Line]) -> None:
        self._transfers += len(transfers)
        for debit, credit, amount in transfers:
            if isinstance(amount, int):
                self._debited[debit] += amount
                self._credited[credit] += amount

    def _balance(self, account: str) -> int:
        return self._credited[account] - self._debited[account]


def referee_stored(stored: StoredHand) -> RefereedHand:
    number, start, summary, rows = stored
    first_entry, log, problems = rows[0][0], None, []
    for seq, kind, body, transfers in rows:
        try:
            if seq == first_entry:
                log = HandLog(number, start)
            elif log:
                log.add(decode(kind, body, IN_A_HAND))
            if log and transfers != log.take_transfers():
                problems.append(wrong_money(seq))
        except UNREADABLE:
            problems.append(unreadable(seq))
    if log and summary != (first_entry, *log.result()):
        problems.append(f"the stored result of hand {number} differs from the journal's")
    finished = log is not None and log.hand.need is None
    return RefereedHand(number, finished, log is not None and log.hand.void, problems)


def wrong_money(seq: int) -> str:
    return f"entry {seq} does not move the money that it should"


def unreadable(seq: int) -> str:
    return f"entry {seq} cannot be read or breaks the rules"
