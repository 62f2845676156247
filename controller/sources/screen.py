"""A deck that exists only on the screen. Its order is stored with, or before, its first card."""

from functools import lru_cache

from controller.play.live_hand import LiveHand
from controller.shuffle import generator, shuffled
from controller.sources.source import CardSource
from controller.store.entries import Shuffled
from engine.actions import Deal
from engine.cards import DECK, format_cards, parse_cards
from engine.needs import CardsNeeded

_cards_of = lru_cache(maxsize=1)(parse_cards)  # One order serves every deal of a hand.


class ScreenDeck(CardSource):
    name = "screen"
    real = False

    def __init__(self, seed: int | None) -> None:
        self._seed = seed

    def advance(self, live: LiveHand) -> None:
        need, gone = live.hand.need, live.hand.dealt.gone
        if not isinstance(need, CardsNeeded):
            return
        orders = [entry.order for entry in live.entries if isinstance(entry, Shuffled)]
        if need.reshuffle or not orders:
            chance = generator(self._seed, f"deck {live.number} {len(orders)}")
            orders.append(format_cards(shuffled(chance, [c for c in DECK if c not in gone])))
            live.note(Shuffled(orders[-1]))
        left = [card for card in _cards_of(orders[-1]) if card not in gone]
        live.act(Deal(need.seat, tuple(left[: need.count])))
