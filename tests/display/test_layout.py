from itertools import product

import pygame
import pytest
from msgspec.structs import astuple, replace

from display import theme
from display.art.cards import CardArt, DeckStyle
from display.art.felt import Felt
from display.layout.screen import Viewport, lay_out
from display.scene import Button, CardPart, Chips, Prompt, Scene, Seat, Sheet, Table, Text
from engine.cards import parse_cards
from tests.display.card_room import GAMES, dealt, seat_counts
from tests.display.layout_check import LEAST_CONTRAST, SIZES, contrast, layout_problems
from tests.display.samples import PANEL, SCENES, brag, crazy4, exchange, push

SMALL = SIZES[0]


def sprites(scene, size=SMALL):
    return lay_out(scene, Viewport(size), {}).front


def cards(scene):
    return [sprite for sprite in sprites(scene) if isinstance(sprite.art, CardArt)]


def watched(onlookers):
    idle = [Seat(6 + number, "Sam", Chips(900, "900")) for number in range(onlookers)]
    return replace(crazy4(6, settled=True), flat=True, onlookers=tuple(idle))


def kinds(scene):
    return {problem.split(":")[0] for problem in layout_problems(scene, SMALL)}


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_samples_are_sound(name, size):
    assert layout_problems(SCENES[name], size) == []


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("size", SIZES[:2] + SIZES[3:], ids=str)
def test_every_number_of_seats_is_sound(size, flat):
    tables = [brag(count, flat) for count in range(2, 9)]
    tables += [exchange(count, flat) for count in range(4, 10)]
    for count, settled in product(range(1, 7), (False, True)):
        tables.append(replace(crazy4(count, settled), flat=flat))
    tables += [watched(count) for count in (1, 2, 3) if flat]
    assert [problem for table in tables for problem in layout_problems(Scene(table), size)] == []


def test_the_simulator_panel_is_sound():
    assert layout_problems(replace(SCENES["brag-2"], panel=PANEL), (1100, 480), 3 / 11) == []


def test_the_check_finds_clipped_text():
    assert kinds(Scene(replace(brag(), prompt=Prompt("Far too much to say. " * 40)))) == {"clipped"}


def test_the_check_finds_clipped_text_on_a_later_page():
    rows = (*[(Button("Fine"),)] * 12, (Button("W" * 200),))
    assert kinds(Scene(sheet=Sheet("Long", rows))) == {"clipped"}


def test_the_check_finds_parts_that_overlap():
    table = crazy4()
    (pay_table, _) = table.house.pay_tables
    house = replace(table.house, pay_tables=(replace(pay_table, rows=pay_table.rows * 4),))
    assert "overlap" in kinds(Scene(replace(table, house=house)))


def test_the_check_finds_a_small_target():
    row = (Button("a", "a"), Button("b", "b"), Button("c", "c"), Text("", width=20))
    assert kinds(Scene(sheet=Sheet("Narrow", (row,)))) == {"small target"}


def test_the_check_finds_low_contrast(monkeypatch):
    monkeypatch.setattr(theme, "SAGE", (60, 130, 100))
    assert kinds(Scene(sheet=Sheet("Faint", (), subtitle="Green on green"))) == {"contrast"}


def test_contrast_is_measured_as_wcag_does():
    assert contrast(theme.BLACK, theme.WHITE) == pytest.approx(21)
    assert contrast((118, 118, 118), theme.WHITE) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("four_colours", [False, True])
def test_every_suit_is_readable_on_a_dimmed_card(open_window, four_colours):
    open_window(Scene())
    for card in parse_cards("2c2d2h2s"):
        picture = CardArt((50, 70), card, DeckStyle(four_colours), small=True, dimmed=True).paint()
        x, y = picture.get_rect().center
        suit, paper = picture.get_at((x - 4, y + 16)), picture.get_at((x + 20, y))
        assert contrast(suit, paper) >= LEAST_CONTRAST


@pytest.mark.parametrize("flat", [False, True])
def test_nine_hands_of_five_stay_readable_on_the_smallest_screen(flat):
    shown = cards(Scene(push(9, flat)))
    assert len(shown) == 45
    assert min(sprite.art.size[0] for sprite in shown) >= 36
    for at, sprite in enumerate(shown):
        rect = sprite.box.rect()
        covered = [rect.clip(later.box) for later in shown[at + 1 :]]
        assert sum(each.w * each.h for each in covered) <= 0.21 * rect.w * rect.h


@pytest.mark.parametrize("size", SIZES[::3], ids=str)
@pytest.mark.parametrize(
    "table",
    [push(count) for count in range(4, 10)]
    + [dealt(count, *GAMES[game]) for game in GAMES for count in seat_counts(game)],
    ids=lambda table: f"{len(table.seats)} of {table.hand_size} and {table.board_size}",
)
def test_every_seat_is_inside_the_rail(table, size):
    drawn = sprites(Scene(table), size)
    (cloth,) = [sprite for sprite in drawn if isinstance(sprite.art, Felt)]
    spine, radius = cloth.box.inset(cloth.art.radius), cloth.art.radius - cloth.art.rail
    for sprite in drawn:
        if sprite.part.startswith("seat") and sprite.art:
            x, y, w, h = astuple(sprite.box)
            assert max(map(spine.distance, product((x, x + w), (y, y + h)))) <= radius, sprite.part


def test_on_a_flat_crazy_4_cards_stay_at_their_edges_and_only_the_middle_turns():
    table, turns, hands = watched(1), [], set()
    for place in (0, 2, 3):
        drawn = sprites(Scene(replace(table, near=place, prompt=Prompt("Play?", place=place))))
        turns += {each.turn for each in drawn if each.part == "prompt"}
        hands.add(tuple(each for each in drawn if each.part.startswith("seat") and each.key))
    assert turns == [0, 90, 180]
    assert len(hands) == 1
    assert {each.turn for each in hands.pop()} == {0, 90, 180, 270}


def test_the_tray_never_shows_a_lifted_corner():
    known = [sprite for sprite in cards(Scene(exchange(place=1))) if sprite.art.peeking]
    assert [(sprite.part, sprite.art.card < 52) for sprite in known] == [
        ("seat 1 cards", True),
        ("tray", False),
    ]


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_kiosk_has_main_targets_two_fingers_wide(size):
    main = {"fold", "play", "Ante", "Play"}
    boxes = [each.box for each in sprites(SCENES["kiosk-playing"], size) if each.target in main]
    assert len(boxes) == len(main)
    assert min(min(box.w, box.h) for box in boxes) >= 2 * theme.FINGER * Viewport(size).scale - 2


@pytest.mark.parametrize("flat", [False, True])
def test_only_a_flat_table_underlines_its_sixes_and_nines(open_window, flat):
    open_window(Scene())
    cards = tuple([CardPart(str(card), card) for card in parse_cards("6c 9c 8c")])
    table = Table("", (Seat(0, "Ann", Chips(1, "1"), cards),), 0, 3, flat=flat)
    sprites = lay_out(Scene(table), Viewport((800, 480)), {}).table
    drawn = [each.art for each in sprites if isinstance(each.art, CardArt)]
    pixels = [
        [
            pygame.image.tobytes(each.paint(), "RGBA")
            for each in (art, replace(art, deck=DeckStyle()))
        ]
        for art in drawn
    ]
    assert [mine != plain for mine, plain in pixels] == [flat, flat, False]
