import pytest
from msgspec.structs import replace

from display.art.courts import court
from display.scene import Appearance, CardPart, Scene
from engine.cards import DECK
from tests.display.gestures import pixels
from tests.display.samples import SCENES, brag

SILENT = Appearance(motion=False, volume=0)


def rehearse(window):
    return sum(1 for _ in iter(window.prepare, False))


@pytest.mark.parametrize("name", ["flat-exchange-4", "settled-6", "kiosk-playing", "rules"])
def test_a_rehearsal_is_unseen_and_happens_once(open_window, name):
    scene = replace(SCENES[name], look=SILENT)
    window = open_window(scene)
    before = pixels()
    assert rehearse(window)
    window.show(replace(scene, table=replace(scene.table, subtitle="Another hand")))
    window.show(scene)
    window.draw(0)
    assert not rehearse(window)
    assert pixels() == before


def test_no_court_card_is_left_to_be_painted_by_a_press(open_window):
    court.cache_clear()
    table = brag(2)
    window = open_window(Scene(table, look=SILENT))
    rehearse(window)
    painted = court.cache_info().misses
    for card in DECK:
        seats = [replace(seat, cards=(CardPart("", card),)) for seat in table.seats]
        window.show(Scene(replace(table, seats=tuple(seats)), look=SILENT))
        window.draw(0)
    assert court.cache_info().misses == painted > 0
