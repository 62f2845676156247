"""The shuffler's trays, rollers and beams. It also runs on MicroPython, under the real firmware."""

from firmware.mechanism import COUNT_BEAM, CUT, EXIT_BEAM, FEED, LEFT, RIGHT
from hardware.simulated.pn532 import SimulatedPn532

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_TO_BEAM_MS = 10
_THROUGH_BEAM_MS = 20


class SimulatedMotors:
    """Cards are their tags. Nothing moves unless the firmware runs the motor that moves it."""

    def __init__(self, tags: list[str], random_bytes: "Callable[[int], bytes]") -> None:
        self.random_bytes = random_bytes
        self.reader: SimulatedPn532 | None = SimulatedPn532()
        self.middle = list(tags)
        self.sides: dict[str, list[str]] = {LEFT: [], RIGHT: []}
        self.in_beam = {COUNT_BEAM: "", EXIT_BEAM: ""}
        self.out: list[str] = []
        self.lid_is_open = False
        self.jammed = False  # The next card to reach a beam sticks there.
        self.slipping = False  # The feed roller turns without gripping.
        self.motor: str | None = None
        self._run_ms = 0
        self._from_reader = b""

    def advance(self, milliseconds: int) -> None:
        if self.motor is None:
            return
        self._run_ms += milliseconds
        if self.motor != CUT:
            self._roll(self.motor)
        elif self.middle:
            half = len(self.middle) // 2
            self.sides[LEFT] += self.middle[:half]
            self.sides[RIGHT] += self.middle[half:]
            self.middle = []

    def pull_from_exit(self) -> None:
        if self.in_beam[EXIT_BEAM]:
            self.out.append(self.in_beam[EXIT_BEAM])
            self._set_beam(EXIT_BEAM, "")

    def square_up(self) -> None:
        """What a person does under the lid: every card in there goes back in the middle."""
        self.middle += self.sides[LEFT] + self.sides[RIGHT]
        self.sides = {LEFT: [], RIGHT: []}
        if self.in_beam[COUNT_BEAM]:
            self.middle.append(self.in_beam[COUNT_BEAM])
            self._set_beam(COUNT_BEAM, "")
        self.jammed = self.slipping = False

    def _roll(self, motor: str) -> None:
        feeding = motor == FEED
        beam = EXIT_BEAM if feeding else COUNT_BEAM
        tray, landing = (self.middle, self.out) if feeding else (self.sides[motor], self.middle)
        if not self.in_beam[beam]:
            if tray and self._run_ms >= _TO_BEAM_MS and not (feeding and self.slipping):
                self._set_beam(beam, tray.pop(0))
        elif self._run_ms >= _THROUGH_BEAM_MS and not self.jammed:
            landing.append(self.in_beam[beam])
            self._set_beam(beam, "")

    def _set_beam(self, beam: str, tag: str) -> None:
        self.in_beam[beam], self._run_ms = tag, 0
        if beam == EXIT_BEAM and self.reader:
            self.reader.resting = tag

    # The firmware's side.

    def drive(self, motor: str | None) -> None:
        self.motor, self._run_ms = motor, 0

    def blocked(self, beam: str) -> bool:
        return bool(self.in_beam[beam])

    def lid_open(self) -> bool:
        return self.lid_is_open

    def read_reader(self) -> bytes:
        received, self._from_reader = self._from_reader, b""
        return received

    def write_reader(self, data: bytes) -> None:
        if self.reader:
            self._from_reader += self.reader.answer(data)
