import sqlite3
from contextlib import closing
from pathlib import Path

import click

from controller.commands.options import NEW_FILE, data_option, opened_store
from controller.errors import UserError
from controller.outputs import Kind, output_draft
from controller.store.database import mark_as_backup


@click.command()
@click.argument("file", type=NEW_FILE)
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy the store to FILE as of one moment, even while the table plays."""
    with opened_store(data) as db, output_draft(file, Kind("backup", private=True)) as draft:
        try:
            with closing(sqlite3.connect(draft)) as copy:
                db.backup(copy)
            mark_as_backup(draft)
        except sqlite3.OperationalError as error:
            raise UserError(f"{file} cannot be written: {error}") from None
    click.echo(f"Wrote {file}", err=True)
