"""A PN532 on a UART, byte by byte. It also runs on MicroPython, under the real firmware."""

from binascii import unhexlify

from firmware.pn532 import FROM_CHIP, MISSES_UNTIL_GONE, TO_CHIP, Frames, frame

_ACKNOWLEDGE = b"\x00\x00\xff\x00\xff\x00"
_SYNTAX_ERROR = b"\x00\x00\xff\x01\xff\x7f\x81\x00"


class SimulatedPn532:
    def __init__(self) -> None:
        self.resting = ""  # The tag of a card that lies on the antenna.
        self.passing: list[str] = []  # What each of the next polls will find.
        self.misses_alternate_polls = False
        self._polls = 0
        self.reset()

    def reset(self) -> None:
        self._frames = Frames(TO_CHIP)
        self._awake = False
        self._configured = False
        self._gives_up = False
        self._searching = False

    def pass_card(self, tag: str) -> None:
        self.passing += [tag] * 3 + [""] * (MISSES_UNTIL_GONE + 1)

    def answer(self, received: bytes) -> bytes:
        self._awake = self._awake or b"\x55" in received
        sent = b""
        for command in self._frames.feed(received) if received and self._awake else ():
            sent += _ACKNOWLEDGE + self._obey(command)
        return sent + self._search() if self._searching else sent

    def _obey(self, command: bytes) -> bytes:
        self._searching = False
        if command[:2] == b"\x14\x01":
            self._configured = True
            return frame(FROM_CHIP, b"\x15")
        if command == b"\x02":
            return frame(FROM_CHIP, b"\x03\x32\x01\x06\x07")
        if command[:2] == b"\x32\x05" and len(command) == 5:
            self._gives_up = command[4] != 0xFF
            return frame(FROM_CHIP, b"\x33")
        self._searching = command == b"\x4a\x01\x00" and self._configured
        return b"" if self._searching else _SYNTAX_ERROR

    def _search(self) -> bytes:
        self._polls += 1
        tag = (self.passing.pop(0) if self.passing else "") or self.resting
        if not tag or (self.misses_alternate_polls and self._polls % 2):
            self._searching = not self._gives_up
            return b"" if self._searching else frame(FROM_CHIP, b"\x4b\x00")
        self._searching = False
        uid = unhexlify(tag)
        return frame(FROM_CHIP, b"\x4b\x01\x01\x00\x44\x00" + bytes([len(uid)]) + uid)
