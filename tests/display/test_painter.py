from random import Random

import pytest
from pygame import Surface

from display import theme
from display.art import Art
from display.art.felt import Backdrop
from display.art.shapes import Fill, Halo, Slab
from display.geometry import Box
from display.painter import Painter
from display.scene import Scene
from display.sprite import Sprite
from tests.display.gestures import pixels
from tests.display.samples import SCENES

SIZE = (200, 120)


def patch(x, y, colour):
    return Sprite(Fill((40, 30), colour), Box(x, y, 40, 30))


def painted_afresh(sprites):
    painter = Painter(Surface(SIZE))
    painter.paint(sprites)
    return pixels(painter.canvas)


def test_partial_redraws_equal_a_full_one():
    random = Random(1)
    ground = Sprite(Fill(SIZE, (0, 90, 0)), Box(0, 0, *SIZE))
    pool = [
        patch(random.randrange(-20, 190), random.randrange(-20, 110), tuple(random.randbytes(4)))
        for _ in range(14)
    ]
    painter = Painter(Surface(SIZE))
    for _ in range(200):
        sprites = [ground, *random.sample(pool, random.randrange(len(pool)))]
        painter.paint(sprites)
        assert pixels(painter.canvas) == painted_afresh(sprites)


def random_strip(random):
    size = random.randrange(1, 700), random.randrange(2, 400)
    colour, edge = (tuple(random.randbytes(random.choice((3, 4)))) for _ in range(2))
    radius, line = random.choice((0, 8, 30, 999)), random.randrange(1, 5)
    art = random.choice(
        [
            Fill(size, colour),
            Halo(size, radius, 2 * line, colour),
            Slab(size, radius, colour, edge, line),
            Slab(size, radius, colour, domed=True),
            Slab(size, radius, None, edge, line),
        ]
    )
    box = Box(random.randrange(600), random.randrange(400), 0, 0)
    return Sprite(art, box, random.choice((0, 90, 180, 270)))


def test_tiles_and_passing_over_what_is_hidden_change_no_pixel(open_window):
    open_window(Scene())
    random, painter = Random(1), Painter(Surface((600, 400)))
    painter.canvas.fill(theme.ROOM)
    backdrop = Sprite(Backdrop((500, 300), 45), Box(300, 200, 0, 0))
    for _ in range(40):
        sprites = [backdrop, *[random_strip(random) for _ in range(6)]]
        painter.paint(sprites)
        plain = Surface(painter.canvas.size)
        plain.fill(theme.ROOM)
        for sprite in sprites:
            whole = sprite.art.paint_turned(sprite.turn)
            plain.blit(whole, (sprite.box.x + -whole.width // 2, sprite.box.y + -whole.height // 2))
        assert pixels(painter.canvas) == pixels(plain)


def test_only_what_changed_is_redrawn():
    painter, still = Painter(Surface(SIZE)), patch(150, 80, (9, 9, 9))
    painter.paint([still, patch(0, 0, (200, 0, 0))])
    assert painter.paint([still, patch(10, 0, (200, 0, 0))]) == [(0, 0, 50, 30)]
    assert painter.paint([still, patch(10, 0, (200, 0, 0))]) == []


def test_art_is_painted_once_until_newer_art_crowds_it_out():
    painted = []

    class Counted(Art, frozen=True):
        number: int

        def paint(self):
            painted.append(self.number)
            return Surface((100, 60))

    painter = Painter(Surface(SIZE))
    for number in (0, 1, 0, 1, *range(2, 11), 0):
        painter.paint([Sprite(Counted(number), Box(0, 0, *SIZE))])
    assert painted == [*range(11), 0]


@pytest.mark.parametrize("rotation", [0, 90])
def test_interrupted_animations_end_in_the_picture_of_the_last_scene(open_window, rotation):
    random, now = Random(rotation), 0.0
    for _ in range(4):
        window = open_window(Scene(), rotation=rotation)
        for scene in random.sample(list(SCENES.values()), 6):
            window.show(scene)
            for _ in range(3):
                window.draw(now := now + random.uniform(0, 0.15))
        while window.draw(now := now + 0.05):
            pass
        settled = pixels()
        open_window(scene, rotation=rotation)
        assert settled == pixels()
