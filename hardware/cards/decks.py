"""Which tag is which card, for each deck that the table has been taught."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

import msgspec

from engine.cards import DECK, Card, format_cards
from hardware.faults import HardwareError

DECKS_FILE = "decks.toml"

_REMEDY = "Mend the file, or remove it and enrol the decks again."
_CARDS = {format_cards([card]): card for card in DECK}
_SEPARATED_BYTES = re.compile(r"(0X)?[0-9A-F]{2}([ :,-]+(0X)?[0-9A-F]{2})+|0X[0-9A-F]+")


class DeckError(HardwareError, ValueError):
    pass


def plain_tag(tag: str) -> str:
    """One spelling for `04:a1:b2`, `0x04A1B2` and `4A1B2`: spreadsheets drop leading zeros."""
    tag = tag.strip().upper()
    if _SEPARATED_BYTES.fullmatch(tag):
        tag = re.sub(r"0X|[ :,-]", "", tag)
    return tag.lstrip("0") or tag[:1]


class Decks:
    """Whole decks, in which no tag stands for two cards. Barcoded decks may share their tags."""

    def __init__(self, tags: Mapping[str, Mapping[Card, str]]) -> None:
        self.tags = tags
        self._known: dict[str, tuple[Card, frozenset[str]]] = {}
        for name, deck in tags.items():
            if missing := [format_cards([card]) for card in DECK if card not in deck]:
                raise DeckError(f'the deck "{name}" has no tag for {", ".join(missing)}')
            for card, tag in deck.items():
                known, names = self._known.get(plain_tag(tag), (card, frozenset()))
                if known != card:
                    raise DeckError(
                        f'the tag {tag} cannot be {format_cards([card])} in the deck "{name}": '
                        f'it is already {format_cards([known])} in "{min(names)}"'
                    )
                self._known[plain_tag(tag)] = card, names | {name}

    def find(self, tag: str) -> tuple[Card, frozenset[str]] | None:
        """The card, and the names of the decks in which it has this tag."""
        return self._known.get(plain_tag(tag))

    def with_deck(self, name: str, deck: Mapping[Card, str]) -> "Decks":
        return Decks({**self.without(name).tags, name: deck})

    def without(self, name: str) -> "Decks":
        return Decks({other: deck for other, deck in self.tags.items() if other != name})


def load_decks(folder: Path) -> Decks:
    path = folder / DECKS_FILE
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        decks = msgspec.convert(tables, dict[str, dict[str, str]])
        return Decks(
            {name: {_CARDS[c]: t for c, t in deck.items()} for name, deck in decks.items()}
        )
    except FileNotFoundError:
        return Decks({})
    except KeyError as error:
        raise DeckError(f"{path}: {error} is not a card. {_REMEDY}") from None
    except (OSError, ValueError) as error:
        raise DeckError(f"{path}: {error}. {_REMEDY}") from None


def save_decks(folder: Path, decks: Decks) -> None:
    """A pulled plug leaves the old file or the new one, whole."""
    import tomli_w

    tables = {
        name: {text: deck[card] for text, card in _CARDS.items()}
        for name, deck in decks.tags.items()
    }
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = folder / f"{DECKS_FILE}.new"
    # Whoever has this table and a phone can read the cards through their backs.
    with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        tomli_w.dump(tables, file)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(folder / DECKS_FILE)
    if os.name == "posix":
        os.sync()
