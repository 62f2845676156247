"""The service menu's front page, and signing in to it with the key or the PIN."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from controller.kiosk.accounts import readings
from controller.kiosk.claims import Claims
from controller.kiosk.entries import PeriodBegan
from controller.kiosk.machine import Machine
from controller.kiosk.service import records
from controller.kiosk.service.device_tests import DeviceTests
from controller.kiosk.service.money import MoneyDesk
from controller.kiosk.service.voucher_list import open_voucher_list
from controller.kiosk.terms import differences, remembered_returns
from controller.loop.controls import Controls
from controller.screens.keyboards import SecretPad
from controller.screens.pages import grid, message, one_of
from controller.store.books import Books
from controller.store.preferences import DECK_COLOURS, VOLUMES, prefer, preferences
from display.scene import Row, Sheet, Sound, Text, Tone

SIGN_OUT_SECONDS = 180

_OPTIONS: tuple[tuple[str, str, dict[str, Any]], ...] = (
    ("Volume", "volume", VOLUMES),
    ("Hints", "hints", {"Off": False, "On": True}),
    ("Deck", "four_colours", DECK_COLOURS),
    ("Motion", "motion", {"Off": False, "On": True}),
)


class ServiceMenu:
    def __init__(self, machine: Machine, claims: Claims) -> None:
        self._machine, self._pages, self._books = machine, machine.pages, machine.runtime.books
        self.money = MoneyDesk(machine, claims)
        self.tests = DeviceTests(machine)
        self._key_on = self._was_open = False

    @property
    def is_open(self) -> bool:
        return self._front in self._pages.stack

    def turn_key(self, on: bool) -> None:
        if on:
            self._open("the key")
        elif self._key_on and self.is_open:
            self._pages.close()
        self._key_on = on

    def ask_for_pin(self, problem: str = "") -> None:
        """A PIN is never set from here, because any customer could then set one."""
        if self._key_on:
            self._open("the key")
        elif self._machine.pin.is_set:
            self._pages.close()
            self._pages.open(SecretPad(self._pages, "PIN", self._check_pin, problem=problem))
        else:
            self._machine.runtime.notices.refuse(
                "This kiosk has no PIN", "The attendant uses a key"
            )

    def advance(self, idle_seconds: float) -> bool:
        """True when the attendant has just left."""
        if self.is_open and not self._key_on and idle_seconds >= SIGN_OUT_SECONDS:
            self._pages.close()
        left, self._was_open = self._was_open and not self.is_open, self.is_open
        if left:
            self._machine.journal.note("Service menu closed")
        return left

    def _check_pin(self, text: str) -> None:
        def waiting(controls: Controls) -> Sheet:
            return message("Checking the PIN")

        def right() -> None:
            if waiting in self._pages.stack:
                self._open("the PIN")

        def wrong(why: str) -> None:
            self._machine.journal.note("A PIN was refused")
            if waiting in self._pages.stack:
                self.ask_for_pin(why)

        self._pages.open(waiting)
        self._machine.pin.check(text, right, wrong)

    def _open(self, means: str) -> None:
        if not self._machine.stops.shutting_down:
            self._machine.journal.note(f"Service menu opened with {means}")
            self._pages.close()
            self._pages.open(self._front)

    def _front(self, controls: Controls) -> Sheet:
        machine, pages, till = self._machine, self._pages, self._machine.till
        warning = "The kiosk saves everything and switches its computer off."
        button, show = controls.button, self._open_list
        shut_down = partial(pages.confirm, "Shut down?", warning, "Yes", machine.shut_down)
        buttons = [
            button("meters", "Meters", pages.opener(self._meters)),
            button("games", "Game recall", partial(show, "Game recall", records.games)),
            button("movements", "Movements", partial(show, "Money movements", records.movements)),
            button("events", "Event log", partial(show, "Event log", records.events)),
            button("tests", "Device tests", self.tests.start),
            button("options", "Options", pages.opener(self._options)),
            button("vouchers", "Vouchers", partial(open_voucher_list, machine)),
            button("shut down", "Shut down", shut_down),
        ]
        rows = (self.money.buttons(controls), *grid(buttons, 4), *self._news())
        mode = "Free play" if till.terms.free_play else "Play for credit"
        subtitle = f"{mode} · Paid credit {till.currency.write(till.paid_credit)}"
        return Sheet("Service", rows, (pages.back_button(controls, "Close"),), subtitle=subtitle)

    def _news(self) -> list[Row]:
        till, stops = self._machine.till, self._machine.stops
        found = remembered_returns(self._books, till.terms.rules)
        odds = (
            f"Return with best play: {found.player_return:.4%} of the main bets (house edge "
            f"{found.house_edge:.4%} of the Ante), and {1 - found.queens_up_edge:.4%} of Queens Up."
        )
        alerts = [*([stops.current.title] if stops.current else []), *stops.faults.values()]
        if stops.shut_out:
            alerts.append(f"{stops.shut_out}. The event log says more.")
        if waiting := differences(till.terms, till.wanted):
            alerts.append(f"Waiting for zero credit: {'; '.join(waiting)}")
        return [*[(Text(each, Tone.DANGER),) for each in alerts], (Text(odds, Tone.QUIET),)]

    def _open_list(self, title: str, read: Callable[[Books], Sequence[Row]]) -> None:
        rows = tuple(read(self._books)) or ((Text("Nothing yet.", Tone.QUIET),),)
        back = self._pages.back_button
        self._pages.open(lambda each: Sheet(title, rows, (back(each),), subtitle="Newest first"))

    def _meters(self, controls: Controls) -> Sheet:
        journal, pages = self._machine.journal, self._pages

        def begin() -> None:
            journal.record(PeriodBegan(readings(self._books.totals)))

        warning = "The period meters start again from zero. The lifetime meters never do."
        ask = partial(pages.confirm, "Begin a new period?", warning, "Begin", begin)
        footer = (controls.button("new period", "New period", ask), pages.back_button(controls))
        return Sheet("Meters", records.meters(self._books, journal.latest(PeriodBegan)), footer)

    def _options(self, controls: Controls) -> Sheet:
        def choose(key: str, value: object) -> None:
            prefer(self._books, **{key: value})
            self._machine.runtime.notices.sounds.add(Sound.BET)

        rows: list[Row] = []
        for label, key, choices in _OPTIONS:
            current = getattr(preferences(self._books), key)
            buttons = one_of(controls, key, choices.items(), current, partial(choose, key))
            rows.append((Text(label, width=len(buttons) // 2), *buttons))
        return Sheet("Options", tuple(rows), (self._pages.back_button(controls),))
