"""A home table's results: one night with its payments, and all nights together."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from sqlite3 import Connection

from controller.home.nights import Night, Result, all_time, nights, numbered_night
from controller.home.seating import HOUSE_NAME
from controller.screens.words import local_time
from controller.store import queries
from controller.store.entries import Corrected
from controller.system.spreadsheet import Value, amount, money, print_table, write_csv
from engine.words import counted

_HEADS = ("Name", "Kind", "Bought", "Took", "Result", "Money")


def report_nights(db: Connection, number: int | None, csv: Path | None) -> None:
    """With no number: the latest night and all time on the terminal, and every night in CSV."""
    db.execute("BEGIN")
    every = nights(db)
    db.execute("COMMIT")
    chosen = (
        dict(enumerate(every, 1)) if number is None else {number: numbered_night(every, number)}
    )
    if csv:
        rows = [
            (str(at), local_time(night.began), *row)
            for at, night in chosen.items()
            for row in _rows(night.results, [night])
        ]
        if number is None:
            rows += [("all", "", *row) for row in _rows(all_time(every), every)]
        write_csv(csv, ("Night", "Began", *_HEADS), rows)
    elif not chosen:
        print("No night has begun yet.")
    else:
        _print_night(db, max(chosen), chosen[max(chosen)])
        if len(chosen) > 1:
            print_table(f"All {len(every):,} nights", _HEADS, _rows(all_time(every), every))


def _print_night(db: Connection, number: int, night: Night) -> None:
    state = "" if night.ended else ", not ended"
    title = (
        f"Night {number}, from {local_time(night.began)}{state}: "
        f"{counted(queries.hands_played(db, night.hands), 'hand')}, {night.price_in_words}"
    )
    print_table(title, _HEADS, _rows(night.results, [night]))
    if night.in_play:
        print("Money is worked out once the hand is over.\n")
    elif payments := [(a, b, money(cents)) for a, b, cents in night.payments()]:
        print_table("Payments", ("From", "To", "Money"), payments)
    corrections = [
        (local_time(time), entry.name, amount(entry.change), entry.reason)
        for _, time, entry in queries.entries(db, [Corrected], *night.entries)
        if isinstance(entry, Corrected)
    ]
    if corrections:
        print_table("Corrected stacks", ("When", "Name", "Chips", "Reason"), corrections)


def _rows(results: Sequence[Result], of: Sequence[Night]) -> list[tuple[Value, ...]]:
    """The house's money includes the computer players', so each column of results sums to zero."""
    cash = [night.cash() for night in of]

    house, in_play = sum([night.house for night in of]), sum([night.in_play for night in of])

    def owed(name: str) -> Decimal | None:
        cents = sum([each.get(name, 0) for each in cash])
        return None if in_play else money(cents)

    rows: list[tuple[Value, ...]] = [
        (
            each.name,
            "computer" if each.computer else "person",
            *map(amount, (each.bought, each.took, each.won)),
            None if each.computer else owed(each.name),
        )
        for each in results
    ]
    if house or owed(HOUSE_NAME):
        rows.append((HOUSE_NAME, "house", None, None, amount(house), owed(HOUSE_NAME)))
    if in_play:
        rows.append(("The pot", "in play", None, None, amount(in_play), None))
    return rows
