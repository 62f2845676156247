"""What a house game has round its spots: pay tables, meters and the rack of chips."""

from display import theme
from display.art.chips import ChipFace
from display.geometry import Box
from display.layout.pen import CENTRE, LEFT, RIGHT, Pen
from display.scene import PayTable, RackChip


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
