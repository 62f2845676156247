"""Which tag is which card, for each deck that the table has been taught."""

import tomllib
from collections.abc import Mapping
from pathlib import Path

import msgspec

from engine.cards import DECK, Card, format_cards
from hardware.cards.tags import plain_tag, same_tag
from hardware.faults import HardwareError

DECKS_FILE = "decks.toml"

_REMEDY = "Mend the file, or remove it and enrol the decks again."
_CARDS = {format_cards([card]): card for card in DECK}


class DeckError(HardwareError, ValueError):
    pass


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
        if found := self._known.get(plain_tag(tag)):
            return found
        # Tags from a table may have been written down by another make of reader.
        alike = [self._known[known] for known in self._known if same_tag(known, tag)]
        if len({card for card, _ in alike}) != 1:
            return None
        return alike[0][0], frozenset().union(*[names for _, names in alike])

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


def decks_text(decks: Decks) -> str:
    import tomli_w

    return tomli_w.dumps(
        {
            name: {text: deck[card] for text, card in _CARDS.items()}
            for name, deck in decks.tags.items()
        }
    )


def save_decks(folder: Path, decks: Decks) -> None:
    (folder / DECKS_FILE).write_text(decks_text(decks), encoding="utf-8")
