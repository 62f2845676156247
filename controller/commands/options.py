"""Options that several commands share."""

from pathlib import Path

import click

from engine.rules import RULES
from hardware.wiring import MOST_SEATS

GAME = click.Choice(list(RULES), case_sensitive=False)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)

config_option = click.option(
    "--config", type=EXISTING_FILE, help="The settings file, if not the usual one."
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
