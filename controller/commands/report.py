from pathlib import Path

import click

from controller.commands.options import csv_option, data_option, opened_store
from controller.home.report import report_nights
from controller.kiosk.report import report_kiosk
from controller.store.books import Books
from controller.store.folder import owner_of
from controller.system.errors import UserError


@click.command()
@click.option("--night", type=int, metavar="N", help="One night of a home table, counted from 1.")
@csv_option
@data_option
def report(night: int | None, csv: Path | None, data: Path | None) -> None:
    """A home table's results and who pays whom, or a kiosk's meters and daily figures."""
    with opened_store(data) as db:
        db.execute("BEGIN")
        Books(db)  # Money is paid on these figures, so they get the same check as play does.
        db.execute("COMMIT")
        if not owner_of(db).is_kiosk:
            report_nights(db, night, csv)
        elif night is None:
            report_kiosk(db, csv)
        else:
            raise UserError("a kiosk has no nights: leave out --night")
