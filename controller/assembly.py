"""Puts a table together. A laptop and a real table differ only in what is plugged in."""

import logging
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import NamedTuple

from controller.errors import UserError
from controller.loop.loop import Loop
from controller.loop.room import Room, furnish
from controller.loop.timers import Job, nothing
from controller.sources.screen import ScreenDeck
from controller.sources.source import CardSource
from controller.sources.unread import UnreadCards
from controller.store.folder import Owner, playing_in
from controller.store.writer import Writer
from display.events import Closed
from hardware.poller import Poller

_log = logging.getLogger(__name__)


class Device(NamedTuple):
    """Something to poll: on a thread of its own in real time, and in step on a rig's clock."""

    name: str
    poll: Callable[[float], Iterable[object]]
    interval: float


@contextmanager
def opened_room(folder: Path, owner: Owner, now: float) -> Iterator[tuple[Room, Writer]]:
    """The store, locked, with the log beside it."""
    with playing_in(folder, owner) as (books, writer):
        handler = RotatingFileHandler(
            folder / "feltwork.log", maxBytes=1_000_000, backupCount=2, encoding="utf-8", delay=True
        )
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        logging.root.addHandler(handler)
        try:
            yield furnish(books, now), writer
        except UserError:
            raise
        except Exception:
            _log.exception("The table has stopped")
            raise
        finally:
            logging.root.removeHandler(handler)
            handler.close()


def card_sources(chosen: CardSource | None, seed: int | None) -> list[CardSource]:
    """The screen deals whatever the chosen source cannot, and people can finish any hand."""
    return [*filter(None, [chosen]), ScreenDeck(seed), UnreadCards()]


def run_in_real_time(loop: Loop, devices: Sequence[Device], alive: Job = nothing) -> None:
    """Until the window is closed or the process is asked to end."""
    queue = loop.room.queue
    sys.setswitchinterval(0.001)  # A thinking computer player must not hold up a press for long.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: queue.put(Closed()))
    with ExitStack() as stack:
        for name, poll, interval in devices:
            stack.callback(Poller(name, poll, queue.put, interval).stop)
        loop.run(alive)
