"""One seat: its plate, its cards and what it has put in."""

from display import theme
from display.geometry import Box
from display.layout.hands import card_places, draw_card, draw_hand, draw_outlines
from display.layout.money import draw_chips
from display.layout.pen import Pen
from display.layout.plates import draw_plate
from display.layout.slots import Slot
from display.scene import Seat


def draw_seat(pen: Pen, seat: Seat, slot: Slot, hand_size: int) -> None:
    name = f"seat {seat.place}"
    places = card_places(slot.cards, max(hand_size, len(seat.cards)))
    if len(seat.cards) < len(places) and not seat.out:
        pen.reuse(draw_outlines, places)
    draw_plate(pen, seat, slot.plate)
    hand = pen.part(f"{name} cards")
    hand.reuse(draw_hand, seat.cards, places)
    pen.anchor(f"bet {seat.place}", slot.bet)
    if chips := seat.won or seat.bet:
        colour = theme.GOLD if seat.won else theme.CREAM
        draw_chips(pen.part(f"{name} bet"), chips, slot.bet, colour)
    if seat.dealer:
        _draw_dealer_button(pen.part("dealer button"), slot.button)
    if seat.offered:
        place = places[min(len(seat.cards), len(places) - 1)].moved(0, slot.reach)
        pen.halo(place, place.w * 0.09, 12, (*theme.GOLD, 230))
        # A lit socket, since it shows empty while the card is on its way.
        pen.part("").slab(place.inset(-3), place.w * 0.09 + 3, theme.FELT, theme.GOLD, 3.5)
        draw_card(hand, seat.offered, place)
        hand.touch(seat.offered.target, place, place.w * 0.09)


def _draw_dealer_button(pen: Pen, box: Box) -> None:
    side = min(box.w, box.h)
    disc = box.holding(side, side)
    pen.halo(disc.moved(0, 1), side / 2, 3, (0, 0, 0, 140))
    pen.slab(disc, side / 2, theme.PAPER, theme.GREY, domed=True)
    pen.text("D", disc, side * 0.62, theme.INK, bold=True)
