import pytest

from tests.controller.commands.running import feltwork
from tests.controller.sitting import audited
from tests.controller.table.sources.real_table import GAMES
from tests.sizes import FULL_SIZE

HANDS = 200 if FULL_SIZE else 2


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("cards", ["reader", "shuffler", "unread"])
def test_autoplay_with_real_cards_passes_the_audit(tmp_path, cards, game):
    options = ("--cards", cards, "--game", game, "--seed", 1, "--data", tmp_path)
    assert feltwork("sim", "--autoplay", HANDS, "--size", "800x480", *options).exit_code == 0
    findings = audited(tmp_path)
    assert (findings.hands, findings.problems) == (HANDS, [])
