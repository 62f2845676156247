"""Walks through the card-room games, with the longest names."""

from controller.settings import load_settings
from controller.store.preferences import prefer
from hardware.seats import Key
from tests.controller.home.hosting import check_down, seat_people
from tests.controller.screens.home import LONG_NAMES, help_pages
from tests.controller.sitting import sitting

HOUSE_GAME = """
[games.pineapple]
title = "Grandmother's wild pineapple"
betting = "no-limit"
forced = "antes"
streets = ["4 down", "3 board", "discard 1, 1 board", "1 board"]
wild = ["2", "3", "4"]
"""


def _call_until(table, reached):
    while table.wait_for_a_person() or not reached():
        table.press(table.croupier.asked.place, Key.MIDDLE)


def _all_in(table):
    table.touch(table.lit()["All-in"], hold=True)


def holdem(folder):
    with sitting(folder, seed=5) as table:
        seat_people(table, *LONG_NAMES[:6])
        table.tap("More games")
        yield "more-games", table
        table.tap("Texas Hold'em")
        yield "home-holdem", table
        table.tap("Play")
        yield "holdem-blinds", table
        _call_until(table, lambda: table.table.board)
        table.tap("All-in")
        yield "holdem-announcement", table
        table.wait(10)
        table.tap("Pot", "Other")
        yield "holdem-sizing", table
        table.tap("Type")
        yield "holdem-typing", table
        table.tap("Cancel", "Back")
        for _ in range(3):
            _all_in(table)
        table.tap("Fold", "Fold", "Fold")
        assert [seat.chance for seat in table.table.seats if seat.chance] == ["76%", "15%", "8%"]
        yield "holdem-chances", table
        check_down(table)
        yield "holdem-showdown", table
        yield from help_pages("holdem", table)


def omaha(folder):
    with sitting(folder, seed=4) as table:
        seat_people(table, *LONG_NAMES)
        for at, name in enumerate(LONG_NAMES[1:], 1):
            table.tap(name, "Buy in")
            table.enter(str(130 * at))
        table.tap("More games", "Omaha hi-lo", "Play")
        table.set_button(0, Key.PEEK, True)
        yield "omaha-9-peeking", table
        table.set_button(0, Key.PEEK, False)
        check_down(table)
        assert [pot.label for pot in table.table.pots] == ["High", "Low"]
        yield "omaha-9-halves", table
        table.tap("Game and seats", "More games", "Omaha hi-lo")
        table.tap("House rules", "Betting", "Betting", "Back", "Play")
        while table.croupier.asked:
            _all_in(table)
        yield "omaha-9-chances", table
        check_down(table)
        yield "omaha-9-side-pots", table


def stud(folder):
    with sitting(folder, seed=1) as table:
        seat_people(table, *LONG_NAMES[:8])
        table.tap("More games", "Stud hi-lo", "Play")
        table.wait_for_a_person()
        yield "stud-8-bring-in", table
        _call_until(table, lambda: table.table.board)
        yield "stud-8-common-card", table
        check_down(table)
        yield "stud-8-showdown", table
        yield from help_pages("stud", table)


def house_game(folder):
    (file := folder / "settings.toml").write_text(HOUSE_GAME)
    with sitting(folder / "data", seed=2, settings=load_settings(file)) as table:
        seat_people(table, *LONG_NAMES[:7])
        table.tap("More games", "Grandmother's wild pineapple", "Play")
        _call_until(table, lambda: table.croupier.picks)
        table.type("2")
        yield "wild-discard", table
        while table.croupier.picks:
            table.tap("Discard")
            table.type("2")
        check_down(table)
        yield "wild-showdown", table


def other_game(folder):
    with sitting(folder, cards="unread") as table:
        seat_people(table, *LONG_NAMES[:5])
        table.tap("More games", "Any other game", "Play")
        yield "other-bet", table
        check_down(table)
        yield "other-round", table
        table.tap("Showdown", "Name the winner")
        yield "other-award", table


def dealers_choice(folder):
    with sitting(folder, seed=7) as table:
        table.send(lambda: prefer(table.loop.runtime.books, hints=True))
        table.tap("More games", "Dealer's choice", "Seven-card stud", "2-7 triple draw", "Badugi")
        yield "tonights-games", table
        table.tap("Done")
        yield "home-dealers-choice", table
        table.tap("Play")
        yield "dealer-chooses", table
        table.tap("Other game")
        yield "dealers-games", table
        table.tap("Seven-card stud")
        _call_until(table, lambda: len(table.table.seats[0].cards) > 4)
        yield "stud-private", table
        check_down(table)
        yield "next-game", table


WALKS = (holdem, omaha, stud, house_game, other_game, dealers_choice)
