import sqlite3
from pathlib import Path

import click

from controller.commands.backup.copying import back_up
from controller.commands.options import NEW_FILE, data_option, opened_store
from controller.store.folder import usual_folder
from controller.store.high_water import high_water
from controller.store.queries import head
from controller.system.errors import UserError
from controller.system.outputs import Kind, output_draft, place_of

_CANNOT_WRITE = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC", "SQLITE_CANTOPEN")


@click.command()
@click.argument("file", type=NEW_FILE)
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy the store to FILE, up to the hand in play, even while the table plays."""
    folder = data or usual_folder()
    with (
        opened_store(folder, whole=False) as db,
        output_draft(file, Kind("backup", private=True)) as draft,
    ):
        lost = high_water(folder) - head(db)[0]  # In this order, for a table may be playing.
        try:
            secret = back_up(db, draft)
        except sqlite3.OperationalError as error:
            if getattr(error, "sqlite_errorname", "") not in _CANNOT_WRITE:
                raise
            raise UserError(f"{file} cannot be written: {error}") from None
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
