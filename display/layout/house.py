"""A game against the house: the dealer at the top, and one player's spots and cards below."""

from typing import NamedTuple

from display import theme
from display.art.chips import ChipFace
from display.geometry import Box
from display.layout.cloth import draw_cloth, draw_logo
from display.layout.hands import card_places, draw_hand, draw_outlines
from display.layout.pen import LEFT, RIGHT, Pen
from display.layout.seats import draw_plate
from display.layout.spots import draw_spot, draw_spot_summary
from display.scene import CardPart, House, PayTable, RackChip, Seat, Table


class _Plan(NamedTuple):
    logo: Box
    meters: Box
    dealer: Box
    pay_tables: tuple[Box, Box]
    others: Box
    spots: Box
    cards: Box
    plate: Box
    rack: Box


def draw_house(pen: Pen, table: Table, house: House, seats: tuple[Seat, ...], area: Box) -> Box:
    """Tells where an announcement would hide nothing but the logo."""
    draw_cloth(pen, area, 40, 9)
    small_print, inside = area.inset(16, 12).cut_bottom(26 if area.upright else 13, 1)
    others = seats[1:]
    plan = (_portrait if area.upright else _landscape)(inside, len(others))
    pen.reuse(draw_logo, table.title, table.subtitle, table.logo_target, plan.logo)
    pen.reuse(_draw_meters, house.meters, plan.meters)
    for pay_table, box in zip(house.pay_tables, plan.pay_tables, strict=False):
        pen.reuse(_draw_pay_table, pay_table, box)
    pen.reuse(_draw_dealer, house.cards, house.status, table.hand_size, plan.dealer)
    pen.part("small print").text(house.small_print, small_print.inset(12, 0), 10.5, theme.SAGE)
    pen.reuse(_draw_rack, house.rack, plan.rack)
    if others:
        cells = plan.others.grid(len(others), min(len(others), 3 if area.upright else 5), 4)
        for seat, cell in zip(others, cells, strict=True):
            pen.reuse(_draw_other, seat, table.hand_size, cell.at_most(200, cell.h))
    if seats:
        pen.reuse(_draw_near, seats[0], table.hand_size, plan)
    return plan.logo


def _landscape(area: Box, others: int) -> _Plan:
    shares = [66, 86, 112, 90] if others else [106, 0, 132, 120]
    top, strip, middle, bottom = area.rows(shares, 2)
    logo, dealer, meters = top.columns([190, 380, 190], 4)
    first, spots, second = middle.columns([164, 424, 164], 8)
    plate, cards, rack = bottom.columns([164, 410, 176], 8)
    if not others:
        first, second = (Box(box.x, box.y - 24, box.w, box.h + 16) for box in (first, second))
        logo, meters = (box.cut_bottom(28)[1] for box in (logo, meters))
    plate = plate.at_most(plate.w, 66)
    return _Plan(logo, meters, dealer, (first, second), strip, spots, cards, plate, rack)


def _portrait(area: Box, others: int) -> _Plan:
    strip_height = 0 if not others else 86 if others <= 3 else 168
    shares = [56, 112, 76, 0, 104, 84, 58] if others else [60, 132, 116, 0, 128, 124, 62]
    shares[3] = strip_height
    top, tables, dealer, strip, spots, cards, bottom = area.rows(shares, 2 if others else 6)
    logo, meters = top.columns([1, 1], 8)
    first, second = tables.inset(6, 0).columns([1, 1], 14)
    plate, rack = bottom.columns([150, 292], 6)
    return _Plan(logo, meters, dealer, (first, second), strip, spots, cards, plate, rack)


def _draw_cards(pen: Pen, cards: tuple[CardPart, ...], hand_size: int, box: Box) -> None:
    places = card_places(box, max(hand_size, len(cards)))
    draw_outlines(pen, places)
    draw_hand(pen, cards, places)


def _draw_dealer(
    pen: Pen, cards: tuple[CardPart, ...], status: str, hand_size: int, box: Box
) -> None:
    words, row = box.cut_bottom(min(20, box.h * 0.22), 1)
    pen.anchor("pot", row)
    pen.anchor("shoe", row.holding(0, 0, 1, 0))
    _draw_cards(pen.part("dealer's cards"), cards, hand_size, row)
    pen.part("dealer's status").text(status, words, 15, bold=True)


