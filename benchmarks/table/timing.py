"""Readings of both clocks, and what is made of many."""

import time
from collections.abc import Sequence
from typing import NamedTuple


class Lapse(NamedTuple):
    """In seconds. Other programs lengthen the first, and hardly the second."""

    wall: float
    cpu: float


class Stopwatch:
    def __init__(self) -> None:
        self._wall, self._cpu = time.perf_counter(), time.process_time()

    def read(self) -> Lapse:
        return Lapse(time.perf_counter() - self._wall, time.process_time() - self._cpu)


def percentile(lapses: Sequence[Lapse], percent: int) -> Lapse:
    at = len(lapses) * percent // 100
    return Lapse(*[sorted(clock)[at] for clock in zip(*lapses, strict=True)])
