"""Puts a table together. A laptop and a real table differ only in what is plugged in."""

import logging
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from controller.errors import UserError
from controller.home.flow import HomeFlow
from controller.kiosk.flow import KioskFlow
from controller.kiosk.machine import Fitted
from controller.log import logging_in
from controller.loop.garbage import defer_collection
from controller.loop.loop import Loop
from controller.loop.room import Bench, Flow, Room, furnish
from controller.loop.timers import Job, nothing
from controller.play.croupier import Croupier
from controller.present.hand import Fittings
from controller.settings import Settings
from controller.sources.reader import ReadCards
from controller.sources.screen import ScreenDeck
from controller.sources.shuffler import ShuffledCards
from controller.sources.source import CardSource
from controller.sources.unread import UnreadCards
from controller.store.folder import Owner, playing_in
from controller.store.writer import Writer
from display.events import Closed
from display.window import Window
from hardware.cards.decks import Decks
from hardware.cards.shuffler import Shuffler
from hardware.lines.debounce import SAMPLE_SECONDS
from hardware.poller import Poller
from hardware.seats import SeatButtons

_log = logging.getLogger(__name__)


class Device(NamedTuple):
    """Something to poll: on a thread of its own in real time, and in step on a rig's clock."""

    name: str
    poll: Callable[[float], Iterable[object]]
    interval: float


class CardParts(NamedTuple):
    source: str
    decks: Decks
    devices: Sequence[Device] = ()
    shuffler: Shuffler | None = None


class KioskParts(NamedTuple):
    fitted: Fitted
    devices: Sequence[Device]


class Parts(NamedTuple):
    """What is plugged in. Whoever opened these closes them."""

    window: Window
    buttons: SeatButtons
    cards: CardParts
    bench: Bench | None = None  # Only a simulator has one.
    kiosk: KioskParts | None = None
    switch_off: Job | None = None  # Only an installed table can.


class Assembly(NamedTuple):
    loop: Loop
    croupier: Croupier
    devices: list[Device]


@contextmanager
def opened_room(folder: Path, owner: Owner, now: float) -> Iterator[tuple[Room, Writer]]:
    """The store, locked, with the log beside it."""
    with playing_in(folder, owner) as (books, writer), logging_in(folder):
        try:
            yield furnish(books, now), writer
        except UserError:
            raise
        except Exception:
            _log.exception("The table has stopped")
            raise


@contextmanager
def assembled(
    room: Room, writer: Writer, settings: Settings, parts: Parts, seed: int | None = None
) -> Iterator[Assembly]:
    window, buttons, cards, bench, kiosk, switch_off = parts
    croupier = Croupier(room, _card_sources(room, settings, cards, seed), seed)
    fittings = Fittings(buttons.seats, simulated=bench is not None)
    devices = [Device("The seat buttons", buttons.poll, SAMPLE_SECONDS), *cards.devices]
    flow: Flow
    with ExitStack() as stack:
        if kiosk:
            fleet = None
            if settings.fleet.key_file:
                from controller.fleet.link import joined

                fleet = stack.enter_context(joined(settings, writer.folder, fittings.simulated))
            flow = KioskFlow(room, settings, croupier, fittings, kiosk.fitted, fleet)
            devices += kiosk.devices
        else:
            flow = HomeFlow(room, settings, croupier, fittings, switch_off)
        loop = stack.enter_context(closing(Loop(room, flow, writer, window, buttons.light, bench)))
        yield Assembly(loop, croupier, devices)


def _card_sources(
    room: Room, settings: Settings, cards: CardParts, seed: int | None
) -> list[CardSource]:
    """The screen deals whatever the chosen source cannot, and people can finish any hand."""
    sources: list[CardSource] = [ScreenDeck(seed), UnreadCards()]
    if cards.shuffler:
        pause = settings.cards.pause_seconds
        return [ShuffledCards(room, cards.decks, cards.shuffler.order, pause), *sources]
    if cards.source == ReadCards.name:
        return [ReadCards(room, cards.decks), *sources]
    return [UnreadCards(), *sources] if cards.source == UnreadCards.name else sources


def run_in_real_time(
    loop: Loop, devices: Sequence[Device], alive: Job = nothing, ending: Job | None = None
) -> None:
    """Until the window is closed or the process is asked to end. An `ending` takes that request
    over, and closes the loop when it is ready.
    """
    queue = loop.room.queue
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: queue.put(ending or Closed()))
    with polling(devices, queue) as pollers:

        def keep_watch() -> None:
            alive()
            for poller in pollers:
                poller.check(loop.room.timers.now)

        loop.run(keep_watch)


@contextmanager
def polling(
    devices: Sequence[Device], queue: "SimpleQueue[object]"
) -> Iterator[list[Poller[object]]]:
    """While devices are heard, the interpreter is set to keep their pauses short."""
    sys.setswitchinterval(0.001)  # A thinking computer player must not hold up a press for long.
    defer_collection()
    with ExitStack() as stack:
        pollers = [Poller(name, poll, queue.put, interval) for name, poll, interval in devices]
        for poller in pollers:
            stack.callback(poller.stop)
        yield pollers
