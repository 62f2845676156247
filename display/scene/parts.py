"""What both a table and a sheet are made of."""

from enum import Enum, auto

from msgspec import Struct

from engine.cards import UNKNOWN, Card


class Part(Struct, frozen=True):
    pass


class Target(Struct, frozen=True, cache_hash=True):
    """What a touch on a part is reported as. The display gives it no meaning."""

    moment: str
    name: str
    place: int | None = None  # The seat that it acts for.


class Tone(Enum):
    PLAIN = auto()
    PRIMARY = auto()  # The thing to do next, or something won.
    CHOSEN = auto()  # The current one of several choices.
    DANGER = auto()
    QUIET = auto()


class Button(Part, frozen=True):
    label: str
    target: Target | None = None
    tone: Tone = Tone.PLAIN
    detail: str = ""  # A smaller second line.
    hold: bool = False  # Holding it does something, so it fills up while it is pressed.
    width: int = 1  # Its share of a row.


class CardPart(Part, frozen=True):
    """A card that keeps its `key` between scenes slides and flips; a new key is dealt in."""

    key: str
    card: Card = UNKNOWN  # Unknown shows the back.
    target: Target | None = None
    in_tray: Target | None = (
        None  # The target of its copy in a tray, which is too public for a peek.
    )
    hold: bool = False  # Holding it peeks, so it fills up while it is pressed.
    peeking: bool = False  # Face down, but for a small corner at its owner's edge.
    private: bool = False  # Face up for its owner only, among cards that everyone sees.
    marked: bool = False  # Picked to be thrown away.
    cursor: bool = False  # Where the seat's buttons point.
    lifted: bool = False  # Part of a winning hand.
    dimmed: bool = False
    caption: str = ""  # Its position, for typing.
