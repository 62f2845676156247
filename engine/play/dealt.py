"""Which cards have left the deck, as far as the table knows."""

from collections.abc import Iterable

from engine.actions import Deal
from engine.cards import DECK, UNKNOWN, Card
from engine.views import Held


class Dealt:
    def __init__(self) -> None:
        self.count = 0
        self.gone: set[Card] = set()  # Known not to be in the deck.
        self.recycled: set[Card] = set()  # Known to have been shuffled back in.
        self.exposed: list[Card] = []
        self.face_down: list[int] = []  # Indexes into the hand's actions.
        self.reshuffled_now = False

    def add(self, deal: Deal, face_up: bool, action_index: int) -> list[Held]:
        first = self.count
        self.count += len(deal.cards)
        self.gone.update(deal.cards)
        self.gone.discard(UNKNOWN)
        self.reshuffled_now = False
        if face_up:
            self.exposed += deal.cards
        else:
            self.face_down.append(action_index)
        return [Held(card, serial, face_up) for serial, card in enumerate(deal.cards, first)]

    def reshuffle_if_empty(self, kept_out: Iterable[Held]) -> None:
        if self.count == len(DECK):
            self.recycled = self.gone - {held.card for held in kept_out}
            self.gone -= self.recycled
            self.reshuffled_now = True


def came_from_reshuffle(held: Held) -> bool:
    return held.serial >= len(DECK)
