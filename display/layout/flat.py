"""A screen that lies on the table: seats along all four edges, each facing its own player."""

from functools import lru_cache

from display.geometry import Box
from display.theme import FINGER, GAP

# For each number of seats: how many sit along the bottom, left, top and right edges.
_EDGES = {1: (1, 0, 0, 0), 2: (1, 0, 1, 0), 3: (1, 1, 0, 1), 4: (1, 1, 1, 1), 5: (1, 1, 2, 1)}
_EDGES |= {6: (2, 1, 2, 1), 7: (3, 1, 2, 1), 8: (3, 1, 3, 1), 9: (3, 2, 3, 1)}
_CORNER = 2 * FINGER + GAP


@lru_cache(maxsize=8)
def flat_places(area: Box, count: int) -> tuple[tuple[tuple[Box, int], ...], Box, Box]:
    """Each seat's box and turn, clockwise from the near one; the middle; the corner for tools."""
    area = area.inset(5)
    counts = _EDGES[count]
    depth = 140 if count < 3 else 126 if count < 7 else _CORNER + 2
    left, rest = area.cut_left(depth, 4)
    right, rest = rest.cut_right(depth, 4)
    top, rest = rest.cut_top(depth, 3)
    bottom, middle = rest.cut_bottom(depth, 3)
    corner = right.holding(_CORNER, _CORNER, 1, 0).moved(-2, 2)
    right = right.inset(0, _CORNER + 4)
    edges = (
        reversed(bottom.columns([1] * counts[0], 8)),
        reversed(left.inset(0, 24).rows([1] * counts[1], 8)),
        top.columns([1] * counts[2], 8),
        right.rows([1] * counts[3], 8),
    )
    places = [(cell, 90 * side) for side, cells in enumerate(edges) for cell in cells]
    first = counts[0] // 2
    return tuple(places[first:] + places[:first]), middle, corner
