from pathlib import Path

import click

from controller.commands.options import EXISTING_FILE, config_option, data_option
from controller.progress import progress_bar
from controller.restoring import restore_store
from controller.settings import load_settings
from controller.workshop.table import data_folder


@click.command()
@click.argument("file", type=EXISTING_FILE)
@config_option
@data_option
def restore(file: Path, config: Path | None, data: Path | None) -> None:
    """Audit the backup in FILE, and put it in the store's place."""
    folder = data_folder(load_settings(config), data)
    with progress_bar("Auditing the backup") as progress:
        aside = restore_store(file, folder, progress)
    kept = f" The store that was there is now in {aside}." if aside else ""
    click.echo(f"Restored {file} to {folder}.{kept}", err=True)
