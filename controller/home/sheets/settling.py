"""The end of the night: results, the stacks over time, and who pays whom."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cache, partial

from msgspec.structs import replace

from controller.home.nights import Night, nights, stack_lines
from controller.home.payments import Debt
from controller.home.seating import HOUSE_NAME
from controller.loop.controls import Controls
from controller.loop.timers import Job
from controller.screens.keyboards import ask_amount
from controller.screens.pages import Pages, Tabs
from controller.screens.words import in_chips, local_time
from controller.store import queries
from controller.store.books import Books
from controller.store.entries import NightBegan, Priced
from controller.store.preferences import preferences
from display.scene import Align, Plot, Row, Sheet, Text, Tone
from engine.words import counted, dollars

_right = partial(Text, align=Align.RIGHT)


class _Tab(StrEnum):
    RESULTS, STACKS, PAYMENTS = "Results", "Stacks", "Payments"


class Settling:
    """The settling-up page. It opens on the latest night, whether or not that has ended."""

    def __init__(self, books: Books, pages: Pages, end_night: Callable[[Job], object]) -> None:
        """`end_night` takes a job to run once the night has ended."""
        self._books, self._pages, self._end_night = books, pages, end_night
        self._tabs = Tabs(_Tab.RESULTS)
        self._nights_back = 0
        self._show(nights(books.db, newest=1)[0])

    def __call__(self, controls: Controls) -> Sheet:
        pages, night, latest = self._pages, self._night, not self._nights_back
        tabs: dict[_Tab, Callable[[], list[Row]]] = {
            _Tab.RESULTS: partial(result_rows, night),
            _Tab.STACKS: self._plot,
            _Tab.PAYMENTS: partial(payment_rows, self._payments),
        }
        explain = (
            f"Every stack is cashed out at {night.price_in_words}. The next hand begins a new "
            "night, with new buy-ins."
        )
        agreed = partial(self._end_night, self._ended)
        end = partial(pages.confirm, "End the night?", explain, "End the night", agreed)
        earlier = queries.entries(self._books.db, [NightBegan], before=night.entries[0], newest=1)
        footer = (
            controls.button("chip value", "Chip value", self._ask_price if latest else None),
            controls.button("night before", "Night before", self._go_back if earlier else None),
            controls.button(
                "end night", "End the night", None if night.ended else end, Tone.DANGER
            ),
            pages.back_button(controls),
        )
        progress = "Settled" if night.ended else "Settling up"
        return Sheet(
            progress if latest else local_time(night.began),
            tuple(tabs[self._tabs.current]()),
            footer,
            self._tabs.buttons(controls, tabs),
            f"{counted(self._played, 'hand')} · {night.price_in_words}",
        )

    def _show(self, night: Night) -> None:
        self._night, self._payments = night, night.payments()
        self._played = queries.hands_played(self._books.db, night.hands)
        self._lines = cache(partial(stack_lines, self._books.db, night))

    def _go_back(self) -> None:
        self._nights_back += 1
        self._show(nights(self._books.db, newest=self._nights_back + 1)[0])

    def _ask_price(self) -> None:
        chips, price = preferences(self._books).buy_in, self._night.price

        def take(cents: int) -> None:
            self._books.record(Priced(cents, chips))
            self._show(replace(self._night, price=Priced(cents, chips)))

        title = f"{counted(chips, 'chip')} cost, in dollars"
        now = price.cents * chips // price.chips
        ask_amount(self._pages, title, now, range(1, 100_000_001), take, places=2)

    def _ended(self) -> None:
        self._night.ended = True
        self._tabs.turn_to(_Tab.PAYMENTS)

    def _plot(self) -> list[Row]:
        lines = tuple([(name, tuple(line)) for name, line in self._lines().items()])
        return [(Plot(lines, "Chips after each hand") if lines else Text("No hand yet."),)]


def result_rows(night: Night) -> list[Row]:
    cash = night.cash()
    heads = [_right(head, heading=True) for head in ("Bought", "Result", "Money")]
    rows: list[Row] = [(Text("Player", heading=True, width=2), *heads)]
    for each in night.results:
        name = f"{each.name} (computer)" if each.computer else each.name
        money = "" if each.computer else dollars(cash[each.name])
        figures = in_chips(each.bought), in_chips(each.won, signed=True)
        tone = Tone.QUIET if each.computer else Tone.PRIMARY if each.won > 0 else Tone.PLAIN
        rows.append(_line(name, tone, *figures, money))
    if night.house or cash[HOUSE_NAME]:
        result, money = in_chips(night.house, signed=True), dollars(cash[HOUSE_NAME])
        rows.append(_line(HOUSE_NAME, Tone.QUIET, "", result, money))
    return rows


def payment_rows(payments: Sequence[Debt]) -> list[Row]:
    rows: list[Row] = []
    for payer, payee, cents in payments:
        words = f"{payer} pays {payee.lower() if payee == HOUSE_NAME else payee}"
        rows.append((Text(words, width=3), _right(dollars(cents), Tone.PRIMARY, heading=True)))
    if any(HOUSE_NAME in payment for payment in payments):
        rows.append((Text("The house stands for the table and its computers.", Tone.QUIET),))
    return rows or [(Text("Nobody owes anything."),)]


def _line(name: str, tone: Tone, *figures: str) -> Row:
    return Text(name, tone, width=2), *[_right(figure, tone) for figure in figures]
