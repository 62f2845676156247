"""One person's side of settling up: on their phone, and on the table as they leave."""

from collections.abc import Callable
from functools import partial

from controller.home.bookkeeper import Bookkeeper
from controller.home.payment_links import give_link, payment_link
from controller.home.settlement import Payment
from controller.home.sheets.settling import (
    ADDING_UP,
    ShownNight,
    brought_rows,
    marking_rows,
    night_in_words,
    payment_row,
    read_night,
    result_rows,
)
from controller.loop.controls import REACTION_SECONDS, Controls
from controller.loop.timers import Job
from controller.screens.pages import Page, Pages
from controller.screens.words import local_time
from controller.store.settling_entries import Mark
from display.scene import Field, Row, Sheet, Text, Tone

_MAY_CHANGE = "Who pays whom can change until the night ends."


def leaving_page(keeper: Bookkeeper, pages: Pages, name: str, consequence: str, go: Job) -> Page:
    """Whoever pays before going is done: the others settle the rest among themselves."""
    reading = read_night(keeper)

    def agree() -> None:
        pages.back()
        go()

    def page(controls: Controls) -> Sheet:
        rows = [ADDING_UP]
        if shown := reading.look():
            playing = keeper.croupier.playing
            marks, own = () if playing else (Mark.PAID,), _own_payments(shown, name)
            standing = _standing(shown, name) + (", before this hand." if playing else ".")
            rows = [(Text(standing, heading=True),), *marking_rows(reading, own, marks, controls)]
        yes = controls.button("confirm", "Leave", agree, Tone.DANGER, guard=REACTION_SECONDS)
        footer = pages.back_button(controls, "Cancel"), yes
        return Sheet(f"Is {name} leaving?", (*rows, (Text(consequence, Tone.QUIET),)), footer)

    return page


def results_page(keeper: Bookkeeper, pages: Pages) -> Page:
    reading = read_night(keeper)

    def page(controls: Controls) -> Sheet:
        rows, subtitle = [_nothing_yet(reading.is_current)], ""
        if shown := reading.look():
            rows, subtitle = result_rows(shown.settled), night_in_words(shown.settled)
            subtitle += ". The pot in play is not counted" if shown.settled.night.in_play else ""
        footer = (pages.back_button(controls),)
        return Sheet("Tonight's results", tuple(rows), footer, subtitle=subtitle)

    return page


class OwnPayments:
    """A phone's page of what its owner pays and is paid, night by night."""

    def __init__(
        self, keeper: Bookkeeper, pages: Pages, name_of: Callable[[Controls], str]
    ) -> None:
        self._keeper, self._pages, self._name_of = keeper, pages, name_of
        self._problem = ""
        self._go_to(0)

    def __call__(self, controls: Controls) -> Sheet:
        rows, subtitle, earlier = [_nothing_yet(self._reading.is_current)], "", None
        if shown := self._reading.look():
            rows = self._rows(shown, self._name_of(controls))
            subtitle = f"The night of {local_time(shown.settled.night.began)}"
            earlier = partial(self._go_to, self._back + 1) if shown.settled.number > 1 else None
        footer = (
            controls.button("link", "My link", self._pages.opener(self._link)),
            controls.button("night before", "Night before", earlier),
            self._pages.back_button(controls),
        )
        return Sheet("My payments", tuple(rows), footer, subtitle=subtitle)

    def _go_to(self, back: int) -> None:
        self._back, self._reading = back, read_night(self._keeper, back)

    def _rows(self, shown: ShownNight, name: str) -> list[Row]:
        settled = shown.settled
        rows: list[Row] = [(Text(f"{_standing(shown, name)}.", heading=True),)]
        for payment in _own_payments(shown, name):
            rows.append(payment_row(payment))
            payer, payee = map(settled.name_today, (payment.debt.payer, payment.debt.payee))
            link = payment_link(self._keeper.books, payee)
            if link and payer == name and not payment.mark:
                rows.append((Text(link, link=link),))
        if not rows[1:]:
            rows.append((Text("Nothing to pay or collect."),))
        own = [d for d in settled.brought if name in map(settled.name_today, (d.payer, d.payee))]
        rows += brought_rows(own)
        return rows if settled.night.ended else [*rows, (Text(_MAY_CHANGE, Tone.QUIET),)]

    def _link(self, controls: Controls) -> Sheet:
        books, name = self._keeper.books, self._name_of(controls)

        def take(text: str) -> None:
            self._problem = give_link(books, name, text)
            if not self._problem:
                self._pages.back()

        field = Field(payment_link(books, name), "https://", target=controls.field("link", take))
        explain = "Whoever owes you sees this link on their phone. Save it empty to remove it."
        rows: list[Row] = [(Text(explain),), (field,)]
        if self._problem:
            rows.append((Text(self._problem, Tone.DANGER),))
        return Sheet("My payment link", tuple(rows), (self._pages.back_button(controls),))


def _nothing_yet(answered: bool) -> Row:
    return (Text("Nobody has bought in yet."),) if answered else ADDING_UP


def _own_payments(shown: ShownNight, name: str) -> list[Payment]:
    today = shown.settled.name_today
    return [p for p in shown.payments if name in (today(p.debt.payer), today(p.debt.payee))]


def _standing(shown: ShownNight, name: str) -> str:
    settled = shown.settled
    cents = sum([won for then, won in settled.cash.items() if settled.name_today(then) == name])
    result = f"{settled.currency.write(abs(cents))} {'up' if cents > 0 else 'down'}"
    aside = ", apart from the tournament" if settled.night.in_tournament else ""
    return f"{name} is {result if cents else 'even'} on the night{aside}"
