"""Whole hand files: many named hands in one TOML file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w

from controller.errors import UserError
from controller.files import parse_toml

PIECE_BYTES = 1_000_000
MOST_PIECES = 20  # That one hand may span.
_UP_TO_LAST_HAND = re.compile(rb'(?s:.*)\n(?=[ \t]*\[(?:[\w -]+|"[^"\n]*")\])')


def read_hands(path: Path) -> Iterator[tuple[str, object]]:
    for tables in _pieces(path):
        named = {"1": tables} if isinstance(tables.get("game"), str) else tables  # No heading.
        for name, table in named.items():
            if isinstance(table, dict) or not name.startswith("_"):
                yield name, table


def _pieces(path: Path) -> Iterator[dict[str, Any]]:
    """A long file is cut between hands, because whole it would take ten times its size."""
    with path.open("rb") as file:
        data, lines_done = file.read(PIECE_BYTES), 0
        while len(data) <= MOST_PIECES * PIECE_BYTES and (more := file.read(PIECE_BYTES)):
            if hands := _UP_TO_LAST_HAND.match(data):
                # The cut may have fallen inside a string. A true fault will be met again below.
                with suppress(UserError):
                    yield parse_toml(hands[0], path)
                    data, lines_done = data[hands.end() :], lines_done + hands[0].count(b"\n")
            data += more
        if file.read(1):
            if hands := _UP_TO_LAST_HAND.match(data):
                _parse_after(lines_done, hands[0], path)
            raise UserError(f"{path} has a hand larger than the limit of {MOST_PIECES} MB")
    yield _parse_after(lines_done, data, path)


def _parse_after(lines: int, data: bytes, path: Path) -> dict[str, Any]:
    """Blank lines stand in for those already read, so that a fault gets its line in the file."""
    try:
        return parse_toml(data, path)
    except UserError:
        return parse_toml(b"\n" * lines + data, path)


def hand_text(name: str, table: dict[str, Any]) -> str:
    return tomli_w.dumps({name: table})
