"""Which card devices a table has: the `[cards]` table of the settings."""

import time
from collections.abc import Sequence
from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct

from firmware import pn532
from firmware.shuffler import MOST_RIFFLES
from hardware.cards.readers import READER, LineScanner, Pn532Reader, Reader
from hardware.cards.shuffler import SHUFFLER, Shuffler
from hardware.faults import DeviceFault
from hardware.links.exchange import SILENT_SECONDS
from hardware.links.link import AUTO, Baud, Link, SerialPort, find_port

POLL_SECONDS = 0.01
SHUFFLER_BAUD = 115200  # USB ignores it, except that 1200 would start the Pico's boot loader.


class CardDevices(Struct, frozen=True, forbid_unknown_fields=True):
    source: Literal["screen", "reader", "shuffler", "unread"] = "screen"
    reader: Literal["pn532", "scanner"] = "pn532"
    reader_port: str = AUTO
    scanner_baud: Baud = 9600
    shuffler_port: str = AUTO
    shuffler_has_reader: bool = True
    riffles: Annotated[int, Meta(ge=1, le=MOST_RIFFLES)] = 7
    pause_seconds: Annotated[float, Meta(ge=0, le=30)] = 2.0

    @property
    def uses_reader(self) -> bool:
        """A shuffler with no reader of its own needs the table's beside it."""
        return self.source == "reader" or (self.uses_shuffler and not self.shuffler_has_reader)

    @property
    def uses_shuffler(self) -> bool:
        return self.source == "shuffler"


def connect_reader(devices: CardDevices) -> Reader:
    """The port opens at the first poll, so a missing device is a fault and not an error."""
    is_pn532 = devices.reader == "pn532"
    baud = pn532.BAUD if is_pn532 else devices.scanner_baud
    link = Link(READER, lambda: SerialPort(find_port(devices.reader_port, pico=False), baud))
    return Pn532Reader(link) if is_pn532 else LineScanner(link)


def connect_shuffler(devices: CardDevices) -> Shuffler:
    port = devices.shuffler_port
    link = Link(SHUFFLER, lambda: SerialPort(find_port(port, pico=True), SHUFFLER_BAUD))
    return Shuffler(link, devices.riffles, devices.shuffler_has_reader)


class Linked(Protocol):
    link: Link

    @property
    def ready(self) -> bool: ...

    def poll(self, now: float) -> Sequence[object]: ...


def probe(device: Linked, seconds: float = SILENT_SECONDS + 1) -> str:
    """Waits for a device to answer and closes it again. Returns what is wrong, or ""."""
    problem, give_up = f"{device.link.device} does not answer.", time.monotonic() + seconds
    try:
        while not device.ready and (now := time.monotonic()) < give_up:
            for event in device.poll(now):
                if isinstance(event, DeviceFault) and event.message:
                    problem = event.message
            time.sleep(POLL_SECONDS)
    finally:
        device.link.close()
    return "" if device.ready else problem
