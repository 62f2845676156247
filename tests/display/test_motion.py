import pytest
from msgspec.structs import replace

from display.art.cards import CardArt
from display.art.chips import Pile
from display.layout.screen import Viewport, lay_out
from display.motion import SECONDS, ChipMove, Motion, chip_moves
from display.scene import Appearance, Scene
from engine.cards import UNKNOWN
from tests.display.samples import brag, chips, crazy4, hand

TABLE = brag()


def with_seat(place, table=TABLE, **changes):
    seats = [replace(seat, **changes) if seat.place == place else seat for seat in table.seats]
    return replace(table, seats=tuple(seats))


def frames(before, after, kind, times=(0, 0.25, 0.5, 0.75, 0.99)):
    """For each moment of the change, the sprites of that kind which are not at rest."""
    old, new = (lay_out(Scene(each), Viewport((800, 480)), {}).table for each in (before, after))
    motion = Motion()
    motion.jump(old)
    motion.glide(new, chip_moves(before, after), 28, 0)
    moments = [motion.frame(new, time * SECONDS) for time in times]
    assert motion.frame(new, 1) == new
    assert not motion.moving
    return [[s for s in each if isinstance(s.art, kind) and s not in new] for each in moments]


def test_a_new_card_slides_from_the_middle_and_slows_down():
    moments = frames(with_seat(1, cards=()), with_seat(1, cards=hand(1, "??")), CardArt)
    heights = [card.box.y for (card,) in moments]
    assert heights == sorted(heights, reverse=True)
    assert heights[0] - heights[1] > heights[2] - heights[3]


def test_cards_are_dealt_one_after_another():
    moments = frames(with_seat(1, cards=()), TABLE, CardArt, (0.1, 0.3, 0.5))
    assert [len(cards) for cards in moments] == [1, 2, 3]


def test_a_card_turns_over_by_way_of_its_edge():
    before, after = (with_seat(1, cards=hand(1, text)) for text in ("??", "As"))
    cards = [card for (card,) in frames(before, after, CardArt, (0.1, 0.49, 0.9))]
    assert [card.art.face_up for card in cards] == [False, False, True]
    assert cards[1].squeeze < 0.1 < cards[0].squeeze


def test_folded_cards_leave_face_down():
    moments = frames(TABLE, with_seat(0, cards=()), CardArt)
    assert all([card.art.card for card in cards] == [UNKNOWN] * 3 for cards in moments)


def test_a_peek_opens_and_shuts_at_once():
    peeking = with_seat(1, cards=hand(1, "AsKsQs", peeking=True))
    assert not any(frames(TABLE, peeking, CardArt) + frames(peeking, TABLE, CardArt))


def test_a_bet_travels_from_the_plate():
    across = [pile.box.x for (pile,) in frames(TABLE, with_seat(0, bet=chips(60)), Pile)]
    assert across == sorted(across)
    assert across[0] < 400 < across[-1]


@pytest.mark.parametrize(
    ("changes", "payments"),
    [
        ({"bet": chips(60), "stack": chips(940)}, [ChipMove("stack 0", "bet 0", 40)]),
        ({"stack": chips(975)}, [ChipMove("stack 0", "pot", 5)]),
        ({"bet": None}, [ChipMove("bet 0", "pot", 20)]),
        ({"won": chips(135)}, [ChipMove("pot", "bet 0", 135)]),
        ({"status": "Checked"}, []),
    ],
)
def test_payments_round_a_pot(changes, payments):
    assert chip_moves(TABLE, with_seat(0, **changes)) == payments


def test_the_house_pays_and_takes_spot_by_spot():
    assert chip_moves(crazy4(), crazy4(settled=True)) == [
        ChipMove("pot", "spot 0 0", 25),
        ChipMove("spot 0 2", "pot", 10),
        ChipMove("pot", "spot 0 3", 25),
    ]


@pytest.mark.parametrize("motion", [True, False])
def test_motion_can_be_turned_off_and_never_delays_a_target(open_window, motion):
    window = open_window(Scene(with_seat(0, cards=())))
    window.show(Scene(TABLE, look=Appearance(motion=motion)))
    assert window.draw(1) is motion
    assert "card 2" in window.targets()
