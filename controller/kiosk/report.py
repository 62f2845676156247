"""A kiosk's books for its operator: the meters, and the same figures day by day."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from controller.kiosk import accounts
from controller.kiosk.accounts import METERS, readings
from controller.kiosk.authority import MEMBERSHIP
from controller.kiosk.entries import PeriodBegan, VoucherIssued
from controller.kiosk.journal import currency_of, dated, paid_vouchers
from controller.screens.words import local_time
from controller.store import queries
from controller.store.ledger import POT, Totals
from controller.system.spreadsheet import Value, print_table, write_csv
from engine.currency import Currency

DAYS_SHOWN = 31
SUMMARY = ("Games", "Wagered", "Won", "In", "Out")


def report_kiosk(db: Connection, csv: Path | None) -> None:
    db.execute("BEGIN")
    totals = partial(queries.totals, db)
    lifetime, start, since = readings(totals), dict[str, int](), "the start"
    for _, time, entry in dated(db, PeriodBegan, newest=1):
        start, since = entry.readings, local_time(time)
    period = {name: value - start.get(name, 0) for name, value in lifetime.items()}
    days = daily_readings(db)
    owed, currency = _owed(db), currency_of(db)
    db.execute("COMMIT")  # Printing may wait on a pager, and must not hold up checkpoints.
    if csv:
        spans = days | {"period": period, "lifetime": lifetime}
        rows = [(span, *figures(values, currency), currency.code) for span, values in spans.items()]
        write_csv(csv, ("Day", *lifetime, "Currency"), rows)
        return
    meters = list(
        zip(lifetime, figures(period, currency), figures(lifetime, currency), strict=True)
    )
    title = f"Meters in {currency.code}, with the period from {since}"
    print_table(title, ("Meter", "Period", "Lifetime"), meters)
    debts = [(what, currency.decimal(amount)) for what, amount in owed.items()]
    print_table("Owed to players", ("What", currency.code), debts)
    heads = ("Day", *SUMMARY, "Free games")
    by_day = [
        (day, *summary(values, currency), values["Free games"]) for day, values in days.items()
    ]
    print_table("By day", heads, by_day[-DAYS_SHOWN:])


def _owed(db: Connection) -> dict[str, int]:
    totals = partial(queries.totals, db)
    owed = {
        "Credit": totals(accounts.CREDIT).balance,
        "Hand pay due": totals(accounts.HAND_PAY_DUE).balance,
    }
    if not queries.stored_state(db, MEMBERSHIP):  # In a fleet, only the database knows.
        paid = paid_vouchers(db)
        issued = [each for _, _, each in dated(db, VoucherIssued)]
        owed["Unpaid vouchers"] = sum([each.amount for each in issued if each.voucher not in paid])
    if _paid_hand_is_open(db):
        owed["Bets on the table"] = totals(POT).balance
    return owed


def daily_readings(db: Connection) -> dict[str, dict[str, int]]:
    days: dict[str, dict[str, Totals]] = defaultdict(lambda: defaultdict(Totals))
    for day, debit, credit, moved in db.execute(
        """SELECT date(time, 'unixepoch', 'localtime') AS day, debit, credit, sum(amount)
           FROM transfers JOIN journal ON seq = entry GROUP BY day, debit, credit ORDER BY day"""
    ):
        totals = days[day]
        totals[debit] = totals[debit]._replace(debited=totals[debit].debited + moved)
        totals[credit] = totals[credit]._replace(credited=totals[credit].credited + moved)
    return {day: readings(totals.__getitem__) for day, totals in days.items()}


def _paid_hand_is_open(db: Connection) -> bool:
    start = queries.hand_entries(db, queries.last_hand_number(db))[:1]
    paid = any(getattr(each, "house", None) != accounts.FREE_HOUSE for each in start)
    return paid and bool(queries.totals(db, POT).balance)


def figures(values: dict[str, int], currency: Currency) -> list[Value]:
    return [
        currency.decimal(values[each.name]) if each.money else values[each.name] for each in METERS
    ]


def summary(values: dict[str, int], currency: Currency) -> tuple[Value, ...]:
    paid_in = values["Coins in"] + values["Loads"] - values["Loads voided"] + values["Vouchers in"]
    sums = (values["Wagered"], values["Won"], paid_in, values["Vouchers out"] + values["Hand pays"])
    return values["Games"], *map(currency.decimal, sums)
