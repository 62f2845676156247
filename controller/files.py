"""Reads the files that people save, and writes those that they ask for."""

import re
import tomllib
from pathlib import Path
from typing import Any

from controller.errors import UserError


def read_toml(path: Path, most_megabytes: int) -> dict[str, Any]:
    most = most_megabytes * 1_000_000
    too_large = UserError(f"{path} is larger than the limit of {most_megabytes:,} MB")
    if path.stat().st_size > most:
        raise too_large
    with path.open("rb") as file:
        data = file.read(most + 1)  # A pipe has no size to check beforehand.
    if len(data) > most:
        raise too_large
    return parse_toml(data, path)


def parse_toml(data: bytes, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text: save it again as UTF-8") from None
    except ValueError as error:
        raise UserError(f"{path} is not valid TOML: {error}{_line_of(error, data)}") from None
    except RecursionError:
        raise UserError(f"{path} is not valid TOML: its brackets nest too deeply") from None


def _line_of(error: ValueError, data: bytes) -> str:
    """With escapes, since the trouble is often a character that an editor does not show."""
    if found := re.search(r"at line (\d+)", str(error)):
        line = data.split(b"\n")[int(found[1]) - 1].decode("utf-8-sig").removesuffix("\r")
        return f": {line[:80]!r}"
    return ""
