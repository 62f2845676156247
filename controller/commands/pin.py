from pathlib import Path

import click

from controller.commands.options import config_option, data_option
from controller.kiosk.entries import Noted
from controller.screens.pin import StoredPin, hash_pin, store_pin, why_not_pin
from controller.settings import load_settings
from controller.setup.devices import data_folder, owner
from controller.store.database import FILE_NAME, reading
from controller.store.folder import owner_of, playing_in
from controller.system.errors import UserError


@click.command()
@click.option("--clear", is_flag=True, help="Remove the PIN, and set no other.")
@config_option
@data_option
def pin(clear: bool, config: Path | None, data: Path | None) -> None:
    """Set or reset the attendant's or host's PIN, which also ends a lock-out."""
    settings = load_settings(config)
    folder, whose = data_folder(settings, data), owner(settings)
    if clear or (folder / FILE_NAME).exists():
        with reading(folder) as db:
            whose = owner_of(db)
    with playing_in(folder, whose) as (books, writer):
        store_pin(books, StoredPin() if clear else hash_pin(_ask()))
        done = "cleared" if clear else "set"
        if whose.is_kiosk:
            books.record(Noted(f"The PIN was {done} from the command line"))
        if batch := books.take_batch():
            writer.commit(batch)
    click.echo(f"The PIN of the {whose.value} in {folder} is {done}.", err=True)


def _ask() -> str:
    """It is never an argument, which the shell's history and `ps` would show."""
    text: str = click.prompt("New PIN", hide_input=True, confirmation_prompt=True, err=True)
    if problem := why_not_pin(text):
        raise UserError(problem)
    return text
