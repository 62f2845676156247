"""What several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection

import click

from controller.store.database import reading
from controller.store.folder import owner_of, usual_folder
from engine.games import GAMES
from engine.words import counted
from hardware.wiring import MOST_SEATS

GAME = click.Choice(list(GAMES), case_sensitive=False)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)

config_option = click.option(
    "--config", type=EXISTING_FILE, help="The settings file, if not the usual one."
)
csv_option = click.option(
    "--csv",
    type=NEW_FILE,
    help="Write CSV to this file, or to standard output with -.",
)
data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="The data folder, if not the usual one.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seats_option = click.option(
    "--seats", type=click.IntRange(0, MOST_SEATS), help="How many seats have buttons."
)


def hands_and_misdeals(hands: int, misdeals: int) -> str:
    return counted(hands, "hand") + (f" and {counted(misdeals, 'misdeal')}" if misdeals else "")


@contextmanager
def opened_store(data: Path | None, whole: bool = True) -> Iterator[Connection]:
    folder = data or usual_folder()
    with reading(folder, whole) as db:
        click.echo(f"Reading the {owner_of(db).value} in {folder}", err=True)
        yield db
