import tomllib
from pathlib import Path

import pytest

from controller.errors import UserError
from controller.hand_files import read_hands

LEGAL = (Path(__file__).parents[1] / "cases" / "legal.toml").read_text(encoding="utf-8")
NOTED = '[noted]\n_note = """\n' + "[not a hand]\n" * 300 + '"""\n[noted.rules]\nunseen = true\n'


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr("controller.hand_files.PIECE_BYTES", 700)
    return tmp_path / "hands.toml"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_read_in_pieces_gives_the_same_hands_as_whole(file, newline):
    file.write_text(NOTED + LEGAL, encoding="utf-8-sig", newline=newline)
    assert list(read_hands(file)) == list(tomllib.loads(NOTED + LEGAL).items())


@pytest.mark.parametrize("hands_after", [0, 5000])
def test_a_fault_in_a_later_piece_is_given_its_line_in_the_file(file, hands_after):
    after = "".join(f"[after-{number}]\n" for number in range(hands_after))
    file.write_text(f"{LEGAL}stacks 100\n{after}", encoding="utf-8")
    with pytest.raises(UserError, match=f"line {len(LEGAL.splitlines()) + 1},"):
        list(read_hands(file))


def test_a_hand_without_end_is_refused(file):
    file.write_text("[1]\n" + "# More.\n" * 5000)
    with pytest.raises(UserError, match="larger than the limit"):
        list(read_hands(file))
