"""A deck's table of tags and cards, from CSV as spreadsheets and people save it."""

import csv
import io
import re
from collections import Counter
from pathlib import Path

from engine.cards import DECK, RANKS, Card, format_cards, parse_cards
from hardware.cards.decks import DeckError, plain_tag

LARGEST_FILE = 100_000

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = dict(zip(_RANK_WORDS.split(), RANKS, strict=True))
_IN_WORDS = re.compile(r"(\w+)[\s_-]+(?:of[\s_-]+)?(club|diamond|heart|spade)s?")
_TAG_HEADING = re.compile(r"(?<![a-z])(tags?|uid|rfid|nfc|(bar)?code)(?![a-z])|^tag", re.I)
_ROUNDED = re.compile(r"\d([.,]\d+)?E[+-]\d+|\d+[.,]\d+", re.I)

_Row = tuple[int, dict[int, str]]  # A line number, and the cells that hold something, by column.


def read_deck_csv(path: Path) -> dict[Card, str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        try:
            text = file.read(LARGEST_FILE + 1)
        except UnicodeDecodeError:
            raise DeckError('it is not UTF-8 text: save it as "CSV UTF-8"') from None
    if len(text) > LARGEST_FILE:
        raise DeckError(f"it has over {LARGEST_FILE:,} characters, far more than one deck needs")
    rows = max((_split(text, delimiter) for delimiter in ",;\t| "), key=_pairs_in)
    if not _pairs_in(rows):
        raise DeckError("no row has a tag and a card, such as 04A1B2C3,As")
    columns = Counter(at for _, cells in rows for at in cells if _card_in(cells[at]) is not None)
    ((card_column, _),) = columns.most_common(1)
    holds_card = [_card_in(cells.get(card_column, "")) is not None for _, cells in rows]
    # Whatever is above the first card is titles and headings, and below the last, notes.
    first, end = holds_card.index(True), len(rows) - holds_card[::-1].index(True)
    tag_column = _tag_column(rows[:first], rows[first:end], card_column)
    # With cards missing, a row just outside is most likely a mistyped one.
    if sum(holds_card) < len(DECK):
        end = len(rows)
    return _deck_in(rows[first:end], tag_column, card_column)


def _split(text: str, delimiter: str) -> list[_Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows = (
        (reader.line_num, {at: cell.strip() for at, cell in enumerate(row) if cell.strip()})
        for row in reader
    )
    return [(line, cells) for line, cells in rows if cells and cells.get(0, "")[:1] != "#"]


def _pairs_in(rows: list[_Row]) -> int:
    return sum(
        len(cells) > 1 and any(_card_in(cell) is not None for cell in cells.values())
        for _, cells in rows
    )


def _card_in(text: str) -> Card | None:
    if words := _IN_WORDS.fullmatch(text.lower()):
        text = _RANKS.get(words[1], words[1]) + words[2][0]
    try:
        (card,) = parse_cards(text)
    except ValueError:
        return None
    return card if card in DECK else None


def _tag_column(above: list[_Row], rows: list[_Row], card_column: int) -> int:
    others = {at for _, cells in rows for at in cells} - {card_column}
    headings = [cells for _, cells in above if card_column in cells and len(cells) > 1]
    named = {at for at in others if headings and _TAG_HEADING.search(headings[-1].get(at, ""))}
    if len(named or others) != 1:
        raise DeckError('it is not clear which column holds the tags: head that one alone "tag"')
    return (named or others).pop()


def _deck_in(rows: list[_Row], tag_column: int, card_column: int) -> dict[Card, str]:
    deck: dict[Card, str] = {}
    for line, cells in rows:
        text, tag = cells.get(card_column, ""), cells.get(tag_column, "").strip("'=\"")
        card = _card_in(text)
        if "joker" in text.lower() or (card is None and _TAG_HEADING.search(tag)):
            continue
        if card is None:
            raise DeckError(f'line {line}: "{text}" is not a card such as As, 10h or Ace of spades')
        if not tag or not (tag.isascii() and tag.isprintable()):
            raise DeckError(f"line {line}: {text} needs a tag, in plain letters and digits")
        if _ROUNDED.fullmatch(tag):
            raise DeckError(
                f"line {line}: a spreadsheet has turned the tag into the number {tag}. "
                "Format the column as text and enter the tags again"
            )
        if plain_tag(deck.setdefault(card, tag)) != plain_tag(tag):
            raise DeckError(f"line {line}: {format_cards([card])} already has another tag")
    return deck
