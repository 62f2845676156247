from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click

from controller.commands.options import config_option, data_option
from controller.settings import Settings, default_settings_path, load_settings
from controller.setup.checks import checks
from controller.setup.devices import data_folder
from controller.setup.live_test import LiveTest
from controller.system.errors import UserError
from hardware.faults import HardwareError
from hardware.seats import SeatButtons
from hardware.wiring import open_buttons


@click.command()
@click.option("--live", is_flag=True, help="Then try every button, lamp and the touch panel.")
@config_option
@data_option
def doctor(live: bool, config: Path | None, data: Path | None) -> None:
    """Check this machine and its wiring, and say how to mend what is wrong."""
    settings, path = load_settings(config), config or default_settings_path()
    _report("Settings", True, str(path) if path.exists() else f"the defaults; {path} is not there")
    healthy = True
    for subject, check in checks(settings, data_folder(settings, data)).items():
        try:
            _report(subject, True, check())
        except (UserError, HardwareError, OSError) as error:
            _report(subject, False, str(error))
            healthy = False
    if live:
        healthy &= _try_everything(settings)
    if not healthy:
        raise SystemExit(1)


def _report(subject: str, fine: bool, words: str) -> None:
    mark = click.style("ok  ", fg="green") if fine else click.style("FAIL", fg="red", bold=True)
    click.echo(f"{mark} {subject}: {words}")


def _try_everything(settings: Settings) -> bool:
    """Whatever cannot be opened has been reported already, and the rest is still worth trying."""
    buttons, window = SeatButtons((), {}), None
    with ExitStack() as opened:
        with suppress(HardwareError):
            buttons = opened.enter_context(closing(open_buttons(settings.buttons)))
        with suppress(UserError):
            window = opened.enter_context(closing(settings.screen.open()))
        test = LiveTest(buttons, window, lambda words: click.echo(words, err=True))
        if not test.untried:
            _report("Live test", False, "there are no buttons and no screen to try")
            return False
        click.echo("Press every button and corner. A press lights its seat's lamp.", err=True)
        click.echo("Ctrl+C ends the test.", err=True)
        with suppress(KeyboardInterrupt):
            test.run()
    missed = ", ".join(test.untried)
    _report("Live test", not missed, f"nothing came from {missed}" if missed else "all were seen")
    return not missed
