"""Everything that can be on the screen, as plain frozen data.

A `target` is what a touch on a part is reported as. Without one the part cannot be
touched, and a button is drawn unlit. Amounts arrive as finished text.
"""

from enum import Enum, auto

from display.scene.parts import Button, CardPart, Part, Target, Tone
from display.scene.sheet import (
    Align,
    Cards,
    Cell,
    Chair,
    Code,
    Field,
    Form,
    Plot,
    Row,
    Seating,
    Sheet,
    Text,
    Tile,
)
from display.scene.table import (
    Chips,
    House,
    Outcome,
    PayTable,
    Pot,
    Prompt,
    RackChip,
    Seat,
    Spot,
    Table,
)

__all__ = [
    "HOLD_SECONDS",
    "Align",
    "Banner",
    "Button",
    "CardPart",
    "Cards",
    "Cell",
    "Chair",
    "Chips",
    "Code",
    "Field",
    "Form",
    "House",
    "Look",
    "Outcome",
    "Panel",
    "PanelSeat",
    "PayTable",
    "Plot",
    "Pot",
    "Prompt",
    "RackChip",
    "Row",
    "Scene",
    "Seat",
    "Seating",
    "Sheet",
    "Sound",
    "Spot",
    "Table",
    "Target",
    "Text",
    "Tile",
    "Tone",
]

HOLD_SECONDS = 0.6
"""How long a press lasts before it counts as a hold."""


class Banner(Part, frozen=True):
    """An announcement or a fault, over everything else."""

    text: str
    detail: str = ""
    tone: Tone = Tone.PLAIN
    buttons: tuple[Button, ...] = ()


class PanelSeat(Part, frozen=True):
    label: str
    lamp: bool
    buttons: tuple[Button, ...]  # Left, middle, right, peek. CHOSEN is pressed.
    keyboard: bool = False  # The keyboard works this seat.


class Panel(Part, frozen=True):
    """The simulator's devices, drawn beside the screen."""

    seats: tuple[PanelSeat, ...] = ()
    rows: tuple[Row, ...] = ()  # Buttons and text.
    tabs: tuple[Button, ...] = ()


class Sound(Enum):
    DEAL = auto()
    BET = auto()
    TURN = auto()
    WIN = auto()
    REFUSE = auto()


class Look(Part, frozen=True):
    motion: bool = True
    four_colours: bool = False
    volume: float = 0.5


class Scene(Part, frozen=True):
    """A sheet covers the table, which can then not be touched. Alone, it fills the screen."""

    table: Table | None = None
    sheet: Sheet | None = None
    banner: Banner | None = None
    panel: Panel | None = None
    look: Look = Look()
