"""A sheet: a menu, form or page, made of rows of cells."""

from enum import Enum, auto

from display.scene.parts import Button, CardPart, Part, Target, Tone
from engine.cards import Card


class Align(Enum):
    LEFT = auto()
    CENTRE = auto()
    RIGHT = auto()


class Text(Part, frozen=True):
    """It wraps, and its row grows to fit."""

    text: str
    tone: Tone = Tone.PLAIN
    align: Align = Align.LEFT
    heading: bool = False
    width: int = 1


class Field(Part, frozen=True):
    """Text being typed, with a caret."""

    text: str
    placeholder: str = ""
    width: int = 1


class Cards(Part, frozen=True):
    cards: tuple[CardPart, ...]
    width: int = 1


class Tile(Part, frozen=True):
    """A large choice with a fan of cards on it."""

    label: str
    detail: str
    cards: tuple[Card, ...]
    target: Target | None = None
    chosen: bool = False
    width: int = 1


class Plot(Part, frozen=True):
    """Named lines over one axis, all of one length. None is a gap."""

    lines: tuple[tuple[str, tuple[float | None, ...]], ...]
    caption: str = ""
    width: int = 1


class Code(Part, frozen=True):
    """A two-dimensional barcode: True is a dark square."""

    squares: tuple[tuple[bool, ...], ...]
    width: int = 1


class Chair(Part, frozen=True):
    button: Button  # QUIET is a free one.
    computer: bool = False


class Seating(Part, frozen=True):
    """A small table with its nine chairs, clockwise from the nearest."""

    chairs: tuple[Chair, ...]
    title: str
    subtitle: str = ""
    width: int = 1


Cell = Button | Text | Field | Cards | Tile | Plot | Code | Seating
Row = tuple[Cell, ...]


class Form(Enum):
    PAGE = auto()
    SLIP = auto()  # Narrow and centred: a question or a message.
    PAD = auto()  # Narrower still, for a number's keys.
    FRONT = auto()  # The first screen, under the product's mark.


class Sheet(Part, frozen=True):
    """A menu, form or page. Rows that do not fit are split into pages by the display."""

    title: str
    rows: tuple[Row, ...]
    footer: tuple[Button, ...] = ()
    tabs: tuple[Button, ...] = ()
    subtitle: str = ""
    form: Form = Form.PAGE
    portrait_rows: tuple[Row, ...] = ()  # For rows that would lose their sense if folded.
