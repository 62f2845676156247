"""Our simulated card devices, at the far end of the guest's USB serial adapters."""

import select
import threading
import time
from contextlib import contextmanager
from random import Random

from engine.cards import format_cards
from hardware.simulated.card_devices import TAGS, SimulatedShuffler
from hardware.simulated.pn532 import SimulatedPn532

CARDS = {tag: format_cards([card]) for card, tag in TAGS.items()}


def enrol_deck(guest):
    rows = "".join(f"{tag},{card}\n" for tag, card in CARDS.items())
    guest.run(f"printf '{rows}' > /tmp/red.csv && feltwork enrol red --csv /tmp/red.csv")


@contextmanager
def reader(guest):
    chip = SimulatedPn532()
    with _plugged_in(guest, "reader", chip.answer):
        yield chip


@contextmanager
def shuffler(guest):
    """The real firmware, with a deck in its simulated mechanism."""
    machine = SimulatedShuffler(Random(1))

    def answer(received):
        machine.cable.write(received)
        machine.run_board(time.monotonic())
        return b"".join(iter(machine.cable.read, b""))

    with _plugged_in(guest, "shuffler", answer):
        yield machine.motors


@contextmanager
def _plugged_in(guest, name, answer):
    unplugged = threading.Event()

    def serve():
        while not unplugged.is_set():
            has_news = select.select([line], [], [], 0.01)[0]
            line.sendall(answer(line.recv(4096) if has_news else b""))

    with guest.connect(name) as line:
        thread = threading.Thread(target=serve)
        thread.start()
        try:
            yield
        finally:
            unplugged.set()
            thread.join()
