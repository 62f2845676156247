"""Whatever the commands print or write by default has nothing that must stay hidden."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from controller.screens.pin import stored_pin
from controller.simulator.autoplay import Autoplay
from controller.store.database import FILE_NAME
from engine.cards import format_cards
from hardware.simulated.card_devices import STRANGE_TAG, TAGS
from tests.controller.kiosk.arcade import PIN
from tests.reliability.stores import cards_in, opened


def everything_told(folder, feltwork, hands):
    calls = [("history",), ("report",), ("report", "--csv", "-"), ("audit",), ("audit", "--json")]
    calls += [("history", "--hand", number) for number in range(1, hands + 1)]
    calls += [("history", "--export", folder / "hands.toml")]
    told = "".join([feltwork(*call, "--data", folder).output for call in calls])
    told += feltwork("replay", folder / "hands.toml").output
    files = [*folder.glob("*.toml"), *folder.glob("*.log")]
    return (told + "".join([file.read_text() for file in files])).replace(str(folder), "")


@pytest.mark.parametrize("cards", ["screen", "reader"])
@pytest.mark.parametrize("game", ["brag", "push"])
def test_no_card_that_the_table_kept_face_down_is_told(tmp_path, feltwork, game, cards):
    with opened(tmp_path, "home", cards=cards) as table:
        players = Autoplay(table, Random(2))
        list(players.hands(1, game, 5))
        view = table.hand.view()
        seen = cards_in(format_cards([*view.exposed, *[c for s in view.seats for c in s.cards]]))
        players.start_hand()
        if table.dealer:
            table.dealer.pass_tag(STRANGE_TAG)
            table.dealer.deal(table.croupier.live, 2)
            table.dealer.device.cable.plugged_in = False
        for _ in range(40):
            table.tick(0.1)
    told = everything_told(tmp_path, feltwork, hands=2)
    assert cards_in(told) <= seen
    asked_for = feltwork("history", "--hand", 1, "--all-cards", "--data", tmp_path).stdout
    assert cards_in(asked_for) - seen
    assert not [tag for tag in (*TAGS.values(), STRANGE_TAG) if tag in told]


def test_no_pin_voucher_or_card_of_the_open_hand_is_told(originals, tmp_path, feltwork):
    folder, number = tmp_path / "data", originals.vouchers[1]
    shutil.copytree(originals.root / "kiosk shut", folder)
    with opened(folder, "kiosk") as kiosk:
        digest = stored_pin(kiosk.loop.runtime.books).digest
        kiosk.scan(number[:-1])
        kiosk.kiosk.scanner.scan(f"{number}\xff")
        kiosk.poll(2)
        pages = "".join(map(kiosk.read, ("Event log", "Movements", "Game recall")))
    told = (everything_told(folder, feltwork, hands=3) + pages).replace(" ", "")
    assert "unreadable" in told
    assert not [s for s in (number[4:16], PIN, digest.hex(), *open_deals(originals)) if s in told]
    assert f'"{PIN}"'.encode() not in (folder / FILE_NAME).read_bytes()


def open_deals(originals):
    return [action.split()[-1] for action in originals.stakes["kiosk"][1]]


def test_a_report_of_damage_does_not_quote_a_card(originals, tmp_path, feltwork):
    shutil.copytree(originals.root / "home shut", tmp_path, dirs_exist_ok=True)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute("UPDATE journal SET body = body || x'ff' WHERE kind = 'Acted'")
    for call in (("audit",), ("sim", "--autoplay", 1)):
        told = feltwork(*call, "--data", tmp_path).output.replace(str(tmp_path), "")
        assert ("is damaged" in told, cards_in(told)) == (True, set())
