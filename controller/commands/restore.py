"""Puts a backup in a store's place. The store that was there is set aside, never deleted."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import msgspec

from controller.commands.audit import audit_store
from controller.commands.options import EXISTING_FILE, config_option, data_option, progress_bar
from controller.settings import load_settings
from controller.setup.devices import owner
from controller.store.database import (
    FILE_NAME,
    SHARED_MEMORY_FILE,
    WRITE_AHEAD_FILE,
    DamagedError,
    mark_as_backup,
    open_draft,
    reading,
)
from controller.store.folder import Owner, locked, owner_of
from controller.store.high_water import HIGH_WATER_FILE, LostEntriesError
from controller.system.errors import UserError
from controller.system.outputs import (
    give_to_folder_owner,
    make_folder,
    put_in_place,
    replacing,
    sync,
)

_STAGING = ".restoring-"
_NO_STORE = "it is damaged, or no Feltwork store"


@click.command()
@click.argument("file", type=EXISTING_FILE)
@config_option
@data_option
def restore(file: Path, config: Path | None, data: Path | None) -> None:
    """Audit the backup in FILE, and put it in the place of the store that it came from."""
    whose = owner_of_backup(file)
    if config and not data and (meant := owner(load_settings(config))) is not whose:
        raise UserError(f"{file} is a {whose.value}'s, and {config} describes a {meant.value}")
    folder = data or whose.default_folder
    with progress_bar("Auditing the backup") as progress:
        aside = restore_store(file, folder, progress)
    kept = f" The store that was there is now in {aside}." if aside else ""
    click.echo(f"Restored {file} to the {whose.value} in {folder}.{kept}", err=True)


def owner_of_backup(backup: Path) -> Owner:
    """A store is made with its owner in it, so the write-ahead file is not needed for this."""
    if not backup.is_file():
        raise _refusal(backup, "it is not an ordinary file")
    uri = f"{backup.resolve().as_uri()}?immutable=1"
    try:
        with closing(sqlite3.connect(uri, uri=True)) as db:
            return owner_of(db)
    except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError):
        raise _refusal(backup, _NO_STORE) from None


def restore_store(
    backup: Path, folder: Path, progress: Callable[[int, int], object]
) -> Path | None:
    """Returns the folder that the old store was moved to, if there was a store."""
    owner = owner_of_backup(backup)
    if (found := _owner_of_folder(folder)) and found is not owner:
        raise UserError(f"{backup} is a {owner.value}'s, and {folder} a {found.value}'s")
    make_folder(folder)
    with locked(folder):
        for stale in folder.glob(f"{_STAGING}*"):  # From a restore that was killed outright.
            shutil.rmtree(stale, ignore_errors=True)
        with TemporaryDirectory(prefix=_STAGING, dir=folder) as staging:
            give_to_folder_owner(Path(staging))
            draft = _stage(backup, Path(staging), progress)
            aside = _set_aside(folder)
            put_in_place(draft, folder / FILE_NAME)
            # This goes last, so that an interrupted restore never looks like a new table.
            (folder / HIGH_WATER_FILE).unlink(missing_ok=True)
            sync(folder)
    return aside


def _refusal(backup: Path, why: str) -> UserError:
    return UserError(f"{backup} cannot be restored: {why}. Nothing has been changed")


def _owner_of_folder(folder: Path) -> Owner | None:
    if (folder / FILE_NAME).exists():
        with suppress(DamagedError), reading(folder, whole=False) as db:
            return owner_of(db)
    return next((each for each in Owner if each.default_folder.resolve() == folder.resolve()), None)


def _stage(backup: Path, staging: Path, progress: Callable[[int, int], object]) -> Path:
    """Copies the backup with any write-ahead file, audits it, and merges the two into one."""
    source, draft = backup.resolve(), staging / FILE_NAME
    if source.name == FILE_NAME:
        _copy(source.with_name(HIGH_WATER_FILE), staging / HIGH_WATER_FILE)
    _copy(source, draft)
    _copy(source.with_name(f"{source.name}-wal"), staging / WRITE_AHEAD_FILE)
    try:
        with reading(staging) as db:
            problems = audit_store(db, progress).problems
    except DamagedError:
        problems = [_NO_STORE]
    except LostEntriesError:
        problems = [
            "its write-ahead file is damaged or gone. To restore what is left, make a backup of it"
        ]
    if problems:
        raise _refusal(backup, problems[0])
    try:
        with closing(open_draft(draft)) as db:
            mark_as_backup(db)
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.OperationalError as error:
        raise _refusal(backup, str(error)) from None
    return draft


def _copy(source: Path, target: Path) -> None:
    if source.exists():
        with replacing(target, private=True) as draft:
            shutil.copyfile(source, draft)


def _set_aside(folder: Path) -> Path | None:
    """The order keeps the store beside its write-ahead file, wherever this is interrupted."""
    store = folder / FILE_NAME
    if not (store.exists() or (folder / WRITE_AHEAD_FILE).exists()):
        return None
    aside = next(path for n in count(1) if not (path := folder / f"replaced-{n}").exists())
    make_folder(aside)
    for name in (WRITE_AHEAD_FILE, HIGH_WATER_FILE):
        _copy(folder / name, aside / name)
    if store.exists():
        store.rename(aside / FILE_NAME)
        sync(aside)
    for name in (WRITE_AHEAD_FILE, SHARED_MEMORY_FILE):
        (folder / name).unlink(missing_ok=True)
    sync(folder)
    return aside
