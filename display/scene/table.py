"""A table: its seats, its pots or its house, and what it asks."""

from enum import Enum

from display.scene.parts import Button, CardPart, Part, Target


class Chips(Part, frozen=True):
    value: int  # In whole chips, which decides the colours and heights of the stacks.
    text: str
    figure: str = ""  # The bare number, where there is no room for a currency's sign.


class Pot(Part, frozen=True):
    label: str
    chips: Chips


class Outcome(Enum):
    WON = "Won"
    LOST = "Lost"
    PUSH = "Push"


class Spot(Part, frozen=True):
    """A betting spot printed on the felt."""

    label: str
    chips: Chips | None = None
    target: Target | None = None
    hint: str = ""  # Its limits, or what a tap does.
    outcome: Outcome | None = None
    won: Chips | None = None
    cursor: bool = False
    awaited: bool = False  # The table is waiting for a tap on it.
    hold: bool = False


class Seat(Part, frozen=True):
    place: int  # 0 to 8, clockwise round the table. It stays with the seat between scenes.
    name: str
    stack: Chips
    cards: tuple[CardPart, ...] = ()
    bet: Chips | None = None  # Put in this round.
    won: Chips | None = None
    status: str = ""  # The last action, or the name of the hand.
    spots: tuple[Spot, ...] = ()
    offered: CardPart | None = None  # A card lying before the seat, not yet its own.
    dealer: bool = False
    computer: bool = False
    turn: bool = False
    out: bool = False  # Folded or sitting out.
    pressed: bool = False  # One of its buttons is down.
    clock: float | None = None  # The share of its thinking time that is left.
    target: Target | None = None  # Its plate.
    peek: Target | None = None  # What its cards still do while a tray takes the picking.


class Prompt(Part, frozen=True):
    """What the table asks now."""

    text: str = ""
    note: str = ""  # Advice, or the reason for a result.
    place: int | None = None  # The seat that is asked; a flat table turns the prompt toward it.
    buttons: tuple[Button, ...] = ()  # Up to four.
    legend: tuple[str, ...] = ()  # What the left, middle, right and peek buttons do; "" is nothing.


class PayTable(Part, frozen=True):
    title: str
    rows: tuple[tuple[str, str], ...]
    lit: int | None = None  # The row that paid.


class RackChip(Part, frozen=True):
    chips: Chips
    target: Target | None = None
    chosen: bool = False


class House(Part, frozen=True):
    """The side of a game against the house. With one, the table has betting spots and no pots."""

    cards: tuple[CardPart, ...] = ()
    status: str = ""
    pay_tables: tuple[PayTable, ...] = ()
    rack: tuple[RackChip, ...] = ()
    small_print: str = ""
    meters: tuple[tuple[str, str], ...] = ()  # Labels and amounts that must always show.


class Table(Part, frozen=True):
    title: str  # The logo on the felt.
    seats: tuple[Seat, ...]  # Clockwise.
    near: int  # The place that is drawn nearest the viewer and, before a house, large.
    hand_size: int  # The most cards that a seat holds, so that nothing shifts as they come.
    prompt: Prompt = Prompt()
    subtitle: str = ""
    logo_target: Target | None = None
    pots: tuple[Pot, ...] = ()
    house: House | None = None
    tools: tuple[Button, ...] = ()  # Up to three, in a corner: the menu, the rules.
    flat: bool = False  # The screen lies on the table, so each seat's parts face that seat.
    onlookers: tuple[Seat, ...] = ()  # Who is not playing the house. A flat table keeps their room.
    bottom: int = 0  # The place at the bottom edge of a flat table with a house.
    headline: str = ""  # The winning hand, in the place of a pot that has been paid.
    kiosk: bool = False  # Its main buttons are two fingers tall.

    @property
    def asked(self) -> int:
        """The place that is asked, or else the near one. A flat table's middle turns to it."""
        return self.near if self.prompt.place is None else self.prompt.place
