"""The cards that a player has marked so far. They are not stored, so a restart clears them."""

from collections.abc import Sequence

from engine.actions import Change, Decision, Play
from engine.cards import Card
from engine.needs import Choice, Topic

PICKING = (Topic.DRAW, Topic.EXCHANGE, Topic.PLAY)


class Picks:
    def __init__(self, choice: Choice, cards: Sequence[Card], scanned: bool = False) -> None:
        self.scanned = scanned  # Cards are marked by scanning them, and unmarked all at once.
        self._choice = choice
        self._cards = cards
        self.marked: set[int] = set()
        self.cursor = 0
        self.by_buttons = False  # The cursor is only drawn once a seat button has been used.
        self.amount = 0  # The Crazy 4 Play bet.

    def toggle(self, position: int) -> None:
        self.cursor = position
        if self._choice.topic is Topic.DRAW:
            self.marked ^= {position}
        elif self._choice.topic is Topic.PLAY:
            self.marked = {position}  # Playing needs a discard, so one card stays marked.
        else:
            self.marked = {position} - self.marked
        if self.amount not in self.amounts():
            self.amount = 0

    def clear(self) -> None:
        self.marked, self.amount = set(), 0

    def type(self, text: str) -> None:
        positions = {str(at + 1): at for at in range(len(self._cards))}
        for digit in text:
            if digit in positions:
                self.toggle(positions[digit])

    def next_card(self) -> None:
        self.cursor, self.by_buttons = (self.cursor + 1) % len(self._cards), True

    def toggle_cursor(self) -> None:
        self.by_buttons = True
        self.toggle(self.cursor)

    def next_discard(self) -> None:
        self.toggle((max(self.marked, default=-1) + 1) % len(self._cards))

    def amounts(self) -> list[int]:
        """The Play bets that the marked discard allows."""
        discards = [self._cards[position] for position in self.marked]
        options = self._choice.options
        return [each.amount for each in options if type(each) is Play and each.discard in discards]

    def next_amount(self) -> None:
        amounts = self.amounts()
        self.amount = next((each for each in amounts if each > self.amount), amounts[0])

    def decision(self) -> Decision | None:
        seat = self._choice.seat
        if self._choice.topic is not Topic.PLAY:
            return Change(seat, tuple(sorted(self.marked)))
        return Play(seat, self.amount, self._cards[min(self.marked)]) if self.amount else None
