"""Finds and locks data folders, and checks which kind of table each belongs to."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import Enum
from pathlib import Path

import msgspec
from platformdirs import user_data_path

from controller.store.books import Books
from controller.store.database import (
    FILE_NAME,
    FORMAT_VERSION,
    WRITE_AHEAD_FILE,
    create_store,
    format_of,
    is_full,
    migrate,
    reading,
)
from controller.store.high_water import high_water
from controller.store.queries import head, stored_state
from controller.store.writer import Writer
from controller.system.errors import UserError
from controller.system.outputs import give_to_folder_owner, make_folder, sync


class Owner(Enum):
    TABLE = "real table"
    KIOSK = "real kiosk"
    SIMULATED_TABLE = "simulated table"
    SIMULATED_KIOSK = "simulated kiosk"

    @property
    def is_kiosk(self) -> bool:
        return self in (Owner.KIOSK, Owner.SIMULATED_KIOSK)

    @property
    def default_folder(self) -> Path:
        return user_data_path("feltwork", appauthor=False) / self.value.replace(" ", "-")


def owner_of(db: sqlite3.Connection) -> Owner:
    return msgspec.json.decode(stored_state(db, "owner") or "", type=Owner)


def usual_folder() -> Path:
    """The first default folder that has been played in, a real one before a simulator's."""
    folders = [owner.default_folder for owner in Owner]
    stores = [folder for folder in folders if (folder / FILE_NAME).exists() or high_water(folder)]
    return next(filter(_has_entries, stores), (stores or folders)[0])


def _has_entries(folder: Path) -> bool:
    if high_water(folder):  # Lost entries count too, so that the command reports the loss.
        return True
    with reading(folder) as db:
        return head(db)[0] > 0


@contextmanager
def playing_in(folder: Path, owner: Owner) -> Iterator[tuple[Books, Writer]]:
    """Makes the store if there is none, and keeps every other process from writing to it."""
    make_folder(folder)
    with locked(folder), closing(Writer(folder)) as writer:
        if is_full(folder):
            raise UserError(
                f"the disk that holds {folder} is full. Nothing has been changed. Free some space"
            )
        if not (folder / FILE_NAME).exists():
            try:
                create_store(folder, {"owner": msgspec.json.encode(owner).decode()})
            except sqlite3.OperationalError as error:
                raise UserError(f"no store can be made in {folder}: {error}") from None
        if (folder / WRITE_AHEAD_FILE).exists():
            sync(folder / WRITE_AHEAD_FILE)  # A crash may have left a commit written but not safe.
        with reading(folder) as db:
            if (found := owner_of(db)) is not owner:
                raise UserError(
                    f"{folder} belongs to a {found.value}, so a {owner.value} cannot play in it: "
                    "give another folder with --data"
                )
            if format_of(db) < FORMAT_VERSION:
                Books(db)  # This refuses a damaged store, which must be left as it is.
                migrate(folder)
            yield Books(db), writer


@contextmanager
def locked(folder: Path, if_taken: str = "") -> Iterator[None]:
    """Uses SQLite's lock, which works on every system and is freed when the process dies."""
    path = folder / "lock"
    try:
        path.touch(mode=0o600)
        give_to_folder_owner(path)
        if path.stat().st_size:  # It never holds anything, so damage to it loses nothing.
            os.truncate(path, 0)
    except OSError as error:
        raise UserError(
            f"{folder} cannot be written to ({error.strerror}). Nothing has been changed. Check "
            "the disk and its permissions"
        ) from None
    with closing(sqlite3.connect(path, timeout=0)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise UserError(f"{path} cannot be locked: {error}") from None
            raise UserError(
                if_taken
                or f"another Feltwork is already playing in {folder}: close it, or give another "
                "folder with --data"
            ) from None
        yield
