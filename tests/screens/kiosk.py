"""Walks a kiosk through every kind of screen, and yields a name as it stands on each."""

from controller.kiosk.attract import STEP_SECONDS
from controller.kiosk.vouchers import new_number
from hardware.faults import DeviceFault
from tests.controller.kiosk.arcade import arcade


def kiosk_day(folder):
    with arcade(
        folder, seed=5, name="The Grand Pier Pavilion", crazy4={"max_payout": 900}
    ) as kiosk:
        for step in range(8):
            yield f"kiosk-attract-{step}", kiosk
            kiosk.tick(STEP_SECONDS)
        kiosk.tap("Play")
        yield "kiosk-empty", kiosk
        kiosk.insert(1234)
        kiosk.touch(kiosk.spot("Ante"))
        yield "kiosk-bets", kiosk
        kiosk.tap("Menu")
        yield "kiosk-menu", kiosk
        kiosk.tap("Close")
        kiosk.door(True)
        yield "kiosk-door", kiosk
        kiosk.door(False)
        kiosk.deal()
        kiosk.tick(50)
        yield "kiosk-countdown", kiosk
        kiosk.play()
        yield "kiosk-result", kiosk
        kiosk.kiosk.printer.has_paper = False
        kiosk.tap("Cash out")
        yield "kiosk-cash-out", kiosk
        kiosk.tap("Cash out")
        kiosk.let_it_print()
        kiosk.wait(8)
        yield "kiosk-voucher", kiosk
        kiosk.tap("Done", "Yes")
        kiosk.scan(new_number(1))
        yield "kiosk-refused", kiosk
        kiosk.wait(8)
        kiosk.tap("Use a voucher")
        kiosk.type("8" * 20)
        yield "kiosk-voucher-pad", kiosk
        kiosk.send(DeviceFault("The coin acceptor", "The coin acceptor is jammed. Clear it."))
        yield "kiosk-stopped", kiosk
        kiosk.key(True)
        yield "kiosk-service", kiosk
        for page in ("Meters", "Game recall", "Event log", "Device tests", "Options", "Vouchers"):
            kiosk.tap(page)
            yield f"kiosk-{page.lower().replace(' ', '-')}", kiosk
            kiosk.tap("Back")


WALKS = (kiosk_day,)
