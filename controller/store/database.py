"""Makes, opens and checks the store's file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from controller.errors import UserError
from controller.outputs import replacing
from controller.store.high_water import HIGH_WATER_FILE
from engine.actions import IllegalError

FORMAT_VERSION = 2
FILE_NAME = "feltwork.sqlite"
WRITE_AHEAD_FILE = f"{FILE_NAME}-wal"
BACKUP_MARK = "is a backup"
_APPLICATION_ID = int.from_bytes(b"Felt")
_DISK_TROUBLE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")


class DamagedError(UserError):
    def __init__(self, folder: Path, cause: object) -> None:
        super().__init__(
            f"{folder / FILE_NAME} is damaged ({cause}). Nothing has been cleared. Check the "
            "disk, and restore a backup"
        )


class InconsistentError(Exception):
    """The file reads, but what it says does not add up."""


def create_store(folder: Path, state: dict[str, str]) -> None:
    """The file appears whole or not at all, so that an empty one can only mean damage."""
    for trace in (WRITE_AHEAD_FILE, HIGH_WATER_FILE):
        if (folder / trace).exists():
            raise DamagedError(folder, f"it is missing, but {trace} shows that there was one")
    with replacing(folder / FILE_NAME, private=True) as draft:
        with closing(sqlite3.connect(draft)) as db:
            db.executescript(
                f"BEGIN; PRAGMA application_id = {_APPLICATION_ID};"
                f"PRAGMA user_version = {FORMAT_VERSION};"
                + Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
            )
            db.executemany("INSERT INTO state VALUES (?, ?)", state.items())
            db.commit()
            db.execute("PRAGMA journal_mode = WAL")


def mark_as_backup(path: Path) -> None:
    """However a copy is put back, a kiosk then knows that its vouchers may have been paid since."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("REPLACE INTO state VALUES (?, 'true')", (BACKUP_MARK,))


def connect(folder: Path, mode: str) -> sqlite3.Connection:
    uri = f"{(folder / FILE_NAME).resolve().as_uri()}?mode={mode}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def format_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchall()[0][0]
    return version


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """A connection that cannot write. Any sign of damage within the block is a DamagedError."""
    if not (folder / FILE_NAME).exists():
        raise UserError(f"{folder} holds no store: play a hand there first, or give --data")
    try:
        with closing(connect(folder, "ro&immutable=1" if _frozen(folder) else "ro")) as db:
            if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
                raise InconsistentError("it is not a Feltwork store")
            if (version := format_of(db)) < 1:
                raise InconsistentError("it has no format version")
            if version > FORMAT_VERSION:
                raise UserError(
                    f"{folder / FILE_NAME} has format {version}, and this Feltwork reads up to "
                    f"{FORMAT_VERSION}. It has been left untouched: upgrade Feltwork"
                )
            yield db
    except IllegalError:  # Its own message could name a hidden card.
        raise DamagedError(folder, "a stored hand breaks the rules") from None
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith(_DISK_TROUBLE):
            raise UserError(
                f"{folder / FILE_NAME} cannot be read ({error}). Nothing has been changed. Free "
                "some space, or check the disk and its permissions"
            ) from None
        # Python quotes a text that it cannot decode, and that may be the order of the deck.
        raise DamagedError(folder, str(error).partition(" with text")[0]) from None
    except UnicodeDecodeError:
        raise DamagedError(folder, "its list of tables is garbled") from None
    except (msgspec.DecodeError, InconsistentError) as error:
        raise DamagedError(folder, error) from None


def _frozen(folder: Path) -> bool:
    """A worn card turns read-only, and SQLite then cannot make the files that a reader needs."""
    read_only = os.name == "posix" and os.statvfs(folder).f_flag & os.ST_RDONLY
    return bool(read_only) and not (folder / WRITE_AHEAD_FILE).exists()
