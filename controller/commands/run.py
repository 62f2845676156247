import time
from contextlib import ExitStack, closing
from pathlib import Path

import click

from controller.assembly import Parts, assembled, opened_room, run_in_real_time
from controller.commands.options import config_option, data_option
from controller.kiosk.flow import KioskFlow
from controller.settings import load_settings
from controller.workshop.kiosk import connected_kiosk
from controller.workshop.table import connected_cards, data_folder, owner
from hardware.pi.service import Watchdog
from hardware.wiring import open_buttons

POWER_OFF = 64
"""The exit status on which the systemd unit switches the machine off."""


@click.command()
@config_option
@data_option
def run(config: Path | None, data: Path | None) -> None:
    """Run the real table or kiosk that the settings describe."""
    settings = load_settings(config)
    folder = data_folder(settings, data)
    with ExitStack() as stack:
        # The store's lock comes first: a second table must not touch the first one's pins.
        room, writer = stack.enter_context(opened_room(folder, owner(settings), time.monotonic()))
        cards = stack.enter_context(connected_cards(settings.cards, folder))
        buttons = stack.enter_context(closing(open_buttons(settings.buttons)))
        window = stack.enter_context(closing(settings.screen.open()))
        kiosk = stack.enter_context(connected_kiosk(settings))
        if kiosk:
            window.refuse_to_close()
        parts = Parts(window, buttons, cards, kiosk=kiosk)
        loop, _, devices = stack.enter_context(assembled(room, writer, settings, parts))
        watchdog = Watchdog()
        machine = loop.flow.machine if isinstance(loop.flow, KioskFlow) else None
        ending = machine.wind_down if machine and settings.kiosk.cabinet.coin else None
        run_in_real_time(loop, devices, lambda: watchdog.feed(time.monotonic()), ending)
    if machine and machine.powering_off:
        raise SystemExit(POWER_OFF)
