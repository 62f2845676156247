"""What the table asks of a source of cards."""

from abc import ABC, abstractmethod
from typing import ClassVar

from controller.loop.controls import Controls
from controller.table.live_hand import LiveHand
from controller.table.picks import Picks
from display.scene import Prompt, Sheet


class CardSource(ABC):
    name: ClassVar[str]  # Stored with each hand, so that a restart goes back to the same source.
    real: ClassVar[bool] = True  # People hold the cards, so the screen shows no hole card.
    knows_cards: ClassVar[bool] = True
    scans_discards: ClassVar[bool] = False  # People reorder real cards, so positions will not do.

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
