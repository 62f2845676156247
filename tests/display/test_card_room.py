import pygame
import pytest
from msgspec.structs import replace

from display.art.cards import CardArt
from display.layout.screen import Viewport, lay_out
from display.scene import Scene
from engine.cards import UNKNOWN, parse_cards
from tests.display.card_room import GAMES, dealt, moments, seat_counts
from tests.display.layout_check import SIZES, layout_problems

SMALL = SIZES[0]


def cards(table, size=SMALL):
    drawn = lay_out(Scene(table), Viewport(size), {}).table
    return {each.key: each for each in drawn if isinstance(each.art, CardArt)}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("size", "flat"), [(SMALL, False), (SMALL, True), (SIZES[3], False)])
def test_every_number_of_seats_is_sound(game, size, flat):
    problems = [
        f"{count} seats, {name}: {problem}"
        for count in seat_counts(game)
        for name, table in moments(game, count, flat).items()
        for problem in layout_problems(Scene(table), size)
    ]
    assert problems == []


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("size", SIZES[::3], ids=str)
@pytest.mark.parametrize(("count", "game", "least"), [(9, "omaha", 34), (8, "stud", 33)])
def test_the_fullest_tables_stay_readable(count, game, least, size, flat):
    held, board = GAMES[game]
    shown = cards(dealt(count, held, board, board, flat=flat), size).values()
    assert len(shown) == count * held + board
    widths = [each.art.size[0] / Viewport(size).scale for each in shown if each.part != "board"]
    assert min(widths) >= least


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("count", [2, 6, 9])
def test_no_card_shifts_as_the_board_comes_and_the_turn_goes_round(count, flat):
    river = cards(dealt(count, 2, 5, 5, flat=flat))
    for asked in range(count):
        flop = cards(dealt(count, 2, 5, 3, asked, flat))
        assert len(flop) == len(river) - 2
        assert all(sprite == river[key] for key, sprite in flop.items())


@pytest.mark.parametrize("small", [False, True])
def test_a_wild_card_is_marked_on_its_face_and_its_lifted_corner_but_never_its_back(
    open_window, small
):
    open_window(Scene())

    def marked(art):
        plain, wild = (replace(art, wild=each).paint() for each in (False, True))
        return pygame.image.tobytes(plain, "RGBA") != pygame.image.tobytes(wild, "RGBA")

    face = CardArt((50, 70), *parse_cards("2h"), small=small)
    assert marked(face)
    assert marked(replace(face, peeking=True))
    assert not marked(replace(face, card=UNKNOWN, peeking=True))


def test_only_the_private_cards_of_a_long_hand_are_banded():
    banded = [key for key, sprite in cards(dealt(8, 7, 1)).items() if sprite.art.banded]
    assert banded == ["card 0.0", "card 0.1", "card 0.6"]
