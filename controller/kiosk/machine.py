"""A kiosk without its screens: start-up, what stops play, cashing out and shutting down."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from controller.kiosk import entries
from controller.kiosk.journal import Journal, currency_of
from controller.kiosk.terms import check_attendant, check_currency, check_terms, remembered_returns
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
from hardware.faults import DeviceFault
from hardware.kiosk.cabinet import Cabinet, CabinetWiring
from hardware.kiosk.devices import SCANNER
from hardware.kiosk.printer import PRINTER, Printed, Printer

_SPARED = (PRINTER, SCANNER)
"""Play goes on without these, because vouchers can be shown and typed on the screen."""
_CALL = "Please call the attendant."
_KEPT = "Your credit and your hand are kept."

SHUTDOWN_SECONDS = 3.0  # Long enough to count a coin that was already past the gate.


class Stop(NamedTuple):
    title: str
    detail: str


class Stops:
    """What stops play and money. All of it is stored but faults, which devices report anew."""

    def __init__(self, journal: Journal, till: Till, croupier: Croupier) -> None:
        self._journal, self._till, self._croupier = journal, till, croupier
        self.faults: dict[str, str] = {}
        self.shutting_down = False

    @property
    def door_open(self) -> bool:
        return bool(self._journal.latest(entries.DoorOpened, entries.DoorShut))

    @property
    def unbalanced(self) -> bool:
        return bool(self._journal.latest(entries.Unbalanced, entries.Balanced))

    @property
    def restored(self) -> bool:
        return bool(self._journal.latest(entries.Restored, entries.RestoreChecked))

    @property
    def shut_out(self) -> str:
        """Why the fleet refuses this kiosk's records, or "" if it takes them."""
        entry = self._journal.latest(entries.ShutOut, entries.LetIn)
        return entry.reason if entry else ""

    @property
    def on_money(self) -> Stop | None:
        """What stops money coming in. Being shut out does so at once, even in mid-hand."""
        return self.current or self._outside_the_fleet()

    @property
    def current(self) -> Stop | None:
        if self.shutting_down:
            return Stop("Shutting down", "Switch off once the screen is dark.")
        if self.door_open:
            return Stop("The door is open", f"Play goes on once it is shut. {_KEPT}")
        if self.unbalanced:
            return Stop("Out of order", f"The meters do not balance. {_CALL}")
        if self.restored:
            return Stop("Restored from a backup", f"The credit must be checked. {_CALL}")
        if due := self._till.hand_pay_due:
            return Stop(
                f"Hand pay: {self._till.currency.write(due)}", f"This is paid in person. {_CALL}"
            )
        for device, message in self.faults.items():
            if device not in _SPARED:
                return Stop("Out of order", f"{message} {_KEPT}")
        # Bets on the table could not be paid out, so an open hand is played to its end.
        return None if self._croupier.playing else self._outside_the_fleet()

    def _outside_the_fleet(self) -> Stop | None:
        if not (reason := self.shut_out):
            return None
        credit = self._till.paid_credit
        owed = self._till.currency.write(credit)
        advice = f"The attendant will pay you your {owed}." if credit else _CALL
        return Stop("Out of service", f"{reason}. {advice}")

    def move_door(self, is_open: bool) -> None:
        if is_open != self.door_open:
            self._journal.record(entries.DoorOpened() if is_open else entries.DoorShut())

    def report(self, fault: DeviceFault) -> None:
        if self.faults.pop(fault.device, "") != fault.message:
            self._journal.note(fault.message or f"{fault.device} is working again")
        if fault.message:
            self.faults[fault.device] = fault.message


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
        self.chips = settings.crazy4.chips_cents(settings.money)
        self.pages, self.pin = Pages(), PinLock(runtime)
        self.journal, self.calendar = Journal(books), Calendar(peripherals.clock_problem)
        check_currency(books.db, settings.money)
        rules = settings.crazy4.rules(settings.money)
        wanted = check_terms(settings, remembered_returns(books, rules))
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
        if not currency_of(books.db).same_as(settings.money):
            self.till.adopt_terms()  # At once, or a coin could still be counted in the old one.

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
            self.runtime.queue.put(lambda: printer.print(ticket(voucher, self.till.currency, copy)))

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
