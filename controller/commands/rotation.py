"""A folder of numbered backups, in which each new one is audited before an old one is deleted."""

import re
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory

from controller.commands.audit import audit_store
from controller.store import queries
from controller.store.database import FILE_NAME, reading
from controller.store.folder import owner_of
from controller.system.errors import UserError
from controller.system.outputs import give_to_folder_owner, put_in_place

_ABANDONED_SECONDS = 7200


def add_backup(db: Connection, folder: Path, keep: int, write: Callable[[Path], object]) -> Path:
    """`write` makes the backup at the path that it is given. Returns where it ends up."""
    if not folder.is_dir():  # Making it could put the backups on the card, under an absent stick.
        raise UserError(f"there is no folder {folder}. Is the stick in?")
    series = _series_of(db)
    for draft in folder.glob(f".{series}-*"):  # From a backup that was killed outright.
        if abs(time.time() - draft.stat().st_mtime) > _ABANDONED_SECONDS:
            shutil.rmtree(draft, ignore_errors=True)
    try:
        staging = TemporaryDirectory(prefix=f".{series}-", dir=folder)
    except OSError as error:
        raise UserError(f"{folder} cannot be written to: {error.strerror}") from None
    with staging:
        write(draft := Path(staging.name) / FILE_NAME)
        with reading(draft.parent) as copy:
            if problems := audit_store(copy, lambda done, total: None).problems:
                raise UserError(f"the copy fails its audit, and is not kept: {problems[0]}")
        earlier = _numbered(folder, series)
        number = max(earlier, default=0) + 1
        file = folder / f"{series}-{number:05}-{time.strftime('%Y-%m-%d')}.sqlite"
        put_in_place(draft, file)
    give_to_folder_owner(file)
    for old in sorted(earlier, reverse=True)[keep - 1 :]:
        earlier[old].unlink()
    return file


def _series_of(db: Connection) -> str:
    """A store is known by its first seal, so that several can share a folder unharmed."""
    for _, seal, _ in list(queries.sealed_rows(db, last=1)):
        return f"{owner_of(db).value.replace(' ', '-')}-{seal[:4].hex()}"
    raise UserError("the store is empty, so there is nothing to back up")


def _numbered(folder: Path, series: str) -> dict[int, Path]:
    """Age goes by number and not by date, because a clock can be wrong."""
    name = re.compile(rf"{series}-(\d{{5,}})-\d{{4}}-\d\d-\d\d\.sqlite")
    return {
        int(found[1]): file for file in folder.iterdir() if (found := name.fullmatch(file.name))
    }
