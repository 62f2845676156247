"""What a house game has on its felt: betting spots, pay tables, meters and the rack of chips."""

from display import theme
from display.art.chips import ChipFace, stacks_for
from display.geometry import Box
from display.layout.money import draw_pile
from display.layout.pen import CENTRE, LEFT, RIGHT, Pen
from display.scene import BetResult, PayTable, RackChip, Spot
from display.theme import Colour

# The fill and lettering of a settled bet.
_SETTLED: dict[BetResult | None, tuple[Colour, Colour]] = {
    BetResult.WON: (theme.GOLD, theme.INK),
    BetResult.LOST: (theme.RED, theme.WHITE),
}
_UNSETTLED = (theme.PLATE, theme.CREAM)
_WELL = (6, 56, 38)


def draw_spot(pen: Pen, spot: Spot, box: Box) -> None:
    """A ring, with its name across the top of it and its hint or result across the bottom."""
    pen = pen.part(f"spot {spot.label!r}")
    side = min(box.w - 4, box.h - 18)
    circle = box.holding(side, side)
    _draw_ring(pen, spot, circle)
    label = spot.label.upper()
    if box.w > 100:
        _draw_tag(pen, label, 12, (_WELL, theme.CREAM), circle.y + 1, box)
    else:
        pen.text(label, Box(box.x, circle.y - 29, box.w, 27), 11, bold=True)
    if spot.chips:
        pile, amount = circle.holding(side * 0.8, side * 0.66, down=0.44).rows([5, 3])
        draw_pile(pen, stacks_for(spot.chips.value, 3), pile)
        pen.text(spot.chips.text, amount, 19, bold=True)
    elif spot.awaited:
        pen.text("TAP", circle.inset(side * 0.2), side * 0.24, theme.INK, bold=True)
    elif spot.target:
        pen.text("+", circle.inset(side * 0.24), side * 0.4, theme.SAGE)
    if spot.outcome:
        result = f"{spot.outcome.value} {spot.won.text}" if spot.won else spot.outcome.value
        _draw_tag(pen, result, 14, _SETTLED.get(spot.outcome, _UNSETTLED), circle.bottom - 1, box)
    elif spot.hint and box.w > 100:
        _draw_tag(pen, spot.hint, 11, (_WELL, theme.SAGE), circle.bottom - 1, box)
    else:
        pen.text(spot.hint, Box(box.x + 3, circle.bottom + 2, box.w - 6, 27), 11, theme.SAGE)
    pen.touch(spot.target, box, 14, spot.hold)


def _draw_ring(pen: Pen, spot: Spot, circle: Box) -> None:
    line: tuple[Colour, float] = (theme.CREAM, 2) if spot.target else (theme.PRINT, 1.5)
    if spot.outcome is BetResult.WON or spot.awaited:
        pen.halo(circle, circle.w / 2, 7, (*theme.GOLD, 130))
        line = theme.GOLD, 2
    pen.slab(circle, circle.w, _WELL, *((theme.SKY, 4) if spot.cursor else line))
    pen.slab(circle.inset(6), circle.w, theme.GOLD if spot.awaited else None, theme.FAINT)


def _draw_tag(
    pen: Pen, text: str, size: float, colours: tuple[Colour, Colour], y: float, within: Box
) -> None:
    height = size + 6
    line = Box(within.x + 1, y - height / 2, within.w - 2, height)
    tag = line.at_most(pen.width_of(text, size, bold=True) + 16, height)
    pen.slab(tag, height, colours[0], theme.FAINT)
    pen.text(text, tag.inset(3, 0), size, colours[1], bold=True)


def draw_spot_summary(pen: Pen, spot: Spot, box: Box) -> None:
    """Draw a spot small: only its stake, or one word for its result."""
    if spot.chips is None:
        pen.slab(box, 4, None, theme.SKY if spot.cursor else theme.FAINT)
    else:
        fill, letters = _SETTLED.get(spot.outcome, _UNSETTLED)
        stake = spot.chips.figure if box.w < 44 else spot.chips.text
        pen.slab(box, 4, fill, theme.SKY if spot.cursor else None)
        pen.text(spot.outcome.value if spot.outcome else stake, box.inset(1, 0), 12, letters)
    pen.touch(spot.target, box, 4, spot.hold)


def draw_pay_table(pen: Pen, table: PayTable, box: Box) -> None:
    pen = pen.part(f"pay table {table.title!r}")
    pen.slab(box, 8, (0, 0, 0, 46), theme.FAINT)
    inside = box.inset(3, 2)
    pitch = min(22, inside.h / max(8.15, len(table.rows) + 1.15))
    size = max(theme.SMALLEST_TYPE, min(pitch * 0.82, box.w / 11.8))
    title, rest = inside.cut_top(pitch * 1.15)
    pen.text(table.title.upper(), title, size, bold=True, tracking=0.1)
    for number, (hand, odds) in enumerate(table.rows):
        row, rest = rest.cut_top(pitch)
        lit = number == table.lit
        if lit:
            pen.slab(row, 4, theme.GOLD)
        pays, name = row.inset(4, 0).cut_right(pen.width_of(odds, size, bold=True), 4)
        pen.text(hand, name, size, theme.INK if lit else theme.SAGE, LEFT, bold=lit)
        pen.text(odds, pays, size, theme.INK if lit else theme.CREAM, RIGHT, bold=True)


def draw_meters(pen: Pen, meters: tuple[tuple[str, str], ...], box: Box) -> None:
    """In a narrow box each amount goes under its label."""
    if not meters:
        return
    pen = pen.part("meters")
    narrow = box.w < 120
    box = box.at_most(box.w, len(meters) * (34 if narrow else 24) + 6)
    pen.slab(box, 8, theme.PLATE, theme.PLATE_EDGE)
    for (label, amount), row in zip(meters, box.inset(8, 3).rows([1] * len(meters)), strict=True):
        width = min(row.w / 2, pen.width_of(label, 12))
        name, value = row.rows([3, 4]) if narrow else row.cut_left(width, 4)
        pen.text(label, name, 12, theme.SAGE, CENTRE if narrow else LEFT)
        pen.text(amount, value, 16, across=CENTRE if narrow else RIGHT, bold=True)


def draw_rack(pen: Pen, rack: tuple[RackChip, ...], box: Box) -> None:
    if not rack:
        return
    pen = pen.part("rack")
    across = len(rack) if box.w > 3 * box.h else -(-len(rack) // 2)
    box = box.at_most(box.w, 2 * theme.FINGER + 2)
    for chip, cell in zip(rack, box.grid(len(rack), across), strict=True):
        side = min(cell.w, cell.h, 64) - 6
        disc = cell.holding(side, side)
        if chip.chosen:
            pen.halo(disc, side / 2, 8, (*theme.GOLD, 220))
            pen.slab(disc.inset(-3), side, None, theme.GOLD, 3)
        else:
            pen.halo(disc.moved(0, 2), side / 2, 4, (0, 0, 0, 150))
        pen.put(ChipFace(chip.chips.value, pen.frame.pixels(side)), disc)
        pen.text(chip.chips.text, disc.holding(max(28, side * 0.6), 17), 14, theme.INK, bold=True)
        if chip.target is None:
            pen.slab(disc, side, (0, 20, 10, 80))
        pen.touch(chip.target, cell, side)
