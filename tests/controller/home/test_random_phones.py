"""The host touches anything on the screen while the phones tap anything on theirs."""

from random import Random

import pytest

from tests.controller.home.hosting import stray
from tests.controller.home.phoning import with_phones
from tests.controller.sitting import audited
from tests.controller.web.browsing import json_parts
from tests.sizes import FULL_SIZE

SITTINGS = [("holdem", "screen"), ("crazy4", "screen"), ("other", "unread"), ("stud", "unread")]


@pytest.mark.parametrize("seed", range(8 if FULL_SIZE else 1))
@pytest.mark.parametrize(("game", "cards"), SITTINGS if FULL_SIZE else SITTINGS[::2])
def test_nothing_that_is_tapped_stops_the_table_or_loses_a_chip(tmp_path, game, cards, seed):
    chance, names = Random(seed), ("Ann", "Bob", "Cy")
    with with_phones(tmp_path / "data", cards=cards, panel=False) as table:
        table.loop.window.draw = lambda now: False
        table.tap("Phones")
        phones = [table.join(name) for name in names]
        table.send(lambda: table.flow.start_game(names, game))
        for _ in range(1000 if FULL_SIZE else 150):
            if chance.random() < 0.25:
                stray(table, chance)
                continue
            phone = chance.choice(phones)
            # Now and then it is a tap on a scene that has since gone.
            scene = phone.scene_at(
                -1 if chance.random() < 0.9 else chance.randrange(len(phone.events))
            )
            found = [*json_parts(scene, "Button"), *json_parts(scene, "CardPart")]
            found += [*json_parts(scene, "Spot"), *json_parts(scene, "Slider")]
            if targets := [each["target"] for each in found if "target" in each]:
                amount = chance.choice((None, chance.randrange(-5, 200)))
                phone.touch(chance.choice(targets), chance.random() < 0.2, amount=amount)
        assert table.loop.runtime.books.last_hand
    assert audited(tmp_path / "data").problems == []
