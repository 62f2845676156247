from pathlib import Path

import click

from controller.commands.options import NEW_FILE, seats_option
from controller.settings import Mode, default_settings_path
from controller.settings.template import settings_text
from controller.system.outputs import OutputKind, is_standard_output, make_folder, output_file
from hardware.wiring import USUAL_SEATS


@click.command()
@click.argument("mode", type=click.Choice(["home", "kiosk"]))
@seats_option
@click.option("--config", type=NEW_FILE, help="Where to write it, if not the usual place.")
def init(mode: Mode, seats: int | None, config: Path | None) -> None:
    """Write a commented settings file."""
    path = config or default_settings_path()
    make_folder(path.parent, 0o777)
    with output_file(path, OutputKind("settings file")) as file:
        file.write(settings_text(mode, USUAL_SEATS[mode] if seats is None else seats))
    if not is_standard_output(path):
        click.echo(f"Wrote {path}")
