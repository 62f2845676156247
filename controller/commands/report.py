from pathlib import Path

import click

from controller.commands.options import data_option, opened_store
from controller.home.report import report_nights


@click.command()
@click.option("--night", type=int, metavar="N", help="One night of a home table, counted from 1.")
@click.option(
    "--csv",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="Write CSV to this file, or to standard output with -.",
)
@data_option
def report(night: int | None, csv: Path | None, data: Path | None) -> None:
    """Results and who pays whom."""
    with opened_store(data, output=csv) as db:
        report_nights(db, night, csv)
