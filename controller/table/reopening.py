"""Whether the last hand is really over. Until it is, no command may give its hidden cards."""

from sqlite3 import Connection

from controller.store import queries
from controller.store.books import Books
from controller.store.entries import NightEnded
from controller.table.live_hand import LiveHand


def reopenable(db: Connection) -> LiveHand | None:
    """The last hand, if it is finished and Undo could take its end back.

    Seats and stacks are not looked at, because the host can put those back as they were.
    """
    live = LiveHand.last(Books(db))
    if live is None or live.hand.need or not live.undoable():
        return None
    ended = queries.entries(db, [NightEnded], after=queries.hand_start(db, live.number), newest=1)
    return None if ended else live
