"""The only code that writes to a store that is in use."""

import sqlite3
from pathlib import Path

from msgspec import Struct

from controller.store.database import connect
from controller.store.high_water import HighWater

Statement = tuple[str, tuple[object, ...]]


class Transaction(Struct, frozen=True):
    statements: list[Statement]
    first_entry: int  # The number of its first journal entry, if it has any.
    last_entry: int  # The journal's last entry after this commit.
    outside_hands: bool = False  # Whether an entry is outside any hand, as a coin is.


class Writer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._high_water = HighWater(folder)
        self._db: sqlite3.Connection | None = None

    def commit(self, batch: Transaction) -> None:
        """Returns once the batch would survive a power cut. After an error, call it again."""
        try:
            if self._db is None:
                self._db = connect(self.folder, "rw")
                self._db.execute("PRAGMA synchronous = FULL")
                self._db.execute("PRAGMA fullfsync = ON")  # On macOS a plain sync is not enough.
                self._db.execute("PRAGMA journal_size_limit = 8000000")
                self._db.execute("PRAGMA cache_size = -256")  # In kB. Few pages are written twice.
                if self._holds(self._db, batch):
                    return
            self._db.execute("BEGIN IMMEDIATE")
            for sql, values in batch.statements:
                self._db.execute(sql, values)
            self._db.execute("COMMIT")
        except sqlite3.Error:
            self.close()
            raise
        if batch.last_entry >= batch.first_entry:
            self._high_water.note(batch.last_entry, wait=batch.outside_hands)

    def close(self) -> None:
        self._high_water.finish()
        if self._db:
            self._db.close()
            self._db = None

    @staticmethod
    def _holds(db: sqlite3.Connection, batch: Transaction) -> bool:
        """A commit that reported an error may have gone through all the same."""
        found = db.execute("SELECT 1 FROM journal WHERE seq = ?", (batch.first_entry,))
        return bool(found.fetchall())
