"""The floor for its operator. It reads nothing but the views that a dashboard can read too."""

from pathlib import Path
from typing import Any

from psycopg.rows import dict_row

from controller.fleet.members import column_of
from controller.fleet.server import Connection
from controller.kiosk.accounts import METERS
from controller.kiosk.report import SUMMARY, figures, summary
from controller.screens.words import local_time
from controller.system.spreadsheet import Value, money, print_table, write_csv

VOUCHERS_SHOWN = 50
_Row = dict[str, Any]
_VOUCHER_HEADS = ("Kiosk", "Serial", "Amount", "Issued", "Expires", "State")
_UNPAID = """SELECT * FROM feltwork.vouchers WHERE state IN ('outstanding', 'expired', 'granted')
             ORDER BY state = 'granted' DESC, issued DESC, kiosk, serial DESC"""


def print_status(db: Connection) -> None:
    kiosks = _rows(db, "SELECT * FROM feltwork.status ORDER BY number")
    states = [
        (each["kiosk"], each["number"], _when(each["last_seen"]), each["version"], each["state"])
        for each in kiosks
    ]
    print_table(_title(db, "Kiosks"), ("Kiosk", "No.", "Last seen", "Version", "State"), states)
    heads = ("Kiosk", *SUMMARY, "Return", "Expected")
    today = [(each["kiosk"], *summary(_readings(each)), *_returns(each)) for each in kiosks]
    print_table("Today's meters, and the lifetime return to players", heads, today)


def print_books(db: Connection) -> None:
    db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ")
    kiosks, floor = _lifetime(db)
    by_kiosk = [(name, *summary(values)) for name, values in kiosks.items()]
    print_table(_title(db, "Lifetime, by kiosk"), ("Kiosk", *SUMMARY), by_kiosk)
    print_table("The floor", ("Meter", "Lifetime"), list(zip(floor, figures(floor), strict=True)))
    states = db.execute(
        "SELECT state, count(*), sum(amount)::bigint FROM feltwork.vouchers GROUP BY 1 ORDER BY 1"
    )
    sums = [(state, count, money(cents)) for state, count, cents in states]
    print_table("Vouchers", ("State", "Count", "Amount"), sums)
    newest = list(map(_voucher, _rows(db, f"{_UNPAID} LIMIT {VOUCHERS_SHOWN}")))
    print_table(f"Unpaid vouchers, up to the newest {VOUCHERS_SHOWN}", _VOUCHER_HEADS, newest)


def export_books(db: Connection, csv: Path) -> None:
    """A cashier's payments are in no kiosk's ledger, and so only the floor's row has them."""
    db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ")
    kiosks, floor = _lifetime(db)
    ((by_cashiers,),) = db.execute(
        """SELECT coalesce(sum(amount), 0)::bigint FROM feltwork.vouchers
           WHERE state = 'paid by a cashier'"""
    )
    days = _rows(db, "SELECT * FROM feltwork.daily_meters ORDER BY day, number")
    rows = [
        *[(each["kiosk"], str(each["day"]), *figures(_readings(each)), None) for each in days],
        *[(name, "lifetime", *figures(values), None) for name, values in kiosks.items()],
        ("the floor", "lifetime", *figures(floor), money(by_cashiers)),
    ]
    write_csv(csv, ("Kiosk", "Day", *floor, "Paid by cashiers"), rows)


def export_vouchers(db: Connection, csv: Path) -> None:
    write_csv(csv, _VOUCHER_HEADS, map(_voucher, _rows(db, _UNPAID)))


def is_practice(db: Connection) -> bool:
    ((practice,),) = db.execute("SELECT practice FROM feltwork.floor")
    return bool(practice)


def _rows(db: Connection, query: str) -> list[_Row]:
    rows = db.cursor(row_factory=dict_row).execute(query)
    return [{column: _escaped(value) for column, value in row.items()} for row in rows]


def _escaped(value: object) -> object:
    """Kiosks write some of this text, and a terminal would obey a control code in it."""
    if not isinstance(value, str):
        return value
    return "".join([each if each.isprintable() else repr(each)[1:-1] for each in value])


def _title(db: Connection, title: str) -> str:
    return f"{title} (a practice floor)" if is_practice(db) else title


def _readings(row: _Row) -> dict[str, int]:
    return {meter.name: row[column_of(meter)] for meter in METERS}


def _lifetime(db: Connection) -> tuple[dict[str, dict[str, int]], dict[str, int]]:
    rows = _rows(db, "SELECT * FROM feltwork.meters ORDER BY number")
    floor = {meter.name: sum([row[column_of(meter)] for row in rows]) for meter in METERS}
    return {row["kiosk"]: _readings(row) for row in rows}, floor


def _returns(row: _Row) -> list[Value]:
    shares = (row["actual_return"], row["expected_return"])
    return [None if share is None else f"{share:.2%}" for share in shares]


def _voucher(row: _Row) -> tuple[Value, ...]:
    state = f"granted to {row['paid_by']}" if row["paid_by"] else row["state"]
    dates = _when(row["issued"]), _when(row["expires"])
    return row["kiosk"], row["serial"], money(row["amount"]), *dates, state


def _when(moment: Any) -> str:
    return local_time(int(moment.timestamp())) if moment else "never"
