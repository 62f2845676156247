"""A kiosk without its screens: start-up, cashing out, printing and shutting down."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from controller.kiosk import entries
from controller.kiosk.journal import Journal
from controller.kiosk.stops import Stops
from controller.kiosk.terms import check_attendant, check_terms, remembered_returns
from controller.kiosk.till import Till
from controller.kiosk.vouchers import Calendar, ticket
from controller.loop.runtime import Runtime
from controller.screens.pages import Pages
from controller.screens.pin import PinLock
from controller.settings import Settings
from controller.store.database import BACKUP_MARK
from controller.table.croupier import Croupier
from display.events import Closed
from engine.actions import Void
from hardware.kiosk.cabinet import Cabinet, CabinetWiring
from hardware.kiosk.printer import Printed, Printer

SHUTDOWN_SECONDS = 3.0  # Long enough to count a coin that was already past the gate.


class Peripherals(NamedTuple):
    """The devices that a kiosk sends commands to. The others only put events on the queue."""

    wiring: CabinetWiring
    cabinet: Cabinet | None
    printer: Printer | None
    clock_problem: Callable[[], str]


class Machine:
    def __init__(
        self, runtime: Runtime, settings: Settings, croupier: Croupier, peripherals: Peripherals
    ) -> None:
        self.runtime, self.croupier, self.peripherals = runtime, croupier, peripherals
        self.settings, books = settings.kiosk, runtime.books
        self.chips = settings.crazy4.chips_cents()
        self.pages, self.pin = Pages(), PinLock(runtime)
        self.journal, self.calendar = Journal(books), Calendar(peripherals.clock_problem)
        wanted = check_terms(settings, remembered_returns(books, settings.crazy4.rules()))
        check_attendant(settings, self.pin.is_set or bool(peripherals.wiring.key))
        self.till = Till(self.journal, self.settings, wanted, self.calendar)
        self.stops = Stops(self.journal, self.till, croupier)
        self.printing: int | None = None  # The serial of the voucher that a player waits for.
        self.powering_off = False
        self.journal.record(entries.SwitchedOn(secrets.token_hex(8)))
        if books.recall(BACKUP_MARK, bool, False):
            books.keep(BACKUP_MARK, False)
            self.journal.record(entries.Restored())
            self.till.skip_serials()
            self.put_voucher_away()
            if croupier.live and croupier.playing:  # Its dealer's cards may have been seen since.
                croupier.live.act(Void())
        if self.untaken and not self._is_fresh(self.untaken):
            self.put_voucher_away()
        if not peripherals.wiring.door:
            self.stops.move_door(is_open=False)
        self.till.check_balance()

    @property
    def untaken(self) -> entries.VoucherIssued | None:
        """The voucher that its player does not have yet."""
        return self.journal.latest(entries.VoucherIssued, entries.VoucherTaken, entries.VoucherLeft)

    def put_voucher_away(self, replaces: str = "") -> None:
        if voucher := self.untaken:
            self.journal.record(entries.VoucherLeft(voucher.serial, replaces))

    def _is_fresh(self, voucher: entries.VoucherIssued) -> bool:
        """Whether a restart has been so quick that the voucher's owner is still there."""
        age = self.calendar.now() - voucher.issued
        return self.calendar.trusted() and 0 <= age < self.settings.unattended_seconds

    def cash_out(self) -> None:
        if self.stops.current or self.croupier.playing or self.untaken:
            return
        voucher = self.till.cash_out()
        if voucher and self.peripherals.printer:
            self.printing = voucher.serial
            self.print_once_stored(voucher)

    def print_once_stored(self, voucher: entries.VoucherIssued, copy: bool = False) -> None:
        """Queued jobs run only after the commit, so no ticket is printed for an unsaved voucher."""
        if printer := self.peripherals.printer:
            self.runtime.queue.put(lambda: printer.print(ticket(voucher, copy)))

    def finish_printing(self, printed: Printed) -> None:
        serial, notices = printed.serial, self.runtime.notices
        if serial == self.printing:
            self.printing = None
        if printed.problem:
            what = f"Voucher {serial:,}" if serial else "A test"
            self.journal.note(f"{what} did not print")
            notices.refuse("The ticket did not print", str(printed.problem))
        elif self.untaken and self.untaken.serial == serial:
            self.journal.record(entries.VoucherTaken(serial))
            notices.announce("Take your voucher")

    def shut_down(self) -> None:
        self.journal.note("Shut down by the attendant")
        self.powering_off = True
        self.wind_down()

    def wind_down(self) -> None:
        """Shut the acceptor's gate, count what is already past it, and then end."""
        self.stops.shutting_down = True
        self.pages.close()
        runtime = self.runtime
        runtime.timers.set("shut down", SHUTDOWN_SECONDS, lambda: runtime.queue.put(Closed()))
