from pathlib import Path

import click

from controller.commands.options import EXISTING_FILE, config_option, data_option
from controller.commands.restore.replacing import owner_of_backup, restore_store
from controller.settings import load_settings
from controller.setup.devices import owner
from controller.system.errors import UserError
from controller.system.progress import progress_bar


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
