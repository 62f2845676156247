"""Enrols a deck: it names each card in turn, and a person passes that card over the reader."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress

from controller.screens.words import card_label
from controller.system.errors import UserError
from engine.cards import Card, rank_of, suit_of
from hardware.cards.decks import Decks, same_tag
from hardware.cards.devices import (
    POLL_SECONDS,
    CardDevices,
    connect_reader,
    connect_shuffler,
    probe,
)
from hardware.cards.events import Scanned
from hardware.cards.readers import Reader
from hardware.cards.shuffler import Shuffler
from hardware.faults import DeviceFault


def scan_cards(
    devices: CardDevices, decks: Decks, name: str, wanted: Sequence[Card]
) -> dict[Card, str]:
    """The whole deck: new tags for the wanted cards, and the old ones for the rest."""
    in_shuffler = devices.uses_shuffler and not devices.uses_reader
    device = connect_shuffler(devices) if in_shuffler else connect_reader(devices)
    if problem := probe(device):
        raise UserError(f"{problem} Without a reader, use --csv.")
    deck = {card: tag for card, tag in decks.tags.get(name, {}).items() if card not in wanted}
    others = decks.without(name)
    in_order = sorted(set(wanted), key=lambda card: (suit_of(card), rank_of(card)))
    console = Console(stderr=True, markup=False, highlight=False)
    progress = Progress(BarColumn(), MofNCompleteColumn(), console=console, transient=True)
    console.print("Nothing is saved until the last card. Ctrl+C stops.")
    with closing(device.link), progress:
        tags = _scans(device, console.print)
        for card in progress.track(in_order):
            console.print(f"Pass the {card_label(card)} over the reader")
            while objection := _objection(card, tag := next(tags), deck, others):
                console.print(f"{objection}. Pass the {card_label(card)}", style="red")
            deck[card] = tag
    return deck


def _objection(card: Card, tag: str, deck: dict[Card, str], others: Decks) -> str:
    for known, known_tag in deck.items():
        if same_tag(known_tag, tag):
            return f"That one is already the {card_label(known)}"
    if (found := others.find(tag)) and found[0] != card:
        return f'That is the {card_label(found[0])} of the deck "{min(found[1])}"'
    return ""


def _scans(device: Reader | Shuffler, say: Callable[[str], object]) -> Iterator[str]:
    while True:
        for event in device.poll(time.monotonic()):
            if isinstance(event, Scanned):
                yield event.tag
            elif isinstance(event, DeviceFault):
                say(event.message or f"{event.device} is back.")
        time.sleep(POLL_SECONDS)
