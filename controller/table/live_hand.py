"""The hand on the table. Whatever changes it goes into the journal, with its money."""

from collections.abc import Container
from sqlite3 import Connection

from controller.store import queries
from controller.store.books import Books
from controller.store.database import InconsistentError
from controller.store.entries import (
    CardRead,
    Entry,
    HandStarted,
    Mended,
    NightEnded,
    Player,
    Undone,
)
from controller.store.hand_log import HandLog
from engine.actions import HOUSE_SEAT, Action, Deal, Decision, IllegalError, Look, Show, Void
from engine.cards import UNKNOWN, Card, parse_cards
from engine.games import start_hand
from engine.play.hand import Hand


class LiveHand:
    def __init__(self, books: Books, log: HandLog) -> None:
        self._books = books
        self._log = log
        self._changes = 0
        self.number, self.start, self.entries = log.number, log.start, log.entries
        self.players: tuple[Player, ...] = log.start.players

    @classmethod
    def begin(cls, books: Books, start: HandStarted) -> "LiveHand":
        log = HandLog(books.last_hand + 1, start)
        books.record_in_hand(log.number, start, log.take_transfers())
        return cls(books, log)

    @classmethod
    def last(cls, books: Books) -> "LiveHand | None":
        """The store's newest hand, finished or not."""
        if not books.last_hand:
            return None
        match queries.hand_entries(books.db, books.last_hand):
            case [HandStarted() as start, *rest]:
                log = HandLog(books.last_hand, start)
            case _:
                raise InconsistentError(f"hand {books.last_hand} has no start")
        for entry in rest:
            log.add(entry)
        log.take_transfers()
        return cls(books, log)

    @property
    def hand(self) -> Hand:
        return self._log.hand

    @property
    def moment(self) -> str:
        """A name for the hand as it stands, which never comes back, even after an undo."""
        return f"{self.number}.{self._changes}"

    def name_at(self, seat: int) -> str:
        if seat == HOUSE_SEAT:
            return "the dealer" if self.hand.game.banked else "the board"
        return self.players[seat].name

    def act(self, action: Action) -> None:
        self._store_change(self._log.act(action))

    def revise(self, revision: Undone | Mended) -> None:
        waiting = self.cards_in_waiting()
        if isinstance(revision, Mended) and parse_cards(revision.right)[0] in waiting:
            raise IllegalError(f"{revision.right} has already been read")
        self._log.add(revision)
        self._store_change(revision)

    def note(self, entry: Entry) -> None:
        """Store something that a card source needs in order to go on after a restart."""
        self._log.add(entry)
        self._books.record_in_hand(self.number, entry, [])

    def cards_read(self) -> list[CardRead]:
        return [entry for entry in self.entries if isinstance(entry, CardRead)]

    def cards_in_waiting(self) -> tuple[Card, ...]:
        """The cards that have been read but not dealt, because their seat still needs more."""
        waiting = self.cards_read()[self.hand.dealt.count :]
        return parse_cards("".join([each.card for each in waiting]))

    def undoable(self, gone: Container[int] = ()) -> int:
        """How many actions undoing a person's last one removes, or 0 if a card has shown since.

        Places that are `gone` do not count: the table acted for them and would do the same again.
        """
        hand = self.hand
        if self.cards_in_waiting() or self._books.is_closed(self.number):
            return 0
        people = [not (each.computer or each.place in gone) for each in self.players]
        only_asked = True  # The table has only asked for the cards since, and never saw them.
        for count, action in enumerate(reversed(hand.actions), 1):
            if only_asked := only_asked and type(action) is Deal and set(action.cards) == {UNKNOWN}:
                continue
            if isinstance(action, Deal | Look | Void) or (type(action) is Show and action.cards):
                break
            if not isinstance(action, Decision) or people[action.seat]:
                before = start_hand(hand.setup, hand.actions[:-count])
                return count if _revealed(before) == _revealed(hand) else 0
        return 0

    def _store_change(self, entry: Entry) -> None:
        self._changes += 1
        self._books.record_in_hand(self.number, entry, self._log.take_transfers())
        if self.hand.need is None or isinstance(entry, Undone | Mended):
            self._books.record_result(self.number, self._log.result())


def _revealed(hand: Hand) -> object:
    return hand.values, hand.shown, hand.view().house_value


def reopenable(db: Connection) -> LiveHand | None:
    """The last hand, if it is finished and Undo could reopen it.

    No command may reveal such a hand's hidden cards. Seats and stacks are not checked, because
    the host can put those back as they were.
    """
    live = LiveHand.last(Books(db))
    if live is None or live.hand.need or not live.undoable():
        return None
    ended = queries.entries(db, [NightEnded], after=queries.hand_start(db, live.number), newest=1)
    return None if ended else live
