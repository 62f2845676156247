"""A ring of seats that all face the viewer, with the near one largest."""

from functools import lru_cache

from display.geometry import Box
from display.layout.slots import Slot, side_slot, stacked_slot, wide_slot

# For each number of seats: how many flank the near one, sit up each side, and sit along the top.
_LANDSCAPE = {3: (0, 0, 2), 4: (0, 1, 1), 5: (0, 1, 2), 6: (0, 1, 3), 7: (1, 1, 2)}
_LANDSCAPE |= {8: (1, 1, 3), 9: (1, 1, 4)}


def rail_shape(area: Box, count: int) -> tuple[float, float]:
    """Its radius and width. A full table is squarer, to keep the corner seats' cards on felt."""
    if count < 4:
        return 128, 16
    return (96, 13) if count < 7 and not area.upright else (58, 10)


@lru_cache(maxsize=8)
def upright_slots(area: Box, count: int, hand_size: int) -> tuple[tuple[Slot, ...], Box]:
    """The seats clockwise from the near one, and the room left in the middle."""
    inside = area.inset(rail_shape(area, count)[1] + 3, 4)
    return _portrait(inside, count) if area.upright else _landscape(inside, count, hand_size)


def _landscape(area: Box, count: int, hand_size: int) -> tuple[tuple[Slot, ...], Box]:
    flanks, sides, tops = _LANDSCAPE.get(count, (0, 0, count - 1))
    if tops <= 1 and not sides:
        top, middle, bottom = area.inset(24, 22).rows([96, 106, 138], 2)
        far = [wide_slot(top, hand_size, 14)] * tops
        return (wide_slot(bottom, hand_size, -14), *far), middle.at_most(420, middle.h)
    top, middle, bottom = area.rows([124, 108, 152] if flanks else [140, 110, 134], 3)
    width = tops * 280 if flanks else 700
    along_top = [
        stacked_slot(cell.at_most(250, cell.h), plate_on_top=True)
        for cell in top.at_most(width, top.h).columns([1] * tops, 14 if tops > 3 else 28)
    ]
    left: list[Slot] = []
    right: list[Slot] = []
    if flanks:
        first, near, last = bottom.columns([186, 370, 186], 16)
        nearest = stacked_slot(near)
        left.append(stacked_slot(first.at_most(first.w, 128, down=1)))
        right.append(stacked_slot(last.at_most(last.w, 128, down=1)))
    else:
        nearest = wide_slot(bottom.cut_bottom(18)[1].inset(12, 0), hand_size, -8)
    if sides:
        first, middle, last = middle.columns([242, 286, 242], 2)
        left.append(side_slot(first, on_left=True))
        right.insert(0, side_slot(last, on_left=False))
    return (nearest, *left, *along_top, *right), middle.at_most(420, middle.h)


def _portrait(area: Box, count: int) -> tuple[tuple[Slot, ...], Box]:
    tops = min(count - 1, 1 if count % 2 == 0 else 2)
    sides = (count - 1 - tops) // 2
    shares = [(190, 150, 134, 124)[sides], 300 + 30 * sides, (220, 200, 180, 164)[sides]]
    top, middle, bottom = area.rows(shares, 2)
    along_top = [
        stacked_slot(cell.at_most(220 if sides else 330, cell.h), plate_on_top=True)
        for cell in top.inset(8 if sides else 30, 0).columns([1] * tops, 20)
    ]
    if sides > 2:  # Three pairs leave the pots only the lane between them.
        lane = middle.holding(116, middle.h)
        pairs, middle, between = middle.rows([1] * sides, 3), lane, lane.w + 8
    else:
        pairs, between = middle.rows([1] * (sides + 1), 3), 40
        middle = pairs.pop(min(1, sides))
    cells = [pair.at_most(pair.w, 136).columns([1, 1], between) for pair in pairs]
    left, right = ([stacked_slot(pair[side]) for pair in cells] for side in (0, 1))
    near = stacked_slot(bottom.inset(28, 0))
    return (near, *reversed(left), *along_top, *right), middle.at_most(400, middle.h)
