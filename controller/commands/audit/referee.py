"""Plays one stored hand over, for the audit. It needs nothing from the hands before it."""

from typing import Any, NamedTuple

import msgspec

from controller.store.entries import IN_A_HAND, HandStarted, decode
from controller.store.hand_log import HandLog
from controller.store.ledger import Line
from engine.actions import IllegalError

UNREADABLE = (msgspec.DecodeError, IllegalError, ValueError, TypeError, IndexError)


class StoredHand(NamedTuple):
    number: int
    start: HandStarted
    summary: tuple[Any, ...] | None  # Its row in the table of hands.
    rows: list[tuple[int, str, str, list[Line]]]  # Each entry's number, kind, body and money.


class Outcome(NamedTuple):
    number: int
    finished: bool
    misdealt: bool
    problems: list[str]


def referee_stored(stored: StoredHand) -> Outcome:
    number, start, summary, rows = stored
    first_entry, log, problems = rows[0][0], None, []
    for seq, kind, body, transfers in rows:
        try:
            if seq == first_entry:
                log = HandLog(number, start)
            elif log:
                log.add(decode(kind, body, IN_A_HAND))
            if log and transfers != log.take_transfers():
                problems.append(wrong_money(seq))
        except UNREADABLE:
            problems.append(unreadable(seq))
    if log and summary != (first_entry, *log.result()):
        problems.append(f"the stored result of hand {number} differs from the journal's")
    finished = log is not None and log.hand.need is None
    return Outcome(number, finished, log is not None and log.hand.void, problems)


def wrong_money(seq: int) -> str:
    return f"entry {seq} does not move the money that it should"


def unreadable(seq: int) -> str:
    return f"entry {seq} cannot be read or breaks the rules"
