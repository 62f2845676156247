"""Brings an older store up to this version's format."""

import sqlite3
from contextlib import closing
from pathlib import Path

from controller.store.database import FILE_NAME, FORMAT_VERSION, connect, format_of
from controller.system.errors import UserError

# The statements that make each format from the one before it. Format 2 only adds kinds of entry
# and fields, so all that changes is the number, which makes earlier versions refuse the store.
STEPS: dict[int, tuple[str, ...]] = {2: ()}


def upgrade(db: sqlite3.Connection) -> None:
    """Each step is one transaction, so a pulled plug leaves one format or the next."""
    for version in range(format_of(db) + 1, FORMAT_VERSION + 1):
        db.execute("BEGIN IMMEDIATE")
        for statement in (*STEPS[version], f"PRAGMA user_version = {version}"):
            db.execute(statement)
        db.execute("COMMIT")


def migrate(folder: Path) -> None:
    try:
        with closing(connect(folder, "rw")) as db:
            db.execute("PRAGMA synchronous = FULL")
            upgrade(db)
    except sqlite3.OperationalError as error:
        raise UserError(
            f"{folder / FILE_NAME} cannot be brought up to format {FORMAT_VERSION} ({error}). "
            "Nothing is lost. Free some space, or check the disk and its permissions"
        ) from None
