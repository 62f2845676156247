"""Real cards in the simulator: a reader or a shuffler, and the person who operates it."""

from collections import deque
from functools import partial
from random import Random

from controller.assembly import CardParts, Device
from controller.loop.timers import Job
from controller.table.live_hand import LiveHand
from controller.table.sources.reader import wants_card
from controller.table.sources.shuffler import ShuffledCards
from engine.cards import DECK, Card
from hardware.cards.devices import POLL_SECONDS
from hardware.cards.events import CardEvent
from hardware.simulated.card_devices import (
    TAGS,
    SimulatedReader,
    SimulatedShuffler,
    simulated_decks,
)

_MOTOR_SPEED = 4  # Four times the real speed, so that a shuffle takes two seconds.


class SimulatedDealer:
    def __init__(self, source: str, chance: Random, live: LiveHand | None) -> None:
        """`live` is the stored hand. Its cards stayed on the table while the simulator was off."""
        self._chance = chance
        self._chores: deque[Job] = deque()  # The device's own thread does these.
        self.shuffler = None
        if source == ShuffledCards.name:
            self.shuffler = SimulatedShuffler(chance, speed=_MOTOR_SPEED)
            self.shuffler.motors.middle = self._rest_of_deck(live)
        self.device = self.shuffler or SimulatedReader(chance)
        polled = [Device(self.device.driver.link.device, self._poll, POLL_SECONDS)]
        driver = self.shuffler.driver if self.shuffler else None
        self.parts = CardParts(source, simulated_decks(), polled, driver)

    @property
    def busy(self) -> bool:
        return bool(self._chores or self.device.chip.passing)

    def do(self, chore: Job) -> None:
        self._chores.append(chore)

    def pass_tag(self, tag: str) -> None:
        self.do(partial(self.device.chip.pass_card, tag))

    def deal(self, live: LiveHand, count: int = 1) -> None:
        """Pass cards from the top of the deck over the reader."""
        in_the_air = set(self.device.chip.passing)
        for tag in [tag for tag in self._rest_of_deck(live) if tag not in in_the_air][:count]:
            self.pass_tag(tag)

    def load(self, live: LiveHand | None, missing: int = 0) -> None:
        """Put every card that the hand does not need on the table into the shuffler."""
        assert self.shuffler
        self.do(partial(self.shuffler.load, self._rest_of_deck(live)[missing:]))

    def attend(self, live: LiveHand) -> None:
        """Do what the table is waiting for, unless that is under way."""
        if self.busy or not wants_card(live):
            return
        if not self.shuffler:
            self.deal(live)
        elif self.shuffler.firmware.dealer.state() in ("load", "count"):
            self.load(live)

    def _rest_of_deck(self, live: LiveHand | None) -> list[str]:
        out = cards_out(live)
        tags = [TAGS[card] for card in DECK if card not in out]
        return self._chance.sample(tags, len(tags))

    def _poll(self, now: float) -> list[CardEvent]:
        while self._chores:
            self._chores.popleft()()
        return self.device.poll(now)


def cards_out(live: LiveHand | None) -> set[Card]:
    return {*live.hand.dealt.gone, *live.cards_in_waiting()} if live and live.hand.need else set()
