"""A note beside the store of how far its journal has come.

SQLite takes a write-ahead file that is cut short, damaged or gone for one that was never finished,
and opens the store as it was earlier, with paid vouchers unpaid again. Only something outside can
tell. The note is written after each commit and never synced, so it may lag but cannot lead.
"""

import os
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from controller.errors import UserError
from controller.store.queries import head

HIGH_WATER_FILE = "last-entry"


class LostEntriesError(UserError):
    pass


def note_high_water(folder: Path, entry: int) -> None:
    """The number goes in twice, so that damage to the note itself raises no alarm."""
    with suppress(OSError):  # The commit stands all the same.
        file = os.open(folder / HIGH_WATER_FILE, os.O_WRONLY | os.O_CREAT, 0o600)
        try:
            os.write(file, b"%020d %020d" % (entry, entry))
        finally:
            os.close(file)


def high_water(folder: Path) -> int:
    try:
        first, second = map(int, (folder / HIGH_WATER_FILE).read_bytes().split())
    except (OSError, ValueError):
        return 0
    return min(first, second)


def check_nothing_is_lost(folder: Path, db: Connection) -> None:
    noted, stored = high_water(folder), head(db)[0]  # In this order, for a table may be playing.
    if stored < noted:
        raise LostEntriesError(
            f"The store in {folder} is damaged: it had {noted:,} entries, and only {stored:,} are "
            "left. Nothing has been changed. Put back its write-ahead file, or use `feltwork "
            "restore`. To go on from what is left, restore a backup made now"
        )
