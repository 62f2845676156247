"""A screen that lies on the table: seats along all four edges, each facing its own player."""

from functools import lru_cache
from typing import NamedTuple

from display.geometry import Box
from display.theme import FINGER, GAP

# For each number of seats: how many sit along the bottom, left, top and right edges.
_EDGES = {1: (1, 0, 0, 0), 2: (1, 0, 1, 0), 3: (1, 1, 0, 1), 4: (1, 1, 1, 1), 5: (1, 1, 2, 1)}
_EDGES |= {6: (2, 1, 2, 1), 7: (3, 1, 2, 1), 8: (3, 1, 3, 1), 9: (3, 2, 3, 1)}
RAIL = 7  # Slim, as the real table is all round the screen.
_DEPTH = 2 * FINGER + GAP


class Plan(NamedTuple):
    seats: tuple[tuple[Box, int], ...]  # Each one's box and turn, clockwise from the near one.
    middle: Box
    tools: tuple[Box, ...]
    free_edge: tuple[Box, int] | None  # One where nobody sits, turned to be read from near by.


@lru_cache(maxsize=8)
def flat_plan(area: Box, count: int, deep: bool = False) -> Plan:
    """`deep` keeps a seat's room at the ends even if nobody sits there."""
    counts = _EDGES[count]
    deep = deep or counts[1] > 0
    ends, sides = (_DEPTH, _DEPTH) if deep else (FINGER + 20, _DEPTH + 10)
    left, rest = area.inset(RAIL + 3).cut_left(ends, 4)
    right, rest = rest.cut_right(ends, 4)
    top, rest = rest.cut_top(sides, 3)
    bottom, middle = rest.cut_bottom(sides, 3)
    if deep:
        corner, right = right.cut_top(_DEPTH, 4)
        second, first, _, third = corner.grid(4, 2, GAP)
    else:
        first, second, third = right.holding(FINGER, 3 * FINGER + 2 * GAP, 0.2).rows([1] * 3, GAP)
    edges = (
        reversed(bottom.columns([1] * counts[0], 14)),
        reversed(left.inset(0, 8).rows([1] * counts[1], 8)),
        top.columns([1] * counts[2], 14),
        right.cut_bottom(8)[1].rows([1] * counts[3], 8),
    )
    seats = [(cell, 90 * side) for side, cells in enumerate(edges) for cell in cells]
    near = counts[0] // 2
    free_edge = (top, 0) if not counts[2] else (left.inset(0, 8), 90) if not counts[1] else None
    return Plan(tuple(seats[near:] + seats[:near]), middle, (first, second, third), free_edge)
