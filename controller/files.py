"""Reads the files that people save."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from controller.errors import UserError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
"""A pattern for one part of a TOML key."""
_TOO_LONG = {
    # The parser's memory grows as the square of a key's parts.
    "a key of over 32 parts": re.compile(rf"\.(?:[ \t]*+{KEY}[ \t]*+\.){{31}}"),
    # Python reads such a number, and then cannot write it in a message.
    "a number of over 1,000 digits": re.compile(r"0[xob][0-9a-fA-F_]{1001}"),
}


def read_text(path: Path, most_bytes: int) -> str:
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise UserError(f"{path} is larger than the limit of {most_bytes / 1e6:g} MB")
    return decode(data, path)


def decode(data: bytes, path: Path) -> str:
    from charset_normalizer import from_bytes

    # The first that fits is taken, because by its scores UTF-8's €5 would be Windows-1252.
    fits = from_bytes(data, threshold=float("inf"), cp_isolation=_ENCODINGS)
    text = min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding), default="\0")
    if "\0" in str(text):
        raise UserError(f"{path} is not plain text: save it as UTF-8 text or CSV")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def parse_toml(
    text: str, path: Path, parse_float: Callable[[str], float] = float
) -> dict[str, Any]:
    for excess, pattern in _TOO_LONG.items():
        if found := pattern.search(text):
            line = text.count("\n", 0, found.start()) + 1
            raise UserError(f"{path} has {excess}, at line {line}")
    try:
        return tomllib.loads(text, parse_float=parse_float)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}{_line_of(error, text)}") from None
    except ValueError:
        raise UserError(f"{path} has a number of over 1,000 digits") from None
    except RecursionError:
        raise UserError(f"{path} is not valid TOML: its brackets nest too deeply") from None


def _line_of(error: ValueError, text: str) -> str:
    """With escapes, since the trouble is often a character that an editor does not show."""
    if found := re.search(r"at line (\d+)", str(error)):
        return ": " + repr(text.split("\n")[int(found[1]) - 1][:80])
    return ""
