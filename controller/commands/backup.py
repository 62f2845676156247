"""Copies a store, without the cards that could still decide a hand.

The copy is built row by row, so those cards never reach its file, not even its free pages. The
hand in play is left out and its stakes are back with the players. A finished hand that Undo can
reopen is kept, with its money, but without the cards that stayed face down.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

import click
import msgspec
from msgspec.structs import replace

from controller.commands.options import data_option, opened_store
from controller.commands.rotation import add_backup
from controller.home.seating import Seating
from controller.kiosk.accounts import readings
from controller.kiosk.entries import EVERY_KIND, GameBegan, LeftUnattended, PeriodBegan
from controller.store import queries
from controller.store.books import CHECKSUM, Books
from controller.store.database import mark_as_backup, open_draft, upgrade
from controller.store.entries import Entry, LeftOut, decode
from controller.store.folder import usual_folder
from controller.store.hand_log import HandLog
from controller.store.high_water import high_water
from controller.store.ledger import Transfer
from controller.store.queries import head
from controller.system.errors import UserError
from controller.system.outputs import OutputKind, output_draft, place_of
from controller.table.live_hand import LiveHand, reopenable
from engine.actions import Action
from engine.records.hand_file import shown_actions

_CANNOT_WRITE = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC", "SQLITE_CANTOPEN")
_ENTRY_COLUMN = {"journal": "seq", "transfers": "entry", "hands": "first_entry"}


class _Row(NamedTuple):
    time: int
    hand: int | None
    entry: Entry
    transfers: list[Transfer]


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, path_type=Path))
@click.option(
    "--keep",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="FILE is a folder: add an audited backup to it, and delete all but the newest N.",
)
@data_option
def backup(file: Path, keep: int | None, data: Path | None) -> None:
    """Copy the store to FILE, up to the hand in play, even while the table plays."""
    folder = data or usual_folder()
    if keep:
        with opened_store(folder) as db:
            click.echo(add_backup(db, file, keep, lambda draft: _write(db, draft, named=file)))
        return
    if file.is_dir():
        raise UserError(f"{file} is a directory: name a file, or give --keep N to add one to it")
    with opened_store(folder, whole=False) as db:
        lost = high_water(folder) - head(db)[0]  # The note comes first: play may be going on.
        secret = _write(db, file, named=file)
    click.echo(f"Wrote the backup to {place_of(file)}", err=True)
    if secret and secret.hand.need:
        click.echo(f"It stops before hand {secret.number}, which is in play.", err=True)
    elif secret:
        click.echo(
            f"It has hand {secret.number} without its hidden cards, since Undo can reopen it.",
            err=True,
        )
    if lost > 0:
        click.echo(
            f"The store is damaged: its last {lost:,} entries are lost, so this backup has only "
            "what is left. Put back the write-ahead file if you have it.",
            err=True,
        )
        raise SystemExit(1)


def _write(db: Connection, file: Path, named: Path) -> LiveHand | None:
    with output_draft(file, OutputKind("backup", private=True)) as draft:
        try:
            return back_up(db, draft)
        except sqlite3.OperationalError as error:
            if getattr(error, "sqlite_errorname", "") not in _CANNOT_WRITE:
                raise
            raise UserError(f"{named} cannot be written: {error}") from None


def back_up(db: Connection, draft: Path) -> LiveHand | None:
    """Returns the hand whose cards were left out of the copy, if there is one."""
    _copy_schema(db, draft)
    db.execute("ATTACH ? AS copy", (str(draft.resolve()),))
    db.execute("PRAGMA copy.journal_mode = OFF")
    db.execute("BEGIN")
    last = LiveHand.last(Books(db))  # Books checks the seals, so that damage is not sealed anew.
    secret = last if last and last.hand.need else reopenable(db)
    start = _start_of(db, secret.number) if secret else queries.LAST
    tail = [
        _Row(time, hand, decode(kind, body, EVERY_KIND), transfers)
        for (_, time, hand, kind, body), _, transfers in queries.sealed_rows(db, start - 1)
    ]
    for table in ("accounts", "state", *_ENTRY_COLUMN):
        # With no condition, SQLite copies the rows and their indexes without taking them apart.
        cut = f"WHERE {_ENTRY_COLUMN[table]} < {start}" if secret and table in _ENTRY_COLUMN else ""
        db.execute(f"INSERT INTO copy.{table} SELECT * FROM main.{table} {cut}")
    db.execute("COMMIT")
    db.execute("DETACH copy")
    with closing(open_draft(draft)) as copy:
        if secret:
            upgrade(copy)  # An older format has no way to say what was left out.
            copy.execute("BEGIN")
            _wind_back(copy, tail)
            _write_again(copy, tail, secret)
            copy.execute("COMMIT")
        mark_as_backup(copy)
        copy.execute("PRAGMA journal_mode = WAL")
    return secret


def _copy_schema(db: Connection, draft: Path) -> None:
    schema = db.execute("SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'").fetchall()
    with closing(open_draft(draft)) as copy:
        copy.execute("BEGIN")
        for (statement,) in schema:
            copy.execute(statement)
        for name in ("application_id", "user_version"):
            copy.execute(f"PRAGMA {name} = {db.execute(f'PRAGMA {name}').fetchall()[0][0]}")
        copy.execute("COMMIT")


def _start_of(db: Connection, hand: int) -> int:
    """A kiosk counts a game in the entry before the hand's first."""
    first = queries.hand_start(db, hand)
    return first - len(queries.entries(db, [GameBegan], after=first - 2, before=first))


