"""A game against the house: the dealer at the top, and one player's spots and cards below."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from display import theme
from display.geometry import Box
from display.layout.cloth import draw_cloth, draw_logo
from display.layout.fittings import draw_meters, draw_pay_table, draw_rack
from display.layout.hands import card_places, draw_hand, draw_outlines
from display.layout.pen import Pen
from display.layout.plates import draw_plate
from display.layout.spots import draw_spot, draw_spot_summary
from display.scene import CardPart, House, Seat, Spot, Table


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
    draw_cloth(pen, area, 34, 8)
    small_print, inside = area.inset(14, 11).cut_bottom(26 if area.upright else 13, 1)
    others = seats[1:]
    plan = (_portrait if area.upright else _landscape)(inside, len(others))
    pen.reuse(draw_logo, table.title, table.subtitle, table.logo_target, plan.logo)
    pen.reuse(draw_meters, house.meters, plan.meters)
    for pay_table, box in zip(house.pay_tables, plan.pay_tables, strict=False):
        pen.reuse(draw_pay_table, pay_table, box)
    pen.reuse(_draw_dealer, house.cards, house.status, table.hand_size, plan.dealer)
    pen.part("small print").text(house.small_print, small_print.inset(12, 0), 10.5, theme.SAGE)
    pen.reuse(draw_rack, house.rack, plan.rack)
    if others:
        cells = plan.others.grid(len(others), min(len(others), 3 if area.upright else 5), 5)
        for seat, cell in zip(others, cells, strict=True):
            pen.reuse(_draw_other, seat, table.hand_size, cell.at_most(220, cell.h))
    if seats:
        pen.reuse(_draw_near, seats[0], table.hand_size, plan)
    return plan.logo


@lru_cache(maxsize=2)
def _landscape(area: Box, others: int) -> _Plan:
    if others:
        top, strip, bottom = area.rows([110, 108, 136], 3)
        first, logo, dealer, meters, second = top.columns([160, 96, 248, 96, 160], 3)
        spots, own, rack = bottom.columns([300, 290, 170], 6)
        plate, cards = own.cut_bottom(40, 4)
        plate, dealer = plate.at_most(230, plate.h), dealer.inset(0, 6)
    else:
        top, middle, bottom = area.rows([98, 113, 106], 2)
        logo, dealer, meters = top.columns([160, 452, 160])
        first, spots, second = middle.columns([156, 454, 156], 3)
        first, second = (Box(box.x, box.y - 26, box.w, box.h + 20) for box in (first, second))
        logo, meters = (box.cut_bottom(30)[1] for box in (logo, meters))
        plate, cards, rack = bottom.columns([204, 386, 170], 6)
        plate, strip = plate.at_most(plate.w, 68), top
    return _Plan(logo, meters, dealer, (first, second), strip, spots, cards, plate, rack)


@lru_cache(maxsize=2)
def _portrait(area: Box, others: int) -> _Plan:
    strip_height = 0 if not others else 104 if others <= 3 else 196
    shares = [44, 112, 76, 0, 104, 84, 60] if others else [60, 124, 104, 0, 124, 112, 62]
    shares[3] = strip_height
    top, tables, dealer, strip, spots, cards, bottom = area.rows(shares, 3)
    logo, meters = top.columns([1, 1], 8)
    first, second = tables.inset(4, 0).columns([1, 1], 10)
    plate, rack = bottom.columns([160, 286], 6)
    return _Plan(logo, meters, dealer, (first, second), strip, spots, cards, plate, rack)


def _draw_cards(pen: Pen, cards: tuple[CardPart, ...], hand_size: int, box: Box) -> None:
    places = card_places(box, max(hand_size, len(cards)))
    pen.reuse(draw_outlines, places)
    draw_hand(pen, cards, places)


def _draw_dealer(
    pen: Pen, cards: tuple[CardPart, ...], status: str, hand_size: int, box: Box
) -> None:
    words, row = box.cut_bottom(18, 1)
    pen.anchor("pot", row)
    pen.anchor("shoe", row.holding(0, 0, 1, 0))
    _draw_cards(pen.part("dealer's cards"), cards, hand_size, row)
    pen.part("dealer's status").text(status, words, 15, bold=True)


def _draw_near(pen: Pen, seat: Seat, hand_size: int, plan: _Plan) -> None:
    _draw_spots(pen, draw_spot, seat.place, seat.spots, plan.spots)
    draw_plate(pen, seat, plan.plate)
    _draw_cards(pen.part(f"seat {seat.place} cards"), seat.cards, hand_size, plan.cards)


def _draw_other(pen: Pen, seat: Seat, hand_size: int, box: Box) -> None:
    plate, rest = box.cut_top(34, 1)
    bets, cards = rest.cut_bottom(16, 3)
    draw_plate(pen, seat, plate)
    _draw_cards(pen.part(f"seat {seat.place} cards"), seat.cards, hand_size, cards)
    own = pen.part(f"seat {seat.place} bets")
    own.reuse(_draw_spots, draw_spot_summary, seat.place, seat.spots, bets)


def _draw_spots(
    pen: Pen, draw: Callable[[Pen, Spot, Box], None], place: int, spots: tuple[Spot, ...], box: Box
) -> None:
    cells = box.columns([1] * len(spots), 1)
    for number, (spot, cell) in enumerate(zip(spots, cells, strict=True)):
        pen.anchor(f"spot {place} {number}", cell)
        pen.reuse(draw, spot, cell)
