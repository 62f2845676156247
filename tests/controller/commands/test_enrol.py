import pytest

from engine.cards import format_cards
from hardware.cards.decks import load_decks
from hardware.simulated.card_devices import TAGS

TABLE = "Zoë\N{RIGHT SINGLE QUOTATION MARK}s deck\r\n" + "".join(
    f"{tag}\t{format_cards([card])}\r\n" for card, tag in TAGS.items()
)


@pytest.fixture
def enrol(feltwork, tmp_path):
    def run(name, content):
        (tmp_path / "deck.txt").write_bytes(content)
        return feltwork("enrol", name, "--csv", tmp_path / "deck.txt", "--data", tmp_path / "data")

    return run


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_is_enrolled_as_excel_saves_it(enrol, tmp_path, encoding):
    enrol("blå", TABLE.encode(encoding))
    assert load_decks(tmp_path / "data").tags == {"blå": TAGS}


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("蓝", TABLE.encode(), "cannot draw"),
        ("a\x1b[2J", TABLE.encode(), "printable text"),
        ("blue", b"PK\x03\x04\0\0", "save it as UTF-8 text or CSV"),
        ("blue", b"x" * 200_000, "limit of 0.1 MB"),
    ],
    ids=["undrawn", "escape", "workbook", "large"],
)
def test_a_wrong_name_or_file_is_refused_with_the_reason(enrol, tmp_path, name, content, said):
    assert said in enrol(name, content).stderr
    assert load_decks(tmp_path / "data").tags == {}
