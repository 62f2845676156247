from pathlib import Path

import click

from controller.commands.options import config_option
from controller.settings import load_settings
from firmware.codec import VERSION
from hardware.cards.flash import flash as flash_board


@click.command()
@click.option("--port", help="The Pico's serial port, if not the one in the settings.")
@config_option
def flash(port: str | None, config: Path | None) -> None:
    """Put the shuffler's firmware on a Pico that has MicroPython."""
    click.echo("Copying the firmware...", err=True)
    flash_board(port or load_settings(config).cards.shuffler_port)
    click.echo(f"The shuffler answers, with version {VERSION} of the protocol.")
