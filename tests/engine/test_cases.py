import tomllib
from pathlib import Path

import pytest

from engine.records.hand_file import referee

CASES = Path(__file__).parents[1] / "cases"
LEGAL = tomllib.loads((CASES / "legal.toml").read_text())
ILLEGAL = tomllib.loads((CASES / "illegal.toml").read_text())


@pytest.mark.parametrize("name", LEGAL)
def test_a_legal_hand_ends_with_its_finishing_stacks(name):
    ruling = referee(LEGAL[name])
    assert ruling.error == ""
    assert ruling.hand.stacks == LEGAL[name]["finishing_stacks"]


@pytest.mark.parametrize("name", ILLEGAL)
def test_an_illegal_hand_is_refused_at_its_last_action(name):
    ruling = referee(ILLEGAL[name])
    assert ruling.error
    assert ruling.action == len(ILLEGAL[name]["actions"])


def test_the_example_in_the_manual_replays():
    page = (CASES.parents[1] / "docs" / "hand-files.md").read_text(encoding="utf-8")
    [table] = tomllib.loads(page.split("```toml")[1].split("```")[0]).values()
    assert referee(table).error == ""
