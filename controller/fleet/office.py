"""The office's work: reading the views that dashboards use too, and paying at the counter."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psycopg
from psycopg.rows import dict_row

from controller.fleet import server
from controller.fleet.members import column_of
from controller.fleet.messages import Answer
from controller.fleet.server import Connection, floor_currency
from controller.kiosk.accounts import METERS
from controller.kiosk.authority import ATTENDANT_MAY_PAY
from controller.kiosk.entries import Claim, Verdict
from controller.kiosk.report import SUMMARY, figures, summary
from controller.screens.words import local_time
from controller.system.errors import UserError
from controller.system.spreadsheet import Value, print_table, write_csv
from engine.currency import Currency

VOUCHERS_SHOWN = 50
_Row = dict[str, Any]
_VOUCHER_HEADS = ("Kiosk", "Serial", "Amount", "Issued", "Expires", "State")
_UNPAID = """SELECT * FROM feltwork.vouchers WHERE state IN ('outstanding', 'expired', 'granted')
             ORDER BY state = 'granted' DESC, issued DESC, kiosk, serial DESC"""


def print_status(db: Connection) -> None:
    kiosks = _rows(db, "SELECT * FROM feltwork.status ORDER BY number")
    currency = floor_currency(db)
    states = [
        (each["kiosk"], each["number"], _when(each["last_seen"]), each["version"], each["state"])
        for each in kiosks
    ]
    print_table(_title(db, "Kiosks"), ("Kiosk", "No.", "Last seen", "Version", "State"), states)
    heads = ("Kiosk", *SUMMARY, "Return", "Expected")
    today = [
        (each["kiosk"], *summary(_readings(each), currency), *_returns(each)) for each in kiosks
    ]
    print_table(
        f"Today's meters in {currency.code}, and the lifetime return to players", heads, today
    )


def print_books(db: Connection) -> None:
    db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ")
    (kiosks, floor), currency = _lifetime(db), floor_currency(db)
    by_kiosk = [(name, *summary(values, currency)) for name, values in kiosks.items()]
    print_table(_title(db, "Lifetime, by kiosk"), ("Kiosk", *SUMMARY), by_kiosk)
    meters = list(zip(floor, figures(floor, currency), strict=True))
    print_table(f"The floor, in {currency.code}", ("Meter", "Lifetime"), meters)
    states = db.execute(
        "SELECT state, count(*), sum(amount)::bigint FROM feltwork.vouchers GROUP BY 1 ORDER BY 1"
    )
    sums = [(state, count, currency.decimal(cents)) for state, count, cents in states]
    print_table("Vouchers", ("State", "Count", "Amount"), sums)
    newest = [_voucher(row, currency) for row in _rows(db, f"{_UNPAID} LIMIT {VOUCHERS_SHOWN}")]
    print_table(f"Unpaid vouchers, up to the newest {VOUCHERS_SHOWN}", _VOUCHER_HEADS, newest)


def export_books(db: Connection, csv: Path) -> None:
    """A cashier's payments are in no kiosk's ledger, and so only the floor's row has them."""
    db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ")
    (kiosks, floor), currency = _lifetime(db), floor_currency(db)
    ((by_cashiers,),) = db.execute(
        """SELECT coalesce(sum(amount), 0)::bigint FROM feltwork.vouchers
           WHERE state = 'paid by a cashier'"""
    )
    days = _rows(db, "SELECT * FROM feltwork.daily_meters ORDER BY day, number")
    spans = [
        *[(each["kiosk"], str(each["day"]), _readings(each), None) for each in days],
        *[(name, "lifetime", values, None) for name, values in kiosks.items()],
        ("the floor", "lifetime", floor, currency.decimal(by_cashiers)),
    ]
    rows = [
        (name, span, *figures(values, currency), paid, currency.code)
        for name, span, values, paid in spans
    ]
    write_csv(csv, ("Kiosk", "Day", *floor, "Paid by cashiers", "Currency"), rows)


def export_vouchers(db: Connection, csv: Path) -> None:
    currency = floor_currency(db)
    rows = [(*_voucher(row, currency), currency.code) for row in _rows(db, _UNPAID)]
    write_csv(csv, (*_VOUCHER_HEADS, "Currency"), rows)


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


def _voucher(row: _Row, currency: Currency) -> tuple[Value, ...]:
    state = f"granted to {row['paid_by']}" if row["paid_by"] else row["state"]
    dates = _when(row["issued"]), _when(row["expires"])
    return row["kiosk"], row["serial"], currency.decimal(row["amount"]), *dates, state


def _when(moment: Any) -> str:
    return local_time(int(moment.timestamp())) if moment else "never"


def redeem_voucher(db: Connection, claim: Claim) -> Answer:
    since = time.monotonic()
    try:
        while not (answer := server.ask(db, claim, since)).verdict:
            time.sleep(server.ASK_AGAIN_SECONDS)
    except (psycopg.OperationalError, KeyboardInterrupt):
        raise UserError(
            "the database's answer was lost, so pay nothing yet. Run the same command again with "
            f"--claim {claim.token}"
        ) from None
    return answer


def confirm_told(db: Connection, claim: Claim) -> None:
    """Records that the cashier saw the answer. If this fails, a repeat is still flagged as one."""
    with suppress(psycopg.Error):
        server.confirm(db, claim)


def instruction(answer: Answer, currency: Currency) -> str:
    if not answer.repeated:
        return _first_instruction(answer, currency)
    if answer.verdict is Verdict.GOOD:
        amount = currency.write(answer.amount)
        return (
            f"This is a repeat of a claim that was granted at {local_time(answer.paid_at)}. Only "
            f"if voucher {answer.serial:,} was not paid then, pay {amount} now."
        )
    afresh = "" if answer.paid_by else " Leave out --claim to ask afresh."
    return f"This is a repeat of an earlier claim. {_first_instruction(answer, currency)}{afresh}"


def _first_instruction(answer: Answer, currency: Currency) -> str:
    assert answer.verdict
    amount = currency.write(answer.amount)
    voucher = f"voucher {answer.serial:,} for {amount}"
    match answer.verdict:
        case Verdict.GOOD:
            return f"Pay {amount}. Voucher {answer.serial:,} now counts as paid."
        case Verdict.ALREADY_PAID:
            when = local_time(answer.paid_at)
            return f"Do not pay: {voucher} was paid by {answer.paid_by} at {when}."
        case doubt if doubt in ATTENDANT_MAY_PAY:
            return f"Do not pay yet: {voucher} is {doubt.words}. --insist pays it all the same."
        case other:
            return f"Do not pay: that voucher is {other.words}."
