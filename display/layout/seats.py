"""One seat: its plate, its cards and what it has put in."""

from typing import NamedTuple

from display import theme
from display.geometry import Box
from display.layout.hands import card_places, draw_card, draw_hand, draw_outlines
from display.layout.money import draw_chips
from display.layout.pen import LEFT, RIGHT, Pen
from display.scene import Seat
from display.theme import Colour

_BUTTON = 22  # The dealer button's width.


class Slot(NamedTuple):
    """Where a seat's parts go."""

    plate: Box
    cards: Box
    bet: Box
    button: Box
    reach: float  # How far an offered card lies toward the middle of the table: down is positive.


def stacked_slot(box: Box, *, plate_on_top: bool = False) -> Slot:
    """The plate at the table's edge, the cards inside it, and the bet inside them."""
    outer, inner = (Box.cut_top, Box.cut_bottom) if plate_on_top else (Box.cut_bottom, Box.cut_top)
    plate, rest = outer(box, min(46, max(36, box.h * 0.27)), 2)
    strip, cards = inner(rest, min(28, max(23, box.h * 0.17)), 2)
    plate = plate.at_most(plate.h * 5.2, plate.h)
    button, bet = strip.at_most(plate.w, strip.h).cut_left(_BUTTON, 2)
    bet = bet.cut_right(_BUTTON)[1]
    return Slot(plate, cards, bet, button, strip.h * (0.8 if plate_on_top else -0.8))


def side_slot(box: Box, *, on_left: bool) -> Slot:
    """At the end of the table, where the bet lies beside the cards."""
    beside, rest = (box.cut_right if on_left else box.cut_left)(62, 4)
    plate, cards = rest.cut_bottom(min(42, max(36, box.h * 0.33)), 2)
    button, bet = beside.cut_bottom(plate.h, 2)
    button = button.at_most(_BUTTON, _BUTTON, 0 if on_left else 1)
    return Slot(plate, cards, bet.at_most(bet.w, 46), button, -6)


def wide_slot(box: Box, hand_size: int, reach: float) -> Slot:
    """With an edge to itself: the plate and the bet go either side, and leave the cards tall."""
    places = card_places(box.inset(176, 0), hand_size)
    cards = box.holding(places[-1].right - places[0].x, box.h)
    left, _, right = box.columns([(box.w - cards.w) / 2, cards.w, (box.w - cards.w) / 2])
    plate = left.inset(10, 0).at_most(176, 66, across=1)
    button, bet = right.inset(12, 0).at_most(170, 34, across=0).cut_left(_BUTTON + 4, 6)
    return Slot(plate, cards, bet, button, reach)


def draw_seat(pen: Pen, seat: Seat, slot: Slot, hand_size: int) -> None:
    name = f"seat {seat.place}"
    places = card_places(slot.cards, max(hand_size, len(seat.cards)))
    if not seat.out:
        draw_outlines(pen, places[len(seat.cards) :] or places[:1])
    draw_plate(pen, seat, slot.plate)
    hand = pen.part(f"{name} cards")
    draw_hand(hand, seat.cards, places)
    pen.anchor(f"bet {seat.place}", slot.bet)
    if chips := seat.won or seat.bet:
        colour = theme.GOLD if seat.won else theme.CREAM
        draw_chips(pen.part(f"{name} bet"), chips, slot.bet, colour)
    if seat.dealer:
        _draw_dealer_button(pen.part("dealer button"), slot.button)
    if seat.offered:
        place = places[-1].moved(0, slot.reach)
        pen.halo(place, place.w * 0.09, 10, (*theme.GOLD, 230))
        draw_card(hand, seat.offered, place)
        hand.touch(seat.offered.target, place, place.w * 0.09)


def _draw_dealer_button(pen: Pen, box: Box) -> None:
    side = min(box.w, box.h)
    disc = box.holding(side, side)
    pen.halo(disc.moved(0, 1), side / 2, 3, (0, 0, 0, 140))
    pen.slab(disc, side / 2, theme.PAPER, theme.GREY, domed=True)
    pen.text("D", disc, side * 0.62, theme.INK, bold=True)


def draw_plate(pen: Pen, seat: Seat, box: Box) -> None:
    pen = pen.part(f"seat {seat.place} plate")
    radius = min(12, box.h * 0.26)
    bright: Colour = theme.INK if seat.turn else theme.GREY if seat.out else theme.CREAM
    soft: Colour = bright if seat.turn or seat.out else theme.GOLD if seat.won else theme.SAGE
    edge = theme.WHITE if seat.pressed else theme.GOLD if seat.won else theme.PLATE_EDGE
    if seat.turn or seat.won:
        pen.halo(box, radius, 8, (*theme.GOLD, 150))
    else:
        pen.halo(box.moved(0, 1), radius, 4, (0, 0, 0, 130))
    fill = theme.GOLD if seat.turn else theme.PLATE if seat.out else (30, 37, 38)
    line = 3 if seat.pressed else 2 if seat.won else 1
    pen.slab(box, radius, fill, edge if line > 1 or not seat.turn else None, line, domed=True)
    pen.anchor(f"stack {seat.place}", box)
    pen.touch(seat.target, box, radius)
    _letter_plate(pen, seat, box.inset(min(10, box.w * 0.045), 2), bright, soft)
    if seat.clock is not None:
        track = box.inset(radius, 1).cut_bottom(3)[0]
        left = track.cut_left(track.w * min(1, max(0, seat.clock)))[0]
        pen.slab(left, 1.5, theme.RED if seat.clock < 0.25 else bright)


def _letter_plate(pen: Pen, seat: Seat, box: Box, bright: Colour, soft: Colour) -> None:
    """A tall plate has a line each for name, stack and status; on a low one the first two share."""
    if box.h > 52:
        size = 17.0
        lines = box.inset(0, 1).rows([20, 22, 17]) if seat.status else box.inset(0, 8).rows([1, 1])
        name, stack, status = lines[0], lines[1], lines[-1]
        pen.text(seat.stack.text, stack, 19, bright, LEFT, bold=True)
    else:
        size = min(17, box.h * 0.44)
        top, status = box.rows([54, 46]) if seat.status else (box.at_most(box.w, size * 1.3), box)
        width = min(pen.width_of(seat.stack.text, size, bold=True), box.w * 0.45)
        stack, name = top.cut_right(width, 5)
        pen.text(seat.stack.text, stack, size, bright, RIGHT, bold=True)
    if seat.computer:
        mark, name = name.cut_left(size * 0.85, 4)
        pen.icon("robot", mark, soft)
    pen.text(seat.name, name, size, bright, LEFT)
    pen.text(seat.status, status, size * 0.86, soft, LEFT, bold=bool(seat.won))
