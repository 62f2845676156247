"""The end of the night: results, the stacks over time, and who pays whom."""

from functools import cached_property, partial

from controller.home.nights import nights, stack_lines
from controller.home.seating import THE_HOUSE
from controller.loop.controls import Controls
from controller.loop.timers import Job
from controller.pages import Pages, one_of
from controller.pages.keyboards import ask_amount
from controller.preferences import prefer, preferences
from controller.present.words import counted, in_chips
from controller.store.books import Books
from display.scene import Align, Plot, Row, Sheet, Text, Tone
from engine.rules import dollars

_right = partial(Text, align=Align.RIGHT)


class Settling:
    """It shows tonight, or the last night until another begins."""

    def __init__(self, books: Books, pages: Pages, end_night: Job) -> None:
        self._books, self._pages, self._end_night = books, pages, end_night
        self._tab = "Results"
        self._read()

    def __call__(self, controls: Controls) -> Sheet:
        pages, night = self._pages, self._night
        tabs = {"Results": self._results, "Stacks": self._plot, "Payments": self._payment_rows}
        worth = night.chip_cents or preferences(self._books).chip_cents
        ask = partial(
            ask_amount, pages, "A chip's worth in dollars", worth, range(1, 1_000_001), self._price
        )
        explain = "Every stack is cashed out. The next hand begins a new night with new buy-ins."
        end = partial(pages.confirm, "End the night?", explain, "End the night", self._end)
        over = night.chip_cents is not None
        footer = (
            controls.button(
                f"A chip is {dollars(worth)}", None if over else partial(ask, places=2)
            ),
            controls.button("End the night", None if over else end, Tone.DANGER),
            pages.back_button(controls),
        )
        return Sheet(
            "The night is over" if over else "Settling up",
            tuple(tabs[self._tab]()),
            footer,
            one_of(controls, zip(tabs, tabs, strict=True), self._tab, self._turn_to),
            counted(len(night.hands), "hand"),
        )

    def _read(self) -> None:
        (self._night,) = nights(self._books.db, newest=1)
        self._payments = self._night.payments(preferences(self._books).chip_cents)

    def _turn_to(self, tab: str) -> None:
        self._tab = tab

    def _price(self, cents: int) -> None:
        prefer(self._books, chip_cents=cents)
        self._payments = self._night.payments(cents)

    def _end(self) -> None:
        self._end_night()
        self._night.chip_cents, self._tab = preferences(self._books).chip_cents, "Payments"

    def _results(self) -> list[Row]:
        night = self._night
        cash = night.cash(preferences(self._books).chip_cents)
        heads = [_right(head, heading=True) for head in ("Bought", "Result", "Money")]
        rows: list[Row] = [(Text("Player", heading=True, width=2), *heads)]
        for each in night.results:
            name = f"{each.name} (computer)" if each.computer else each.name
            money = "" if each.computer else dollars(cash[each.name])
            figures = in_chips(each.bought), in_chips(each.won, signed=True)
            tone = Tone.QUIET if each.computer else Tone.PRIMARY if each.won > 0 else Tone.PLAIN
            rows.append(_line(name, tone, *figures, money))
        if night.house or cash[THE_HOUSE]:
            result, money = in_chips(night.house, signed=True), dollars(cash[THE_HOUSE])
            rows.append(_line(THE_HOUSE, Tone.QUIET, "", result, money))
        return rows

    @cached_property
    def _lines(self) -> dict[str, list[float | None]]:
        return stack_lines(self._books.db, self._night)

    def _plot(self) -> list[Row]:
        lines = tuple([(name, tuple(line)) for name, line in self._lines.items()])
        return [(Plot(lines, "Chips after each hand") if lines else Text("No hand yet."),)]

    def _payment_rows(self) -> list[Row]:
        rows: list[Row] = [
            (
                Text(
                    f"{payer} pays {payee.lower() if payee == THE_HOUSE else payee}",
                    heading=True,
                    width=3,
                ),
                _right(dollars(cents), heading=True),
            )
            for payer, payee, cents in self._payments
        ]
        if any(THE_HOUSE in payment for payment in self._payments):
            rows.append((Text("The house stands for the table and its computers.", Tone.QUIET),))
        return rows or [(Text("Nobody owes anything."),)]


def _line(name: str, tone: Tone, *figures: str) -> Row:
    return Text(name, tone, width=2), *[_right(figure, tone) for figure in figures]
