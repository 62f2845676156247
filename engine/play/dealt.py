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
        held = []
        for card in deal.cards:
            held.append(Held(card, self.count, face_up))
            self.count += 1
            if card != UNKNOWN:
                self.gone.add(card)
        self.reshuffled_now = False
        if face_up:
            self.exposed += deal.cards
        else:
            self.face_down.append(action_index)
        return held

    def reshuffle(self, kept_out: Iterable[Held]) -> None:
        self.recycled = self.gone - {held.card for held in kept_out}
        self.gone -= self.recycled
        self.reshuffled_now = True


def came_from_reshuffle(held: Held) -> bool:
    return held.serial >= len(DECK)
