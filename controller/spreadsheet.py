"""Figures for people: as a table on the terminal, or as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path

from controller.files import replacing
from controller.store.ledger import CHIP

Value = str | int | Decimal | None


def amount(hundredths: int) -> Decimal:
    return Decimal(hundredths) / CHIP


def money(cents: int) -> Decimal:
    return amount(cents).quantize(Decimal("0.01"))


def write_csv(path: Path, heads: Sequence[str], rows: Iterable[Sequence[Value]]) -> None:
    """The byte-order mark is what makes Excel read accents. The path `-` is standard output."""
    text = io.StringIO()
    csv.writer(text).writerows([heads, *[map(_as_text, row) for row in rows]])
    if str(path) == "-":
        print(text.getvalue().replace("\r\n", "\n"), end="")
        return
    with replacing(path) as draft:
        draft.write_text(text.getvalue(), encoding="utf-8-sig", newline="")


def _as_text(value: Value) -> Value:
    """A spreadsheet would run text that starts like a formula."""
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value


def print_table(title: str, heads: Sequence[str], rows: Sequence[Sequence[Value]]) -> None:
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Table

    table = Table(title=title, title_justify="left", title_style="bold", box=SIMPLE_HEAD)
    for at, head in enumerate(heads):
        words = any(isinstance(row[at], str) for row in rows)
        table.add_column(head, justify="left" if words else "right", overflow="fold")
    for row in rows:
        table.add_row(*[each if isinstance(each, str | None) else f"{each:,}" for each in row])
    table.min_width = len(title)
    Console(markup=False, emoji=False, highlight=False).print(table)
