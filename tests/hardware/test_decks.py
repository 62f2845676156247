import pytest

from engine.cards import DECK, format_cards
from hardware.cards.deck_csv import read_deck_csv
from hardware.cards.decks import DECKS_FILE, DeckError, Decks, load_decks, save_decks
from hardware.simulated.card_devices import TAGS

ROWS = [(tag, format_cards([card])) for card, tag in TAGS.items()]
WORDS = {"c": "Clubs", "d": "Diamonds", "h": "Hearts", "s": "Spades"}
WORDS |= {"T": "10", "J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}


def table(form, above="", below=""):
    return above + "".join(form(tag, card) + "\n" for tag, card in ROWS) + below


def plain(tag, card):
    return f"{tag},{card}"


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "deck.csv"
    path.write_bytes(text.encode(encoding))
    return Decks({"blue": read_deck_csv(path)})


@pytest.mark.parametrize(
    "text",
    [
        table(plain),
        table(lambda tag, card: f"{card};{tag}\r", "\ufeffsep=;\r\nCard;UID\r\n", ";\r\n"),
        table(lambda tag, card: f"{tag.lower()}\t{card.upper()}", "Blue deck\n\n", "\n52 in all"),
        table(lambda tag, card: f'1, "{card}", {tag}, worn', "No,Card,Tag,Notes\n"),
        table(lambda tag, card: f"{bytes.fromhex(tag).hex(':')} {card.replace('s', '♠')}"),
        table(lambda tag, card: f"'{tag[1:]},{WORDS.get(card[0], card[0])} of {WORDS[card[1]]}"),
        table(plain, "tag,card\n", "04FF,Joker\n"),
    ],
    ids=["plain", "excel", "titled", "more columns", "typed", "in words", "joker"],
)
def test_a_table_is_read_as_spreadsheets_and_people_save_it(tmp_path, text):
    decks = read(tmp_path, text)
    assert [decks.find(tag)[0] for tag in TAGS.values()] == list(DECK)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no row has a tag and a card"),
        (table(plain).replace(",As", ",Ax"), 'line 52: "Ax" is not a card'),
        (table(plain).replace(ROWS[1][0], "4.01E+12"), "line 2: a spreadsheet has turned"),
        (table(plain).replace(ROWS[1][0], ""), "line 2: 2d needs a tag"),
        (table(plain).replace(ROWS[1][0], ROWS[0][0]), "cannot be 2d .* already 2c"),
        (table(plain, below="04FF,2c\n"), "line 53: 2c already has another tag"),
        (table(plain).partition("\n")[2], "no tag for 2c"),
        (table(lambda tag, card: f"7,{tag},{card}"), "which column"),
        ("x" * 200_000, "far more than one deck"),
    ],
    ids=range(9),
)
def test_a_wrong_table_is_refused_with_the_line_and_the_cause(tmp_path, text, words):
    with pytest.raises(DeckError, match=words):
        read(tmp_path, text)


def test_a_table_in_another_encoding_is_refused_with_the_remedy(tmp_path):
    with pytest.raises(DeckError, match="CSV UTF-8"):
        read(tmp_path, table(plain), "utf-16")


def test_several_decks_are_kept_and_a_damaged_file_is_named(tmp_path):
    red = {card: f"AA{tag}" for card, tag in TAGS.items()}
    save_decks(tmp_path, load_decks(tmp_path).with_deck("blue", TAGS).with_deck("red", red))
    assert load_decks(tmp_path).find(red[DECK[5]]) == (DECK[5], {"red"})
    (tmp_path / DECKS_FILE).write_text("[blue]\nZz = '04'")
    with pytest.raises(DeckError, match=r"decks\.toml: 'Zz' is not a card"):
        load_decks(tmp_path)
