from pathlib import Path

import click

from controller.commands.options import seats_option
from controller.system.errors import UserError
from hardware.pi.install import SETTINGS, carry_out, check_machine, is_pi_os, plan
from hardware.wiring import USUAL_SEATS


@click.command()
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@seats_option
@click.option("--kiosk", is_flag=True, help="Set up a kiosk, and not a home table.")
@click.option("--dry-run", is_flag=True, help="Print the commands, and change nothing.")
def install(folder: Path, seats: int | None, kiosk: bool, dry_run: bool) -> None:
    """Make this Raspberry Pi boot into the game, from the copy of Feltwork in FOLDER."""
    folder = folder.resolve()
    if not (folder / "firmware" / "codec.py").is_file():
        raise UserError(f"{folder} is not a copy of Feltwork: name the folder that is")
    if not dry_run:
        check_machine()
    if not is_pi_os():
        click.echo("This is not Raspberry Pi OS, so lgpio and I2C are left out.", err=True)
    if seats is None:
        seats = USUAL_SEATS["kiosk" if kiosk else "home"]
    steps = plan(folder, seats, is_pi_os(), kiosk)
    for number, step in enumerate(steps, 1):
        click.echo(f"# {number} of {len(steps)}: {step.purpose}", err=not dry_run)
        if dry_run:
            click.echo("\n".join(step.commands))
        else:
            carry_out(step)
    if not dry_run:
        click.echo(f"Installed. The settings are in {SETTINGS}. `sudo reboot` starts the table.")
        if kiosk:
            click.echo("Before that, add a manager: `feltwork staff add NAME --manager`.")
