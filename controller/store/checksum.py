"""One sum over what play reads and the journal's seals do not cover.

SQLite checks the shape of its pages but not their content, so a flipped bit could otherwise rename
an account, change the seating, or hide the hand in play.
"""

from sqlite3 import Connection
from zlib import crc32

import msgspec

from controller.store import queries
from controller.store.database import BACKUP_MARK

CHECKSUM = "checksum"
# The seals cover the head, and a backup is marked without the books being opened.
_LEFT_OUT = (CHECKSUM, "head", BACKUP_MARK)


class Checksum:
    """It starts from the stored rows, and follows each change to them."""

    def __init__(self, db: Connection) -> None:
        self.value = 0
        self._parts: dict[tuple[str, str], int] = {}
        for row in db.execute("SELECT name, credited, debited FROM accounts").fetchall():
            self.follow("accounts", *row)
        for row in db.execute("SELECT key, value FROM state").fetchall():
            self.follow("state", *row)
        self.follow("hands", "last", queries.last_hand_number(db))
        # There is none before the first commit.
        self.was_right = queries.stored_state(db, CHECKSUM) in (None, str(self.value))

    def follow(self, table: str, key: str, *values: object) -> None:
        if table != "state" or key not in _LEFT_OUT:
            part = crc32(msgspec.json.encode((key, values)))
            self.value += part - self._parts.get((table, key), 0)
            self._parts[table, key] = part
