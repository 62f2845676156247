"""Nine phones on loopback, over TLS. As a program, it joins the links given and only listens."""

import json
import re
import selectors
import ssl
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from http.client import HTTPSConnection
from pathlib import Path
from random import Random
from subprocess import DEVNULL, PIPE, Popen
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from benchmarks.table.processes import FELTWORK, SIMULATOR, megabytes
from benchmarks.table.timing import Lapse, Stopwatch
from controller.web.tls import OWN_FILE, own_tls

_PAUSE_SECONDS = 0.05  # Between taps, for the table's own drawing. People are far slower.
_EVENT = re.compile(rb"event: (\w+)\ndata: ([^\n]*)\n\n")


class Evening(NamedTuple):
    lapses: list[Lapse]
    first_load: int  # In bytes.
    megabytes: float


class _Phone:
    def __init__(self, link: str, certificate: Path) -> None:
        url, self._context = urlsplit(link), ssl.create_default_context(cafile=certificate)
        self._context.check_hostname = False
        self._host, self._headers = url.netloc, {"Origin": f"https://{url.netloc}"}
        self._line, self.scenes, self._events = self._connect(), 0, {}
        key = json.loads(self.fetch("/join", {"code": url.fragment}))["key"]
        self._headers["Authorization"] = f"Bearer {key}"
        self._serial = 0

    def _connect(self) -> HTTPSConnection:
        return HTTPSConnection(self._host, context=self._context)

    def fetch(self, path: str, body: object = None, packed: bool = False) -> bytes:
        headers = self._headers | {"Accept-Encoding": "gzip" if packed else "identity"}
        self._line.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        return self._line.getresponse().read()

    def listen(self, selector: selectors.BaseSelector) -> None:
        self._stream = self._connect()
        self._stream.connect()
        self._stream.sock.setblocking(False)
        selector.register(self._stream.sock, selectors.EVENT_READ, self)
        self._ask_for_scenes()

    def _ask_for_scenes(self) -> None:
        """When the table ends a stream, Chromium too asks again on the same connection."""
        headers = {"Host": self._host, **self._headers}
        lines = ["GET /scenes HTTP/1.1", *[f"{name}: {value}" for name, value in headers.items()]]
        self._stream.sock.sendall("\r\n".join([*lines, "", ""]).encode())
        self._unread = b""

    def read(self) -> None:
        """Scenes are only counted here, and parsed when the clock has stopped."""
        with suppress(ssl.SSLWantReadError):
            while data := self._stream.sock.recv(65536):
                self._unread += data
            raise SystemExit("The table has closed")
        ended = self._unread.endswith(b"\r\n0\r\n\r\n")
        for event in _EVENT.finditer(self._unread):
            self.scenes += event[1] == b"scene" and event[2] != self._events.get(b"scene")
            self._events[event[1]], self._unread = event[2], event.string[event.end() :]
        if ended:
            self._ask_for_scenes()

    def next_tap(self, chance: Random) -> dict[str, Any] | None:
        """One that changes the table for everyone."""
        buttons = json.loads(self._events[b"scene"])["table"]["prompt"].get("buttons", [])
        wanted = ["call", "keep", "stand pat", "next hand", "buy in"]
        wanted += ["raise", "least", "push", "fold"] * (chance.random() < 0.3)
        targets = [each["target"] for each in buttons if "target" in each]
        if not (targets := [each for each in targets if each["name"] in wanted]):
            return None
        self._serial += 1
        run = json.loads(self._events[b"hello"])["run"]
        return {"run": run, "serial": self._serial, "target": chance.choice(targets)}


class _Room:
    def __init__(self, links: Sequence[str], certificate: Path) -> None:
        self.phones = [_Phone(link, certificate) for link in links]
        self._selector = selectors.DefaultSelector()
        for phone in self.phones:
            phone.listen(self._selector)
        self.read_until(lambda: all(phone.scenes for phone in self.phones))

    def read_until(self, done: Callable[[], bool]) -> None:
        while not done():
            for ready, _ in self._selector.select(0.01):
                ready.data.read()

    def pause(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self.read_until(lambda: time.monotonic() > end)

    def time_a_tap(self, chance: Random, table: int) -> Lapse | None:
        """The CPU time is that of the table's process, which has this id."""
        clock = ~table << 3 | 2  # As clock_getcpuclockid gives it, on Linux.
        for phone in self.phones:
            if tap := phone.next_tap(chance):
                before, watch = {each: each.scenes for each in self.phones}, Stopwatch()
                cpu = time.clock_gettime(clock)
                phone.fetch("/tap", tap)
                self.read_until(lambda: all(e.scenes > before[e] for e in before))  # noqa: B023
                return Lapse(watch.read().wall, time.clock_gettime(clock) - cpu)
        return None


def certificate_in(folder: Path) -> Path:
    own_tls(folder)
    return folder / OWN_FILE


def play(scratch: Path, game: str, samples: int) -> Evening:
    certificate, settings = certificate_in(scratch), scratch / "phones.toml"
    settings.write_text(f'[phones]\ncertificate = "{OWN_FILE}"\n')
    people = [f"Guest{number}" for number in range(9)]
    words = [*SIMULATOR, "--game", game, "--people", ",".join(people), "--phones", "127.0.0.1:0"]
    words += ["--config", str(settings), "--data", str(scratch / f"phones {game}")]
    with Popen([*FELTWORK, *words], stdout=PIPE, stderr=DEVNULL, text=True) as table:
        try:
            room = _Room([table.stdout.readline().split()[-1] for _ in people], certificate)
            room.pause(4)  # The table announces each phone.
            lapses, chance = [], Random(1)
            while len(lapses) < samples:
                room.pause(_PAUSE_SECONDS * (1 + chance.random()))
                lapses += filter(None, [room.time_a_tap(chance, table.pid)])
            return Evening(lapses, _first_load(room.phones[0]), megabytes(table.pid, "VmHWM"))
        finally:
            table.terminate()


def _first_load(phone: _Phone) -> int:
    """The page and every file that it leads to, as they are sent."""
    paths, linked = ["/"], re.compile(rb'"(?:\./)?([\w-]+\.(?:css|js|svg|woff2))"')
    for path in paths:
        found = {f"/{name.decode()}" for name in linked.findall(phone.fetch(path))}
        paths += found - set(paths)
    return sum([len(phone.fetch(path, packed=True)) for path in paths])


if __name__ == "__main__":
    _Room(sys.argv[2:], Path(sys.argv[1])).read_until(lambda: False)
