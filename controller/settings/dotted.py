"""Nested settings as one flat table, under keys such as `super_bonus.flush`."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict


def dotted(table: Struct) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in asdict(table).items():
        if isinstance(value, Struct):
            flat |= {f"{key}.{inner}": each for inner, each in dotted(value).items()}
        else:
            flat[key] = value
    return flat
