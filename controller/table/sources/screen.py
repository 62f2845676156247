"""A deck that exists only on the screen.

Each card is drawn when it is dealt, from those that are left. No order is kept, in memory or in
the store, so there is no future card for anyone to find.
"""

from controller.table.live_hand import LiveHand
from controller.table.shuffle import generator, shuffled
from controller.table.sources.source import CardSource
from engine.actions import Deal
from engine.cards import DECK
from engine.needs import CardsNeeded


class ScreenDeck(CardSource):
    name = "screen"
    real = False

    def __init__(self, seed: int | None) -> None:
        self._seed = seed

    def advance(self, live: LiveHand) -> None:
        need, dealt = live.hand.need, live.hand.dealt
        if isinstance(need, CardsNeeded):
            chance = generator(self._seed, f"deck {live.number} {dealt.count // len(DECK)}")
            left = [card for card in shuffled(chance) if card not in dealt.gone]
            live.act(Deal(need.seat, tuple(left[: need.count])))
