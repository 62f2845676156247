"""Writes hand files, and knows one that it wrote from one that a person typed."""

import re
from collections.abc import Iterable
from pathlib import Path

from controller.system.outputs import Kind, output_file

# An export numbers its hands and gives each item of a list a line. Only a real hand has a time.
_FIRST_HAND = r'\[\d+\]\ngame = "\w+"\n(?:.+\n)*?finishing_stacks = \[\n(?: {4}\d+,\n)+\]\n'
_TIME = r"(?:.+\n)*?time = "
PLAYED = Kind("export of played hands", re.compile(f"{_FIRST_HAND}{_TIME}").match)
SIMULATED = Kind("export of simulated hands", re.compile(f"{_FIRST_HAND}(?!{_TIME})").match)


def write_hands(path: Path, kind: Kind, texts: Iterable[str]) -> None:
    with output_file(path, kind) as file:
        for at, text in enumerate(texts):
            file.write(f"\n{text}" if at else text)