def _wind_back(copy: Connection, tail: list[_Row]) -> None:
    """Makes the accounts and the last seal fit a journal that ends before the tail."""
    for debit, credit, amount in [line for row in tail for line in row.transfers]:
        copy.execute("UPDATE accounts SET debited = debited - ? WHERE name = ?", (amount, debit))
        copy.execute("UPDATE accounts SET credited = credited - ? WHERE name = ?", (amount, credit))
    head = copy.execute("SELECT seq, seal FROM journal ORDER BY seq DESC LIMIT 1").fetchall()
    text = msgspec.json.encode(head[0] if head else (0, b"")).decode()
    copy.execute("REPLACE INTO state VALUES ('head', ?)", (text,))
    copy.execute("DELETE FROM state WHERE key = ?", (CHECKSUM,))


def _write_again(copy: Connection, tail: list[_Row], secret: LiveHand) -> None:
    """Each entry keeps its number and its time, by which a fleet's database knows it."""
    time = 0
    books = Books(copy, clock=lambda: time)
    log = HandLog(secret.number, secret.start)
    masked = iter(()) if secret.hand.need else _replayed(log, shown_actions(secret.hand))
    for row in tail:
        time = row.time
        if row.hand and (entry := next(masked, None)):
            books.record_in_hand(log.number, entry, log.take_transfers())
            books.record_result(log.number, log.result())
        elif row.hand or isinstance(row.entry, GameBegan | LeftUnattended):
            books.record(LeftOut())
        elif isinstance(row.entry, PeriodBegan):  # Its meters counted the game that is left out.
            books.record(replace(row.entry, readings=readings(books.totals)))
        else:
            books.record(row.entry)
    if secret.hand.need and not secret.hand.game.banked:
        seating = books.recall("seating", Seating, Seating())  # The same people post the blinds.
        books.keep("seating", replace(seating, rotation=seating.rotation_before))
    books.close_last_hand()  # Undo must not reopen it: its cards are missing or may be known.
    batch = books.take_batch()
    for statement in batch.statements if batch else ():
        copy.execute(*statement)


def _replayed(log: HandLog, actions: list[Action]) -> Iterator[Entry]:
    yield log.start
    yield from map(log.act, actions)
