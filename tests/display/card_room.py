"""Scenes of the games with a board, long hands or no cards, and with no-limit prompts."""

from msgspec.structs import replace

from display.scene import Button, CardPart, PotPart, Prompt, Table, Tone
from engine.cards import DECK, UNKNOWN
from tests.display.samples import TOOLS, chips, seat

CARDS = [DECK[at * 23 % 52] for at in range(60)]
LONG_STAKES = "Blinds 10 / 20 · Straddle 40 · Ante 5 · No limit"
LONG_TITLE = "Grandmother's wild Omaha hi-lo"


def buttons(*labels):
    """The second is the main one, and a slash comes before a detail."""
    parts = [label.partition("/") for label in labels]
    return tuple(
        Button(label, label, Tone.PRIMARY if at == 1 else Tone.PLAIN, detail)
        for at, (label, _, detail) in enumerate(parts)
    )


NO_LIMIT = Prompt(
    "Wolfeschlegelsteinhausen: 1,200 to call",
    "José raised to 1,240",
    0,
    buttons(
        "Fold",
        "Call 1,200",
        "Min/2,440",
        "½ pot/3,170",
        "Pot/5,100",
        "All-in/Hold",
        "Other",
    ),
    ("Fold", "Call 1,200", "Size a raise; hold: all-in", "Peek"),
)
SIZING = Prompt(
    "Margarethe-Sofía: raise to 2,460",
    "From 2,440 to 9,980",
    0,
    buttons("Back", "Raise to 2,460", "-20", "+20", "Step/20", "Type"),
    ("Less by 20; hold: back", "Raise to 2,460", "More by 20; hold: step", "Peek"),
)


def dealt(count, held, board=0, shown=3, asked=0, flat=False, prompt=NO_LIMIT):
    """The near seat sees its cards and the next one peeks. Long hands are dealt as in stud."""

    def card(place, at):
        part = CardPart(f"{place}.{at}", CARDS[place * held + at])
        part = replace(part, wild=held == 5 and part.card < 12)
        if held > 5 and 1 < at < 6:
            return part
        part = replace(part, private=place == 0 and held > 5, peeking=place == 1)
        return replace(part, card=part.card if place < 2 else UNKNOWN, target=f"peek {place}")

    seats = tuple(
        seat(
            place,
            tuple(card(place, at) for at in range(held)),
            bet=chips(1240 if place % 2 else 40),
            status="Raised to 1,240" if place % 2 else "62% to win",
            dealer=place == 2 % count,
            turn=place == asked,
        )
        for place in range(count)
    )
    return Table(
        "Texas Hold'em",
        seats,
        0,
        held,
        replace(prompt, place=asked),
        "Blinds 10 / 20 · No limit",
        pots=(PotPart("Pot", chips(1285)),),
        tools=TOOLS,
        flat=flat,
        board=tuple(CardPart(f"board {at}", CARDS[-1 - at]) for at in range(min(shown, board))),
        board_size=board,
    )


def shown_down(table, pots=("High", "Low")):
    def judged(parts, playing):
        return tuple(
            CardPart(part.key, CARDS[at * 5], lifted=at in playing, dimmed=at not in playing)
            for at, part in enumerate(parts)
        )

    seats = [
        replace(
            each,
            cards=judged(each.cards, (0, 2) if each.place < 2 else ()),
            bet=None,
            turn=False,
            won=chips(12480, "+") if each.place < 2 else None,
            status="Three of a kind · 8-6 low",
        )
        for each in table.seats
    ]
    return replace(
        table,
        seats=tuple(seats),
        board=judged(table.board, (0, 1, 4)),
        pots=tuple(PotPart(label, chips(12480)) for label in pots),
        headline="Full house, queens full of sevens",
        prompt=Prompt(
            "You win 12,480", "A full house beats a flush", None, buttons("Show", "Next")
        ),
    )


def discarding(table):
    place = table.asked
    cards = tuple(
        replace(card, target=f"card {at}", in_tray=f"tray {at}", caption=str(at + 1))
        for at, card in enumerate(table.seats[place].cards)
    )
    seats = [replace(each, bet=None) for each in table.seats]
    seats[place] = replace(seats[place], cards=cards)
    prompt = Prompt("Discard one card", "", place, buttons("Clear", "Discard"))
    return replace(table, seats=tuple(seats), prompt=prompt)


def wordy(table):
    return replace(table, title=LONG_TITLE, subtitle=LONG_STAKES)


SIDE_POTS = ("Main", *[f"Side {number}" for number in range(1, 8)])
GAMES = {"holdem": (2, 5), "omaha": (4, 5), "wild": (5, 0), "stud": (7, 1), "other": (0, 0)}
GAMES |= {"one": (1, 0), "three": (3, 2), "five": (5, 7), "six": (6, 5), "eight": (8, 0)}
"""For each kind of game, the sizes of a hand and of the board."""


def moments(game, count, flat):
    held, board = GAMES[game]
    last = count - 1
    table = dealt(count, held, board, 3 * (board > 1), flat=flat)
    river = dealt(count, held, board, board, last // 3, flat)
    return {
        "bet": table,
        "wordy": wordy(dealt(count, held, board, 0, count // 2, flat, SIZING)),
        "river": river,
        "chances": replace(
            table, seats=tuple(replace(each, bet=None, chance="100%") for each in table.seats)
        ),
        "won": shown_down(river, ()),
        "halves": shown_down(river),
        "pots": shown_down(river, SIDE_POTS[:last]),
        "tray": discarding(dealt(count, held, board, board, last, flat)) if held else table,
    }


def seat_counts(game):
    held, board = GAMES[game]
    most = 8 if game == "stud" else min(9, (len(DECK) - board) // max(1, held))
    return range(2, most + 1)
