"""The shuffler's end of the protocol, which docs/protocol.md describes."""

from binascii import hexlify

from firmware.codec import COMMAND, NOTHING, REPLY, VERSION, Decoder, encode
from firmware.dealer import Dealer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.mechanism import Board

MOST_RIFFLES = 20


class ShufflerFirmware:
    def __init__(self, board: "Board") -> None:
        self.dealer = Dealer(board)
        self.update_wanted = False
        self._boot = hexlify(board.random_bytes(4)).decode()
        self._decoder = Decoder(COMMAND)
        self._sequence = 0
        self._last_reply = b""
        self._unsent = b""

    def step(self, now: int, received: bytes) -> bytes:
        """Do one tick's work, and give what to send to the host."""
        for words in self._decoder.feed(received):
            self._unsent = self._answer(words)
        self.dealer.step(now)
        # Writing to USB can stall for half a second, and a motor would run on meanwhile.
        if self.dealer.mechanism.running:
            return b""
        reply, self._unsent = self._unsent, b""
        return reply

    def _answer(self, words: list[str]) -> bytes:
        if words[2:] == ["UPDATE"]:
            self.update_wanted = True
        elif len(words) > 2 and words[1] == self._boot:
            if words[0] == str(self._sequence + 1):
                self._sequence += 1
                self._last_reply = encode(REPLY, words[0], self._boot, *self._obey(words[2:]))
            if words[0] == str(self._sequence) and self._last_reply:
                return self._last_reply
        return encode(REPLY, self._sequence, self._boot, "HELLO", VERSION)

    def _obey(self, command: list[str]) -> tuple[object, ...]:
        dealer, tag = self.dealer, NOTHING
        verb, deck = command[0], command[1] if len(command) > 1 else NOTHING
        numbers = [int(word) if word.isdigit() else -1 for word in command[2:]]
        if not all(0 <= number <= 52 for number in numbers):
            return ("REFUSED",)
        if verb == "SHUFFLE" and len(numbers) == 2 and 0 < numbers[1] <= MOST_RIFFLES:
            dealer.shuffle(deck, numbers[0], numbers[1])
        elif verb == "DEAL" and len(numbers) == 1 and deck != NOTHING:
            tag = dealer.deal(deck, numbers[0])
        elif verb == "RESUME" and len(numbers) == 1:
            dealer.resume(deck, numbers[0])
        elif command != ["STATUS"]:
            return ("REFUSED",)
        # The host repeats a command until this reply gets through, so the scan cannot be lost.
        scan = dealer.scans.pop(0) if dealer.scans else NOTHING
        reader = "reader" if dealer.reader.answering else NOTHING
        dealt = len(dealer.tags)
        return "STATE", dealer.state(), dealer.counted, dealer.deck, dealt, tag, reader, scan