def _draw_near(pen: Pen, seat: Seat, hand_size: int, plan: _Plan) -> None:
    cells = plan.spots.columns([1] * len(seat.spots), 2)
    for number, (spot, cell) in enumerate(zip(seat.spots, cells, strict=True)):
        pen.anchor(f"spot {seat.place} {number}", cell)
        pen.reuse(draw_spot, spot, cell)
    draw_plate(pen, seat, plan.plate)
    _draw_cards(pen.part(f"seat {seat.place} cards"), seat.cards, hand_size, plan.cards)


def _draw_other(pen: Pen, seat: Seat, hand_size: int, box: Box) -> None:
    plate, rest = box.cut_top(min(32, box.h * 0.38), 1)
    bets, cards = rest.cut_bottom(14, 1)
    draw_plate(pen, seat, plate)
    _draw_cards(pen.part(f"seat {seat.place} cards"), seat.cards, hand_size, cards)
    cells = bets.columns([1] * len(seat.spots), 1)
    for number, (spot, cell) in enumerate(zip(seat.spots, cells, strict=True)):
        pen.anchor(f"spot {seat.place} {number}", cell)
        draw_spot_summary(pen.part(f"seat {seat.place} bets"), spot, cell)


def _draw_pay_table(pen: Pen, table: PayTable, box: Box) -> None:
    pen = pen.part(f"pay table {table.title!r}")
    pen.slab(box, 8, (0, 0, 0, 36), theme.FAINT)
    inside = box.inset(3, 2)
    pitch = min(19, inside.h / max(8.15, len(table.rows) + 1.15))
    title, rest = inside.cut_top(pitch * 1.15)
    pen.text(table.title.upper(), title, pitch * 0.72, bold=True, tracking=0.1)
    for number, (hand, odds) in enumerate(table.rows):
        row, rest = rest.cut_top(pitch)
        lit = number == table.lit
        if lit:
            pen.slab(row, 4, theme.GOLD)
        size = max(theme.SMALLEST_TYPE, pitch * 0.72)
        pays, name = row.inset(5, 0).cut_right(pen.width_of(odds, size, bold=True), 4)
        pen.text(hand, name, size, theme.INK if lit else theme.SAGE, LEFT, bold=lit)
        pen.text(odds, pays, size, theme.INK if lit else theme.CREAM, RIGHT, bold=True)


def _draw_meters(pen: Pen, meters: tuple[tuple[str, str], ...], box: Box) -> None:
    if not meters:
        return
    pen = pen.part("meters")
    box = box.at_most(176, len(meters) * 22 + 6, across=1)
    pen.slab(box, 8, theme.PLATE, theme.PLATE_EDGE)
    for (label, amount), row in zip(meters, box.inset(9, 3).rows([1] * len(meters)), strict=True):
        name, value = row.cut_left(min(row.w / 2, pen.width_of(label, 12)), 4)
        pen.text(label, name, 12, theme.SAGE, LEFT)
        pen.text(amount, value, 16, across=RIGHT, bold=True)


def _draw_rack(pen: Pen, rack: tuple[RackChip, ...], box: Box) -> None:
    if not rack:
        return
    pen = pen.part("rack")
    across = len(rack) if box.w > 3 * box.h else -(-len(rack) // 2)
    for chip, cell in zip(rack, box.grid(len(rack), across), strict=True):
        side = min(cell.w, cell.h, 64) - 7
        disc = cell.holding(side, side)
        pen.halo(disc.moved(0, 2), side / 2, 4, (0, 0, 0, 150))
        if chip.chosen:
            pen.slab(disc.inset(-3.5), side, None, theme.GOLD, 2.5)
        pen.put(ChipFace(chip.chips.value, pen.frame.pixels(side)), disc)
        pen.text(chip.chips.text, disc.holding(max(28, side * 0.6), 17), 14, theme.INK, bold=True)
        if chip.target is None:
            pen.slab(disc, side, (0, 20, 10, 80))
        pen.touch(chip.target, cell, side)
