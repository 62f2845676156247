from pathlib import Path

import click

from controller.commands.options import NEW_FILE, seats_option
from controller.errors import UserError
from controller.settings import Mode, default_settings_path
from controller.settings.template import settings_text
from hardware.wiring import USUAL_SEATS


@click.command()
@click.argument("mode", type=click.Choice(["home", "kiosk"]))
@seats_option
@click.option("--config", type=NEW_FILE, help="Where to write it, if not the usual place.")
def init(mode: Mode, seats: int | None, config: Path | None) -> None:
    """Write a commented settings file."""
    path = config or default_settings_path()
    if path.exists():
        raise UserError(f"{path} is already there, and was left alone. Edit it, or move it away.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(settings_text(mode, USUAL_SEATS[mode] if seats is None else seats))
    click.echo(f"Wrote {path}")
