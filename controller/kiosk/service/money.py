"""The attendant's dealings in money: loads, hand pays, vouchers, and the lock-ups about them."""

from collections.abc import Callable
from functools import partial

from controller.kiosk import entries
from controller.kiosk.authority import ATTENDANT_MAY_PAY, Ruling
from controller.kiosk.claims import Claims
from controller.kiosk.journal import find_voucher
from controller.kiosk.machine import Machine
from controller.kiosk.meters import in_balance
from controller.kiosk.sheets import REFUSALS, VoucherPad, voucher_rows
from controller.loop.controls import Controls
from controller.loop.timers import Job
from controller.pages.keyboards import ask_amount
from controller.present.words import local_time
from controller.store import queries
from display.scene import Row, Sheet, Text, Tone
from engine.rules import dollars

LISTED_VOUCHERS = 12


class MoneyDesk:
    def __init__(self, machine: Machine, claims: Claims, attended: Callable[[], bool]) -> None:
        self._machine, self._claims, self._attended = machine, claims, attended
        self._pages, self._till, self._stops = machine.pages, machine.till, machine.stops
        self._record, self._notices = machine.journal.record, machine.room.notices

    def buttons(self, controls: Controls) -> Row:
        """A lock-up's own buttons take the place of the usual ones."""
        till, jobs = self._till, dict[str, Job | None]()
        if self._stops.unbalanced:
            jobs["Check the meters again"] = self._check_again
        elif self._stops.restored:
            held = dollars(till.paid_credit + till.hand_pay_due)
            jobs[f"Keep the {held}"] = partial(self._record, entries.RestoreChecked())
            jobs["Write it off"] = partial(self._offer_write_off, held)
        elif due := till.hand_pay_due:
            jobs[f"Hand pay {dollars(due)}"] = partial(self._offer_hand_pay, due)
            jobs["Back to credit"] = partial(self._record, entries.HandPayCalled(-due))
        else:
            can_pay = till.paid_credit and not self._machine.croupier.playing
            call = partial(self._record, entries.HandPayCalled(till.paid_credit))
            jobs["Load credit"] = self._ask_for_load if till.room_left else None
            jobs["Pay out the credit"] = call if can_pay else None
            jobs["Cash a voucher"] = self._pages.opener(VoucherPad(self._pages, self._cash))
        shut = not self._stops.door_open
        return tuple([controls.button(label, job if shut else None) for label, job in jobs.items()])

    def take_scan(self, text: str) -> None:
        self._pages.back(len(self._pages.stack) - 1)
        if problem := self._cash(text):
            self._notices.refuse(problem)

    def tell(self, claim: entries.Claim, ruling: Ruling) -> None:
        verdict, amount, pages = ruling.verdict, dollars(ruling.amount), self._pages
        if not self._attended():  # The movements say what came of it.
            return
        if verdict is entries.Verdict.GOOD:
            rows = ((Text(f"Voucher {ruling.serial:,} is good, and now counts as paid."),),)
            pages.open(
                lambda each: Sheet(f"Pay {amount}", rows, (pages.back_button(each, "Done"),))
            )
        elif verdict in ATTENDANT_MAY_PAY:
            why = f"Voucher {ruling.serial:,} is {verdict.value}. Check your own records first."
            insist = partial(self._insist, claim.voucher)
            pages.confirm(f"Pay {amount} all the same?", why, "Pay it", insist)
        else:
            self._notices.refuse(REFUSALS[verdict][0])

    def vouchers(self, controls: Controls) -> Sheet:
        db, rows = self._machine.room.books.db, list[Row]()
        for _, _, voucher in queries.entries(db, [entries.VoucherIssued], newest=LISTED_VOUCHERS):
            assert isinstance(voucher, entries.VoucherIssued)
            paid = find_voucher(db, voucher.voucher)[2]
            words = f"Voucher {voucher.serial:,}: {dollars(voucher.amount)}"
            if paid:
                words += ", paid"
            again = partial(self._repeat, voucher)
            printable = self._machine.fitted.printer and not paid
            row = (
                Text(f"{words}\n{local_time(voucher.issued)}", width=2),
                controls.button("Show", None if paid else partial(again, on_paper=False)),
                controls.button("Reprint", partial(again, on_paper=True) if printable else None),
            )
            rows.insert(0, row)
        shown = tuple(rows) or ((Text("None has been issued.", Tone.QUIET),),)
        note = "A copy has the same number, so only one of them is paid"
        return Sheet("Vouchers", shown, (self._pages.back_button(controls),), subtitle=note)

    def _repeat(self, voucher: entries.VoucherIssued, on_paper: bool) -> None:
        pages, title = self._pages, f"Voucher for {dollars(voucher.amount)}"
        verb = "reprinted" if on_paper else "shown"
        self._machine.journal.note(f"Voucher {voucher.serial:,} was {verb} by the attendant")
        if on_paper:
            self._machine.print_once_stored(voucher, copy=True)
            self._notices.announce("Printing a copy")
        else:
            pages.open(lambda each: Sheet(title, voucher_rows(voucher), (pages.back_button(each),)))

    def _why_not_pay(self) -> str:
        if self._stops.door_open:
            return "Shut the door first"
        return "" if self._till.check_balance() else "The meters do not balance"

    def _cash(self, text: str, insisting: bool = False) -> str:
        return self._why_not_pay() or self._claims.make(text, for_cash=True, insisting=insisting)

    def _insist(self, number: str) -> None:
        if problem := self._cash(number, insisting=True):
            self._notices.refuse(problem)

    def _ask_for_load(self) -> None:
        def load(amount: int) -> str:
            if stop := self._stops.current:
                return f"{stop.title}: nothing can be loaded"
            self._record(entries.Loaded(amount))
            self._notices.announce(f"{dollars(amount)} loaded", tone=Tone.PRIMARY)
            return ""

        most = self._till.room_left
        ask_amount(self._pages, "Load, in dollars", min(2000, most), range(1, most + 1), load, 2)

    def _offer_hand_pay(self, due: int) -> None:
        def pay() -> None:
            if problem := self._why_not_pay():
                self._notices.refuse(problem)
            else:
                self._record(entries.HandPaid(due))

        advice = "Confirm it here, and then give the player the money."
        self._pages.confirm(f"Hand pay {dollars(due)}?", advice, "Confirm", pay)

    def _offer_write_off(self, held: str) -> None:
        def write_off() -> None:
            if due := self._till.hand_pay_due:
                self._record(entries.HandPayCalled(-due))
            self._record(entries.WrittenOff(self._till.paid_credit))
            self._record(entries.RestoreChecked())

        advice = "Do so if it was played or paid out after the backup was made."
        self._pages.confirm(f"Write off {held}?", advice, "Write off", write_off)

    def _check_again(self) -> None:
        if in_balance(self._machine.room.books.db):
            self._record(entries.Balanced())
        else:
            self._notices.refuse("They still do not balance", "Restore a backup")
