"""The real drivers and the real firmware, joined by simulated cables to simulated parts."""

from random import Random

from engine.cards import DECK, Card
from firmware import shuffler as firmware
from hardware.cards.decks import Decks
from hardware.cards.events import CardEvent
from hardware.cards.readers import READER, Pn532Reader
from hardware.cards.shuffler import SHUFFLER, Shuffler
from hardware.links.link import Link
from hardware.simulated.cable import SimulatedCable
from hardware.simulated.motors import SimulatedMotors
from hardware.simulated.pn532 import SimulatedPn532

TICK_MS = 10
_MOST_CATCHING_UP_MS = 200

TAGS: dict[Card, str] = {card: f"04{(card + 1) * 0x9E3779B97F % 2**48:012X}" for card in DECK}
STRANGE_TAG = "04FFFFFFFFFFFF"


def simulated_decks() -> Decks:
    return Decks({"simulated": TAGS})


class SimulatedReader:
    def __init__(self, rng: Random) -> None:
        self.cable = SimulatedCable(rng)
        self.chip = SimulatedPn532()
        self.driver = Pn532Reader(Link(READER, self.cable.open))

    def poll(self, now: float) -> list[CardEvent]:
        self.cable.device_write(self.chip.answer(self.cable.device_read()))
        return self.driver.poll(now)

    def reset(self) -> None:
        self.chip.reset()


class SimulatedShuffler:
    def __init__(self, rng: Random, riffles: int = 1, speed: int = 1) -> None:
        self._speed = speed
        self.cable = SimulatedCable(rng)
        self.motors = SimulatedMotors(rng.sample(list(TAGS.values()), len(TAGS)), rng.randbytes)
        self.chip = self.motors.reader = SimulatedPn532()
        self.driver = Shuffler(Link(SHUFFLER, self.cable.open), riffles)
        self._board_ms = 0
        self._reached_ms: int | None = None
        self._lid_shuts_ms: int | None = None
        self.reset()

    def poll(self, now: float) -> list[CardEvent]:
        self.run_board(now)
        return self.driver.poll(now)

    def run_board(self, now: float) -> None:
        target = round(now * 1000 * self._speed)
        reached = target if self._reached_ms is None else self._reached_ms
        reached = max(reached, target - _MOST_CATCHING_UP_MS)
        while reached + TICK_MS <= target:
            reached += TICK_MS
            self._board_ms += TICK_MS
            if self._board_ms == self._lid_shuts_ms:
                self.motors.lid_is_open = False
            self.motors.advance(TICK_MS)
            self.cable.device_write(self.firmware.step(self._board_ms, self.cable.device_read()))
        self._reached_ms = reached

    def load(self, tags: list[str] | None) -> None:
        """Lift the lid for a moment, to square up what is in there or to put these in instead."""
        self.motors.lid_is_open, self._lid_shuts_ms = True, self._board_ms + 3 * TICK_MS
        self.motors.square_up()
        if tags is not None:
            self.motors.pull_from_exit()
            self.motors.middle, self.motors.out = list(tags), []

    def reset(self) -> None:
        self.motors.drive(None)
        self.chip.reset()
        self.firmware = firmware.ShufflerFirmware(self.motors)
