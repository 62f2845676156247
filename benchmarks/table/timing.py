"""Reads the wall and CPU clocks, and prints each figure beside its floor and its target."""

import time
from collections.abc import Sequence
from typing import NamedTuple


class Lapse(NamedTuple):
    """In seconds. Other programs lengthen the first, and hardly the second."""

    wall: float
    cpu: float


_NOTHING = Lapse(0, 0)


class Stopwatch:
    def __init__(self) -> None:
        self._wall, self._cpu = time.perf_counter(), time.process_time()

    def read(self) -> Lapse:
        return Lapse(time.perf_counter() - self._wall, time.process_time() - self._cpu)


def percentile(lapses: Sequence[Lapse], percent: int) -> Lapse:
    at = len(lapses) * percent // 100
    return Lapse(*[sorted(clock)[at] for clock in zip(*lapses, strict=True)])


def heading(title: str, *heads: str) -> None:
    print()
    line(title, *heads)


def line(name: str, *cells: str) -> None:
    print(f"{name:50}" + "".join(f"{cell:>10}" for cell in cells).rstrip(), flush=True)


def timed_heading(title: str) -> None:
    heading(title, "Wall ms", "Ratio", "CPU ms", "Ratio", "Target")


def timed(
    name: str,
    lapse: Lapse,
    floor: Lapse,
    target: float,
    plus: Lapse = _NOTHING,
    also: Sequence[Lapse] = (),
) -> None:
    """The ratio is to the floor, once `plus` has been taken off. The wall clock is the judge."""
    wall, cpu = [(own - extra) / bare for own, extra, bare in zip(lapse, plus, floor, strict=True)]
    cells = _ms(lapse.wall), f"{wall:.2f}x", _ms(lapse.cpu), f"{cpu:.2f}x"
    line(name, *cells, f"{target:g}x", missed(wall > target), *[_ms(each.wall) for each in also])


def plain(name: str, lapse: Lapse) -> None:
    line(name, _ms(lapse.wall), "", _ms(lapse.cpu))


def missed(condition: bool) -> str:
    return "MISSED" * condition


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.2f}"
