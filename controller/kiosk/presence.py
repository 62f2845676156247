"""Whether anyone is there, and what the kiosk does when nobody is."""

from controller.kiosk.attract import STEP_SECONDS
from controller.kiosk.entries import LeftUnattended
from controller.kiosk.machine import Machine

COUNTDOWN_SECONDS = 15
ATTRACT_SECONDS = 120


class Presence:
    def __init__(self, machine: Machine) -> None:
        self._machine, self._timers = machine, machine.runtime.timers
        self._moment = self._current_moment()
        self._active_at = self._seen_at = self._timers.now
        self._attracting_since = self._timers.now if self._vacant else None

    @property
    def idle_seconds(self) -> float:
        return self._timers.now - self._active_at

    @property
    def attract_step(self) -> int | None:
        since = self._attracting_since
        return None if since is None else int((self._timers.now - since) / STEP_SECONDS)

    @property
    def countdown(self) -> float | None:
        """The seconds left before the hand is played for its absent player."""
        over = self.idle_seconds - self._machine.settings.unattended_seconds
        asked = self._machine.croupier.asked
        return max(0.0, COUNTDOWN_SECONDS - over) if asked and over >= 0 else None

    @property
    def handover_seconds(self) -> float:
        """Seconds until the voucher leaves the screen. Only a person's activity extends them."""
        return self._seen_at + self._machine.settings.unattended_seconds - self._timers.now

    @property
    def deserted(self) -> bool:
        """Whether the player seems to have left. With credit showing, the kiosk waits longer."""
        machine = self._machine
        patience = ATTRACT_SECONDS if machine.till.credit else machine.settings.unattended_seconds
        gone = self.attract_step is not None or self.idle_seconds >= patience
        return gone and not machine.croupier.playing

    def note_activity(self) -> None:
        self._seen_at = self._timers.now
        self._restart_idle_time()

    def _restart_idle_time(self) -> None:
        self._active_at, self._attracting_since = self._timers.now, None

    def advance(self, attended: bool) -> None:
        machine, moment = self._machine, self._current_moment()
        if moment != self._moment or (machine.stops.current and not machine.pages.stack):
            self._moment = moment
            self._restart_idle_time()
        if attended:
            return
        if machine.pages.stack and self.idle_seconds >= machine.settings.unattended_seconds:
            machine.pages.close()
        if machine.untaken and self.handover_seconds <= 0:
            machine.put_voucher_away()
            machine.runtime.notices.announce("The attendant has your voucher")
        if self.countdown == 0 and not machine.stops.current and machine.croupier.stand_in():
            machine.journal.record(LeftUnattended(machine.runtime.books.last_hand))
        if not self._vacant:
            self._attracting_since = None
        elif self._attracting_since is None and self.idle_seconds >= ATTRACT_SECONDS:
            self._attracting_since = self._timers.now
        if self.deserted:
            machine.till.end_visit()

    @property
    def _vacant(self) -> bool:
        """Whether the attract loop may run. It never does while there is paid credit."""
        machine, till = self._machine, self._machine.till
        paid_credit = till.credit and not till.terms.free_play
        return not (machine.croupier.playing or machine.untaken or paid_credit)

    def _current_moment(self) -> str:
        live = self._machine.croupier.live
        return live.moment if live else ""
