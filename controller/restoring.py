"""Puts a backup in a store's place. The store that was there is set aside, never deleted."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from controller.audit import audit_store
from controller.errors import UserError
from controller.outputs import put_in_place
from controller.store.database import FILE_NAME, DamagedError, mark_as_backup, reading
from controller.store.folder import Owner, locked, owner_of
from controller.store.high_water import HIGH_WATER_FILE


def restore_store(
    backup: Path, folder: Path, progress: Callable[[int, int], object]
) -> Path | None:
    """Tells where the old store has gone, if there was one."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with locked(folder), TemporaryDirectory(prefix=".restoring-", dir=folder) as staging:
        draft = Path(staging) / FILE_NAME
        draft.touch(mode=0o600)
        shutil.copyfile(backup, draft)
        owner = _check(backup, draft, progress)
        if (folder / FILE_NAME).exists():
            with suppress(DamagedError), reading(folder) as db:
                if (found := owner_of(db)) is not owner:
                    raise UserError(
                        f"{backup} is a {owner.value}'s, and {folder} a {found.value}'s"
                    )
        mark_as_backup(draft)
        aside = _set_aside(folder)
        put_in_place(draft, folder / FILE_NAME)
        # Until now, this has kept a restore that is cut short from looking like a new table.
        (folder / HIGH_WATER_FILE).unlink(missing_ok=True)
    return aside


def _check(backup: Path, draft: Path, progress: Callable[[int, int], object]) -> Owner:
    try:
        with reading(draft.parent) as db:
            owner, problems = owner_of(db), audit_store(db, progress).problems
    except DamagedError:
        problems = ["it is damaged, or no Feltwork store"]
    if problems:
        raise UserError(f"{backup} cannot be restored: {problems[0]}. Nothing has been changed")
    return owner


def _set_aside(folder: Path) -> Path | None:
    """The main file goes first, so that it can never be opened without its latest commits."""
    files = sorted(folder.glob(f"{FILE_NAME}*"))
    if not files:
        return None
    aside = next(path for n in count(1) if not (path := folder / f"replaced-{n}").exists())
    aside.mkdir(mode=0o700)
    for file in files:
        file.rename(aside / file.name)
    return aside
