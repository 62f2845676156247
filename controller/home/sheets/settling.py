"""The end of the night: the results, how they came about, and who pays whom."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from controller.home.almanac import Almanac
from controller.home.bookkeeper import Bookkeeper, Reading
from controller.home.nights import Lines, result_lines
from controller.home.settlement import Payment, Settlement
from controller.loop.controls import DOUBLE_TAP_SECONDS, Controls
from controller.loop.timers import Job
from controller.screens.keyboards import ask_amount
from controller.screens.pages import Pages, Tabs
from controller.screens.words import in_chips, local_time
from controller.store.entries import Entry, Priced
from controller.store.preferences import preferences
from controller.store.settling_entries import Debt, Mark, Marked, Rounded, StruckOut, Unmarked
from display.scene import Align, Button, Plot, Row, Sheet, Text, Tone
from engine.words import counted

ADDING_UP: Row = (Text("Adding up the hands…", Tone.QUIET),)
_MOST_MONEY = 100_000_000
_VERBS = {None: "pays", Mark.PAID: "paid", Mark.CARRIED: "owes"}
_right = partial(Text, align=Align.RIGHT)


class ShownNight(NamedTuple):
    """All that the pages show of one night."""

    settled: Settlement
    payments: list[Payment]
    lines: Lines


def read_night(
    keeper: Bookkeeper, back: int = 0, plotted: bool = False
) -> Reading[ShownNight | None]:
    def question(almanac: Almanac, db: Connection) -> ShownNight | None:
        if not (settled := almanac.night(db, back)):
            return None
        return ShownNight(
            settled, settled.payments(), result_lines(db, settled.night) if plotted else {}
        )

    return Reading(keeper, question)


class _NightTab(StrEnum):
    RESULTS, GRAPH, PAYMENTS = "Results", "Graph", "Payments"


class Settling:
    """The settling-up page. It opens on the latest night, whether or not that has ended."""

    def __init__(
        self,
        keeper: Bookkeeper,
        pages: Pages,
        behind_pin: Callable[[Job], object],
        end_night: Job,
        open_season: Job,
    ) -> None:
        self._keeper, self._books, self._pages = keeper, keeper.books, pages
        self._behind_pin, self._end_night, self._open_season = behind_pin, end_night, open_season
        self._tabs = Tabs(_NightTab.RESULTS)
        self._go_to(0)

    def __call__(self, controls: Controls) -> Sheet:
        back = self._pages.back_button(controls)
        tabs = (
            *self._tabs.buttons(controls, _NightTab),
            controls.button("season", "Season", self._open_season),
        )
        if not (shown := self._reading.look()):
            return Sheet("Settling up", (ADDING_UP,), (back,), tabs)
        settled, night, latest = shown.settled, shown.settled.night, not self._nights_back
        price = partial(self._ask_price, night.price) if latest else None
        earlier = partial(self._go_to, self._nights_back + 1) if settled.number > 1 else None
        later = partial(self._go_to, self._nights_back - 1)
        footer = (
            controls.button("chip value", "Chip value", price)
            if latest
            else controls.button("night after", "Night after", later),
            controls.button("night before", "Night before", earlier),
            self._strike(settled, controls) if night.ended else self._end(settled, controls),
            back,
        )
        narrow: list[Row] = []
        match self._tabs.current:
            case _NightTab.RESULTS:
                rows, narrow = result_rows(settled, most_columns=5), result_rows(settled)
            case _NightTab.GRAPH:
                rows = _graph(shown.lines)
            case _NightTab.PAYMENTS:
                rows = self._payments(shown, controls)
        progress = "Settled" if night.ended else "Settling up"
        title = progress if latest else local_time(night.began)
        subtitle = night_in_words(settled)
        return Sheet(title, tuple(rows), footer, tabs, subtitle, portrait_rows=tuple(narrow))

    def _go_to(self, nights_back: int) -> None:
        self._nights_back = nights_back
        self._reading = read_night(self._keeper, nights_back, plotted=True)

    def _end(self, settled: Settlement, controls: Controls) -> Button:
        def end() -> None:
            self._end_night()
            self._tabs.turn_to(_NightTab.PAYMENTS)

        explain = (
            f"Every stack is cashed out at {settled.night.price_in_words}. The next hand begins a "
            "new night, with new buy-ins."
        )
        agreed = partial(self._behind_pin, end)
        ask = partial(self._pages.confirm, "End the night?", explain, "End the night", agreed)
        lit = ask if self._reading.is_current else None
        return controls.button("end night", "End the night", lit, Tone.DANGER)

    def _strike(self, settled: Settlement, controls: Controls) -> Button:
        entry = StruckOut(settled.night.key, not settled.struck)
        agreed = partial(self._behind_pin, partial(self._books.record, entry))
        if settled.struck:
            return controls.button("put back", "Put back", agreed, guard=DOUBLE_TAP_SECONDS)
        explain = (
            "It leaves the standings and nothing is owed for it, so what has been paid is owed "
            "back. The record is kept, and the night can be put back."
        )
        ask = partial(self._pages.confirm, "Strike out this night?", explain, "Strike out", agreed)
        return controls.button("strike out", "Strike out", ask, guard=DOUBLE_TAP_SECONDS)

    def _ask_price(self, price: Priced) -> None:
        chips, currency = preferences(self._books).buy_in, price.currency

        def take(cents: int) -> None:
            self._books.record(Priced(cents, chips, currency))

        title = f"{counted(chips, 'chip')} cost, in {currency.code}"
        now = price.cents * chips // price.chips
        ask_amount(self._pages, title, now, range(1, _MOST_MONEY + 1), take, currency.places)

    def _ask_coin(self, settled: Settlement) -> None:
        currency = settled.currency

        def take(coin: int) -> None:
            self._books.record(Rounded(coin, currency))

        title, allowed = f"The smallest coin, in {currency.code}", range(1, _MOST_MONEY + 1)
        ask_amount(self._pages, title, settled.night.coin, allowed, take, currency.places)

    def _payments(self, shown: ShownNight, controls: Controls) -> list[Row]:
        settled = shown.settled
        marks = tuple(Mark) if settled.night.ended else (Mark.PAID,)
        rows = marking_rows(self._reading, shown.payments, marks, controls)
        rounding = f"Rounded to {settled.currency.write(settled.night.coin)}"
        ask = None if self._nights_back else partial(self._ask_coin, settled)
        coin = Text(rounding, Tone.QUIET, width=2), controls.button("coin", "Round to", ask)
        return [coin, *(rows or [(Text("Nobody owes anything."),)]), *brought_rows(settled.brought)]


def night_in_words(settled: Settlement) -> str:
    parts = counted(settled.hands, "hand"), settled.night.price_in_words, settled.state
    return " · ".join(filter(None, parts))


def result_rows(settled: Settlement, most_columns: int = 3) -> list[Row]:
    """A column that would say nothing new is left out, and then the first, until they fit."""
    night, money = settled.night, partial(settled.currency.write, signed=True)
    people = [each for each in night.results if not each.computer]
    columns = {
        "Bought": {each.name: in_chips(each.bought) for each in night.results},
        "Result": {each.name: in_chips(each.won, signed=True) for each in night.results},
    }
    play_money = any(each.won != settled.chips[each.name] for each in people) and not night.in_play
    if play_money:
        columns["From people"] = {n: in_chips(won, signed=True) for n, won in settled.chips.items()}
    if night.tournaments:
        columns["Tourneys"] = {name: money(won) for name, won in settled.prizes.items()}
    columns["Money"] = {name: money(cents) for name, cents in settled.cash.items()}
    columns = dict(list(columns.items())[-most_columns:])
    rows = [heading_row("Player", *columns)]
    for each in sorted(night.results, key=lambda e: (e.computer, -settled.cash.get(e.name, 0))):
        name = f"{each.name} (computer)" if each.computer else each.name
        ahead = settled.cash.get(each.name, 0) > 0
        tone = Tone.QUIET if each.computer else Tone.PRIMARY if ahead else Tone.PLAIN
        rows.append(figures_row(name, tone, *[own.get(each.name, "") for own in columns.values()]))
    if play_money:
        rows.append((Text("Only chips that pass between people are money.", Tone.QUIET),))
    return rows


def _graph(lines: Lines) -> list[Row]:
    named = tuple([(name, tuple(line)) for name, line in lines.items()])
    return [(Plot(named, "Chips won or lost") if named else Text("No cash hand yet."),)]


def payment_row(payment: Payment) -> Row:
    debt, tone = payment.debt, Tone.QUIET if payment.mark else Tone.PRIMARY
    words = f"{debt.payer} {_VERBS[payment.mark]} {debt.payee}"
    words += " next night" if payment.mark is Mark.CARRIED else ""
    return (
        Text(words, Tone.QUIET if payment.mark else Tone.PLAIN, width=3),
        _right(debt.currency.write(debt.cents), tone, heading=True, width=2),
    )


def marking_rows(
    reading: Reading[ShownNight | None],
    payments: Sequence[Payment],
    marks: Sequence[Mark],
    controls: Controls,
) -> list[Row]:
    """Each payment with its marks as switches, so that a second tap takes a mark back."""

    def button(at: int, payment: Payment, mark: Mark) -> Button:
        on, label = payment.mark is mark, "Paid" if mark is Mark.PAID else "Carry"
        entry: Entry = Unmarked(payment.entry) if on else Marked(night, payment.debt, mark)
        possible = reading.is_current and not payment.final and (on or not payment.mark)
        return controls.button(
            f"{mark.value} {at} {payment.debt.cents} {payment.entry}",
            label,
            partial(reading.books.record, entry) if possible else None,
            Tone.CHOSEN if on else Tone.PLAIN,
            width=2,
            guard=DOUBLE_TAP_SECONDS if on else 0,
        )

    shown = reading.look()
    night = shown.settled.night.key if shown else 0
    return [
        (*payment_row(payment), *[button(at, payment, mark) for mark in marks])
        for at, payment in enumerate(payments)
    ]


def brought_rows(debts: Sequence[Debt]) -> list[Row]:
    words = "Counted in, from an earlier night: {0.payer} owed {0.payee} {1}"
    return [(Text(words.format(d, d.currency.write(d.cents)), Tone.QUIET),) for d in debts]


def heading_row(first: str, *heads: str) -> Row:
    return Text(first, heading=True, width=3), *[_right(h, heading=True, width=2) for h in heads]


def figures_row(name: str, tone: Tone, *figures: str) -> Row:
    return Text(name, tone, width=3), *[_right(figure, tone, width=2) for figure in figures]
