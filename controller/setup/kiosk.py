"""A real kiosk's own devices, and what `feltwork doctor` asks of them."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import msgspec

from controller.assembly import Device, KioskParts
from controller.kiosk.machine import Peripherals
from controller.kiosk.terms import check_attendant, check_terms
from controller.screens.pin import StoredPin
from controller.screens.words import local_time
from controller.settings import Settings
from controller.store.database import FILE_NAME, reading
from controller.store.queries import stored_state
from controller.system.errors import UserError
from engine.odds.returns import returns
from engine.words import listed
from hardware.cards.devices import POLL_SECONDS, try_out
from hardware.faults import DeviceFault
from hardware.kiosk.cabinet import CABINET, JAM_SECONDS, DoorMoved, KeyTurned
from hardware.kiosk.devices import SCANNER, connect_printer, connect_scanner, open_cabinet
from hardware.kiosk.printer import PRINTER
from hardware.lines.debounce import SAMPLE_SECONDS
from hardware.pi.clock import clock_problem


@contextmanager
def connected_kiosk(settings: Settings) -> Iterator[KioskParts | None]:
    if settings.mode != "kiosk":
        yield None
        return
    wiring, devices = settings.kiosk.cabinet, []
    with ExitStack() as stack:
        printer = connect_printer(wiring) if wiring.printer_port else None
        if printer:
            stack.callback(printer.link.close)
            devices.append(Device(PRINTER, printer.poll, POLL_SECONDS))
        if wiring.scanner_port:
            scanner = connect_scanner(wiring)
            stack.callback(scanner.link.close)
            devices.append(Device(SCANNER, scanner.poll_vouchers, POLL_SECONDS))
        if cabinet := open_cabinet(wiring, settings.buttons):
            stack.callback(cabinet.close)
            devices.append(Device(CABINET, cabinet.poll, SAMPLE_SECONDS))
        yield KioskParts(Peripherals(wiring, cabinet, printer, clock_problem), devices)


def kiosk_checks(settings: Settings, folder: Path) -> dict[str, Callable[[], str]]:
    wiring = settings.kiosk.cabinet
    found: dict[str, Callable[[], str]] = {
        "Pay tables": partial(_pay_tables, settings),
        "Attendant": partial(_attendant, settings, folder),
        "Clock": partial(_clock, settings.kiosk.free_play),
        "Cabinet": partial(_cabinet, settings),
    }
    if wiring.scanner_port:
        found["Scanner"] = lambda: _unless(try_out(connect_scanner(wiring)), "its port opens")
    if wiring.printer_port:
        found["Printer"] = lambda: _unless(try_out(connect_printer(wiring)), "it is ready")
    return found


def _unless(problem: str, finding: str) -> str:
    if problem:
        raise UserError(problem)
    return finding


def _pay_tables(settings: Settings) -> str:
    found = returns(settings.crazy4.rules())
    check_terms(settings, found)
    return f"best play returns {found.player_return:.4%} of the main bets"


def _attendant(settings: Settings, folder: Path) -> str:
    has_pin = False
    if (folder / FILE_NAME).exists():
        with reading(folder) as db:
            stored = stored_state(db, "pin") or "{}"
            has_pin = bool(msgspec.json.decode(stored, type=StoredPin).digest)
    has_key = bool(settings.kiosk.cabinet.key)
    check_attendant(settings, has_pin or has_key)
    ways_in = {"a PIN": has_pin, "a key switch": has_key}
    return listed([way for way, is_there in ways_in.items() if is_there]) or "no PIN and no key"


def _clock(free_play: bool) -> str:
    problem = clock_problem()
    if problem and free_play:
        return "it is not to be trusted, but free play has no vouchers to expire"
    return _unless(problem, f"the battery clock agrees that it is {local_time(int(time.time()))}")


def _cabinet(settings: Settings) -> str:
    cabinet = open_cabinet(settings.kiosk.cabinet, settings.buttons)
    if cabinet is None:
        return "no acceptor, key or door is wired"
    findings = ["the coin line is idle"] if settings.kiosk.cabinet.coin else []
    with closing(cabinet):
        for event in cabinet.poll(0) + cabinet.poll(JAM_SECONDS):
            match event:
                case DeviceFault(_, message):
                    raise UserError(message)
                case DoorMoved(is_open):
                    findings.append(f"the door is {'open' if is_open else 'shut'}")
                case KeyTurned(on):
                    findings.append(f"the key is {'on' if on else 'off'}")
    return ", ".join(findings)
