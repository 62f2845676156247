import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.controller.kiosk.arcade import arcade, held, owed_by_the_meters
from tests.controller.kiosk.story import state

ROOT = Path(__file__).parents[3]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the story forks")
def test_a_kill_before_or_after_any_commit_changes_no_card_and_no_cent(tmp_path):
    story = [sys.executable, "-m", "tests.controller.kiosk.story", tmp_path]
    subprocess.run(story, cwd=ROOT, check=True)
    seen = set()
    for folder in sorted(tmp_path.iterdir()):
        note = folder / "committed.json"
        with arcade(folder, seed=None) as kiosk:
            now = state(kiosk)
            then = json.loads(note.read_text()) if note.exists() else now | {"credit": 0}
            seen.add((then["playing"], bool(then["voucher"]), then["claiming"]))
            if then["claiming"]:  # The restart has put the stored claim again.
                worth = then["meters"]["Vouchers out"]
                then["meters"]["Vouchers in"] = worth
                then |= {"credit": worth, "claiming": False}
            assert now == then
            assert held(kiosk) == owed_by_the_meters(kiosk.meters)
            if now["playing"]:
                assert [part.card for part in kiosk.table.seats[0].cards] == then["cards"][0]
                kiosk.play()
                assert [part.card for part in kiosk.table.house.cards] == then["cards"][1]
            if now["voucher"]:
                if kiosk.scene.sheet:
                    assert now["voucher"] in kiosk.words.replace(" ", "")
                    kiosk.tap("Done", "Yes")
                kiosk.scan(now["voucher"])
                kiosk.scan(now["voucher"])
                assert kiosk.credit == kiosk.meters["Vouchers in"] == now["meters"]["Vouchers out"]
    assert len(seen) == 4
