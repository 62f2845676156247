"""What keeps a stalled or flooding client from harming any other."""

import socket
import time
from collections import Counter
from contextlib import suppress

MOST_CONNECTIONS = 96
MOST_FROM_ONE_ADDRESS = 48
_MOST_CLIENTS = 1024

Peer = tuple[str, int]


class Rate:
    """Each client may do something so many times a second, after a first burst."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._interval, self._credit = 1 / per_second, burst / per_second
        self._paid_up_at: dict[str, float] = {}

    def delay(self, client: str, longest: float = 0) -> float | None:
        """How long this one must wait for its turn, or None if that is over `longest`."""
        now = time.monotonic()
        paid_up_at = max(now, self._paid_up_at.get(client, now)) + self._interval
        wait = max(0.0, paid_up_at - self._credit - now)
        if wait > longest:
            return None
        self._paid_up_at.pop(client, None)
        self._paid_up_at[client] = paid_up_at
        if len(self._paid_up_at) > _MOST_CLIENTS:
            del self._paid_up_at[next(iter(self._paid_up_at))]
        return wait

    def forgive(self, client: str) -> None:
        self._paid_up_at.pop(client, None)


class Connections:
    """When there are too many, the oldest of the greediest address goes.

    Refusing the newest would let one client lock the rest out by holding connections open.
    """

    def __init__(self) -> None:
        self._open: dict[Peer, socket.socket] = {}
        self.in_use: set[Peer] = set()  # By someone who has shown a key. These go last.

    def admit(self, connection: socket.socket, peer: Peer) -> None:
        self._open = {each: held for each, held in self._open.items() if held.fileno() >= 0}
        counts = Counter([host for host, _ in self._open])
        if counts[peer[0]] >= MOST_FROM_ONE_ADDRESS or len(self._open) >= MOST_CONNECTIONS:
            self.drop(min(self._open, key=lambda each: (each in self.in_use, -counts[each[0]])))
        self._open[peer] = connection

    def drop(self, peer: Peer) -> None:
        """Whatever is reading it sees the end, and closes it."""
        with suppress(KeyError, OSError):
            self._open.pop(peer).shutdown(socket.SHUT_RDWR)

    def drop_all(self) -> None:
        for peer in list(self._open):
            self.drop(peer)
