"""The conditions that stop play and money. All are stored but faults, which devices report anew."""

from typing import NamedTuple

from controller.kiosk import entries
from controller.kiosk.journal import Journal
from controller.kiosk.till import Till
from controller.table.croupier import Croupier
from engine.words import dollars
from hardware.faults import DeviceFault
from hardware.kiosk.devices import SCANNER
from hardware.kiosk.printer import PRINTER

_SPARED = (PRINTER, SCANNER)
"""Play goes on without these, because vouchers can be shown and typed on the screen."""
_CALL = "Please call the attendant."
_KEPT = "Your credit and your hand are kept."


class Stop(NamedTuple):
    title: str
    detail: str


class Stops:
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
            return Stop(f"Hand pay: {dollars(due)}", f"This is paid in person. {_CALL}")
        for device, message in self.faults.items():
            if device not in _SPARED:
                return Stop("Out of order", f"{message} {_KEPT}")
        # Bets on the table could not be paid out, so an open hand is played to its end.
        return None if self._croupier.playing else self._outside_the_fleet()

    def _outside_the_fleet(self) -> Stop | None:
        if not (reason := self.shut_out):
            return None
        credit = self._till.paid_credit
        advice = f"The attendant will pay you your {dollars(credit)}." if credit else _CALL
        return Stop("Out of service", f"{reason}. {advice}")

    def move_door(self, is_open: bool) -> None:
        if is_open != self.door_open:
            self._journal.record(entries.DoorOpened() if is_open else entries.DoorShut())

    def report(self, fault: DeviceFault) -> None:
        if self.faults.pop(fault.device, "") != fault.message:
            self._journal.note(fault.message or f"{fault.device} is working again")
        if fault.message:
            self.faults[fault.device] = fault.message
