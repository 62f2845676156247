"""Settling up and the standings, after two nights and a tournament among people with long names."""

from controller.store.tournament_entries import Ending, Finish, TournamentEnded
from tests.controller.home.hosting import check_down, seat_people
from tests.controller.home.test_seasons import END, pass_chips
from tests.controller.screens.home import LONG_NAMES
from tests.controller.sitting import sitting


def seasons(folder):
    names = (*LONG_NAMES[:2], "Ann", "Bob")
    with sitting(folder) as table:
        seat_people(table, *names)
        table.tap("Seat 5", "Casual computer", "Play")
        for _ in range(3):
            check_down(table)
            table.tap("Next hand")
        check_down(table)
        pass_chips(table, **dict(zip(names, (-730, 1260, -415, -115), strict=True)))
        prizes = zip(names, (14_000, 6000, 0, 0), strict=True)
        finishes = [Finish(name, at, 5000, prize) for at, (name, prize) in enumerate(prizes, 1)]
        ended = TournamentEnded(1, Ending.WON, tuple(finishes))
        table.send(lambda: table.loop.runtime.books.record(ended))
        table.tap("Game and seats", "Ann", "Leave the table")
        yield "leaving", table
        table.tap("Cancel", "Back", "Settle up")
        yield "night-results", table
        table.tap("Graph")
        yield "night-graph", table
        table.tap(*END, "Paid", "Carry")
        yield "night-payments", table
        table.tap("Strike out")
        yield "strike-out", table
        table.tap("Cancel", "Back")
        pass_chips(table, Ann=40, Bob=-40)
        table.tap("Settle up", "Payments")
        yield "brought-forward", table
        table.tap("Season")
        for tab in ("Results", "Points", "Play", "Records"):
            table.tap(tab)
            yield f"season-{tab.lower()}", table
        table.tap("Merge names")
        yield "merge-names", table
