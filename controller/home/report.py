"""A home table's results: one night with its payments, and all nights together."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from sqlite3 import Connection

import msgspec

from controller.errors import UserError
from controller.home.nights import Night, Result, all_time, nights
from controller.home.seating import THE_HOUSE
from controller.preferences import Preferences
from controller.present.words import counted, local_time
from controller.spreadsheet import Value, amount, print_table, write_csv
from controller.store import queries
from controller.store.entries import Corrected
from engine.rules import dollars

_HEADS = ("Name", "Kind", "Bought", "Took", "Result", "Money")


def report_nights(db: Connection, number: int | None, csv: Path | None) -> None:
    """With no number: the latest night and all time on the terminal, and every night in CSV."""
    db.execute("BEGIN")
    every = dict(enumerate(nights(db), 1))
    if number is not None and number not in every:
        raise UserError(f"there is no night {number}: the store has {counted(len(every), 'night')}")
    stored = queries.stored_state(db, "preferences") or "{}"
    worth = msgspec.json.decode(stored, type=Preferences).chip_cents
    if csv:
        chosen = {number: every[number]} if number else every
        rows = [
            (str(at), local_time(night.began), *row)
            for at, night in chosen.items()
            for row in _rows(night.results, [night], worth)
        ]
        if not number:
            totals = _rows(all_time(every.values()), list(every.values()), worth)
            rows += [("all", "", *row) for row in totals]
        write_csv(csv, ("Night", "Began", *_HEADS), rows)
    elif not every:
        print("No night has begun yet.")
    else:
        _print_night(db, number or len(every), every[number or len(every)], worth)
        if not number and len(every) > 1:
            totals = _rows(all_time(every.values()), list(every.values()), worth)
            print_table(f"All {len(every):,} nights", _HEADS, totals)


def _print_night(db: Connection, number: int, night: Night, worth: int) -> None:
    state = "" if night.chip_cents else ", not ended"
    title = (
        f"Night {number}, from {local_time(night.began)}{state}: "
        f"{counted(len(night.hands), 'hand')}, {dollars(night.chip_cents or worth)} a chip"
    )
    print_table(title, _HEADS, _rows(night.results, [night], worth))
    if night.in_play:
        print("Payments are worked out once the hand is over.\n")
    elif payments := [(a, b, amount(cents)) for a, b, cents in night.payments(worth)]:
        print_table("Payments", ("From", "To", "Money"), payments)
    corrections = [
        (local_time(time), entry.name, amount(entry.change), entry.reason)
        for _, time, entry in queries.entries(db, [Corrected], *night.entries)
        if isinstance(entry, Corrected)
    ]
    if corrections:
        print_table("Corrected stacks", ("When", "Name", "Chips", "Reason"), corrections)


def _rows(results: Sequence[Result], of: Sequence[Night], worth: int) -> list[tuple[Value, ...]]:
    """The house's money includes the computer players', so each column of results sums to zero."""
    cash = [night.cash(worth) for night in of]

    def money(name: str) -> Decimal:
        return amount(sum([each.get(name, 0) for each in cash])).quantize(Decimal("0.01"))

    rows: list[tuple[Value, ...]] = [
        (
            each.name,
            "computer" if each.computer else "person",
            *map(amount, (each.bought, each.took, each.won)),
            None if each.computer else money(each.name),
        )
        for each in results
    ]
    house, in_play = sum([night.house for night in of]), sum([night.in_play for night in of])
    if house or money(THE_HOUSE):
        rows.append((THE_HOUSE, "house", None, None, amount(house), money(THE_HOUSE)))
    if in_play:
        rows.append(("The pot", "in play", None, None, amount(in_play), None))
    return rows
