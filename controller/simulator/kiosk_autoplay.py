"""Burn-in for a kiosk: one player, who feeds it coins or takes fresh free credit when broke."""

from controller.kiosk.flow import BEAT_SECONDS, KioskFlow
from controller.kiosk.machine import Machine
from controller.simulator.autoplay import DEVICE_SECONDS, Autoplay
from controller.system.errors import UserError
from engine.games.crazy4 import least_credit
from hardware.simulated.kiosk import PULSE_SECONDS

_HANDS_A_BUY_IN = 4


class KioskAutoplay(Autoplay):
    @property
    def _machine(self) -> Machine:
        flow = self._rig.loop.flow
        assert isinstance(flow, KioskFlow)
        return flow.machine

    def set_table(self, game: str, players: int | None) -> None:
        self._refuse_if_stopped()

    def start_hand(self) -> None:
        rig, till = self._rig, self._machine.till
        needed = least_credit(till.terms.rules)
        for _ in self._steps():
            if till.terms.free_play or till.credit >= needed or rig.kiosk is None:
                break
            pulses = -(-_HANDS_A_BUY_IN * needed // till.terms.pulse_value_cents)
            taken = rig.kiosk.cabinet.insert(pulses, rig.now)
            rig.tick()
            rig.tick((2 * pulses + 1) * PULSE_SECONDS if taken else BEAT_SECONDS / 10)
        super().start_hand()

    def finish_hand(self) -> int:
        self._refuse_if_stopped()
        return super().finish_hand()

    def idle(self) -> None:
        """A kiosk always has a timer running, and skipping to it would starve a card device."""
        self._rig.tick(DEVICE_SECONDS)

    def _refuse_if_stopped(self) -> None:
        self._rig.tick()
        if stop := self._machine.stops.current:
            raise UserError(f"the kiosk waits for its attendant: {stop.title.lower()}")
