"""What the table asks of a source of cards, and the simplest source: a deck on the screen."""

from abc import ABC, abstractmethod
from typing import ClassVar

from controller.loop.controls import Controls
from controller.table.live_hand import LiveHand
from controller.table.picks import Picks
from controller.table.shuffle import generator, shuffled
from display.scene import Prompt, Sheet
from engine.actions import Deal
from engine.needs import CardsNeeded


class CardSource(ABC):
    name: ClassVar[str]  # Stored with each hand, so that a restart goes back to the same source.
    title: ClassVar[str]  # On its button among the options.
    real: ClassVar[bool] = True  # People hold the cards, so the screen shows no hole card.
    knows_cards: ClassVar[bool] = True
    scans_discards: ClassVar[bool] = False  # Discards are scanned, as people reorder real cards.

    @abstractmethod
    def advance(self, live: LiveHand) -> None:
        """Give the hand the cards that it needs, if they are to be had. Called after any change."""

    def handle(self, event: object, live: LiveHand | None, picks: Picks | None) -> None:
        """Take any device's event. The hand is None unless this source is dealing one."""
        return

    def prompt(self, live: LiveHand, usual: Prompt, controls: Controls) -> Prompt:
        """What the table says during a hand, if the source needs something of the people."""
        return usual

    def sheet(self, live: LiveHand, controls: Controls) -> Sheet | None:
        """A form over the table."""
        return None


class ScreenDeck(CardSource):
    """Each card is drawn when it is dealt, from those that are left. No order is kept, in memory
    or in the store, so there is no future card for anyone to find.
    """

    name, title = "screen", "On screen"
    real = False

    def __init__(self, seed: int | None) -> None:
        self._seed = seed

    def advance(self, live: LiveHand) -> None:
        need, dealt = live.hand.need, live.hand.dealt
        if isinstance(need, CardsNeeded):
            chance = generator(
                self._seed, f"deck {live.number} {dealt.count // len(live.hand.game.deck)}"
            )
            left = [card for card in shuffled(chance) if card not in dealt.gone]
            live.act(Deal(need.seat, tuple(left[: need.count])))
