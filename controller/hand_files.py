"""Whole hand files: many named hands in one TOML file."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import tomli_w

from controller.files import read_toml, replacing

MOST_MEGABYTES = 1000


def read_hands(path: Path) -> Iterator[tuple[str, object]]:
    tables = read_toml(path, MOST_MEGABYTES)
    if isinstance(tables.get("game"), str):  # One hand, written with no heading.
        tables = {"1": tables}
    for name, table in tables.items():
        if isinstance(table, dict) or not name.startswith("_"):
            yield name, table


def write_hands(path: Path, hands: Iterable[tuple[str, dict[str, Any]]]) -> int:
    """Returns how many there were."""
    count = 0
    with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
        for count, (name, table) in enumerate(hands, 1):
            file.write("\n" * (count > 1) + tomli_w.dumps({name: table}))
    return count
