"""The lines that host and shuffler exchange: a mark, words, a star and their CRC-32."""

from binascii import crc32

VERSION = 1
NOTHING = "-"
LONGEST_LINE = 160

# Each direction has its own mark, so that an echo is never taken for an answer.
COMMAND = b">"
REPLY = b"<"


def encode(mark: bytes, *words: object) -> bytes:
    body = mark + " ".join([str(word) for word in words]).encode()
    return body + _seal(body) + b"\n"


def _seal(body: bytes) -> bytes:
    return f"*{crc32(body):08X}".encode()


class Decoder:
    """Finds the intact lines in a stream, however it is cut up and whatever lies between them."""

    def __init__(self, mark: bytes) -> None:
        self._mark = mark
        self._unfinished = b""

    def feed(self, data: bytes) -> list[list[str]]:
        if not data:
            return []
        lines = (self._unfinished + data).split(b"\n")
        self._unfinished = lines.pop()[-LONGEST_LINE:]
        found = []
        for line in lines:
            line = line[-LONGEST_LINE:].rstrip(b"\r")
            body = line[line.rfind(self._mark) : -9]
            if body and line[-9:] == _seal(body) and all(32 <= byte < 127 for byte in body):
                found.append(body[1:].decode().split(" "))
        return found
