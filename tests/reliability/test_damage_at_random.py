import re
import shutil
from collections import Counter
from random import Random

import pytest

from controller.store.database import FILE_NAME, WRITE_AHEAD_FILE
from controller.store.high_water import high_water
from controller.system.errors import UserError
from tests.reliability.stores import at_stake, opened, stored_bytes
from tests.sizes import FULL_SIZE

SECRET = re.compile(r"(?:[2-9TJQKA][cdhs]){2}|[0-9]{15}")


def damage(file, chance):
    data = bytearray(file.read_bytes())
    while not data[at := chance.randrange(len(data))]:  # Most of a small store is empty.
        pass
    sector = at - at % 512
    match chance.randrange(6):
        case 0:
            del data[at:]
        case 1:
            data[sector : sector + 512] = bytes(512)
        case 2:
            data[sector : sector + 512] = chance.randbytes(512)
        case _:
            data[at] ^= 1 << chance.randrange(8)
    file.write_bytes(data)


@pytest.mark.parametrize("kind", ["home", "kiosk"])
@pytest.mark.parametrize(("left", "name"), [("shut", FILE_NAME), ("crashed", WRITE_AHEAD_FILE)])
def test_a_damaged_store_is_refused_untouched_or_has_every_card_and_chip(
    originals, tmp_path, feltwork, kind, left, name
):
    chance, outcomes, folder = Random(1), Counter(), tmp_path / "data"
    for _ in range(1000 if FULL_SIZE else 12):
        shutil.copytree(originals.root / f"{kind} {left}", folder)
        damage(folder / name, chance)
        before, audit = stored_bytes(folder), feltwork("audit", "--data", folder)
        said, noted = audit.output, high_water(folder)
        try:
            with opened(folder, kind) as table:
                assert at_stake(table) == originals.stakes[kind]
            outcomes["opened, but failed its audit" if audit.exit_code else "opened"] += 1
        except UserError as refusal:
            said += str(refusal)
            if high_water(folder) == noted:  # Otherwise it was found in play.
                assert stored_bytes(folder) == before, said
            assert audit.exit_code, said
            outcomes["refused"] += 1
        said += "".join([log.read_text() for log in folder.glob("*.log")])
        assert not SECRET.search(said)
        shutil.rmtree(folder)
    print(kind, name, dict(outcomes))
    assert outcomes["refused"]
