"""Remakes the pictures in the docs. Given a folder, it draws every screen there at every size."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from display.window import Window
from tests.controller.screens import card_room, home, kiosk, tournament, troubles
from tests.controller.screens.showcase import showcase
from tests.display.layout_check import SIZES

FOLDER = Path(__file__).parents[3] / "docs" / "pictures"
WALKS = (*home.WALKS, *card_room.WALKS, *tournament.WALKS, *kiosk.WALKS, *troubles.WALKS, showcase)


def both_layouts(scene):
    scene = replace(scene, panel=None)
    yield "upright", scene
    if scene.table and not scene.sheet and (scene.table.seats + scene.table.onlookers)[1:]:
        yield "flat", replace(scene, table=replace(scene.table, flat=True))


def scenes_of(walks):
    scenes = {}
    for walk in walks:
        with TemporaryDirectory() as folder:
            scenes |= {name: table.scene for name, table in walk(Path(folder))}
    return scenes


def draw(size, scenes):
    window = Window(size)
    for path, scene in scenes.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        window.show(replace(scene, panel=None))
        window.screenshot(path)
    window.close()


def main(everything=None):
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    if not everything:
        # The nap of the felt makes a PNG far larger than a JPEG.
        shots = {FOLDER / f"{name}.jpg": scene for name, scene in scenes_of([showcase]).items()}
        draw((1024, 576), shots)
        return
    scenes = scenes_of(WALKS)
    for size in SIZES:
        folder = Path(everything, "{}x{}".format(*size))
        shots = {
            folder / f"{name}-{layout}.png": shown
            for name, scene in scenes.items()
            for layout, shown in both_layouts(scene)
        }
        draw(size, shots)


if __name__ == "__main__":
    main(*sys.argv[1:])
