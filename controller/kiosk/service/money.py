"""The attendant's money pages: loads, hand pays, vouchers, and clearing a locked kiosk."""

from functools import partial

from controller.kiosk import entries
from controller.kiosk.accounts import in_balance
from controller.kiosk.authority import ATTENDANT_MAY_PAY, Ruling
from controller.kiosk.claims import Claims
from controller.kiosk.journal import dated
from controller.kiosk.machine import Machine
from controller.kiosk.sheets import REFUSALS, VoucherPad
from controller.loop.controls import Controls
from controller.loop.timers import Job
from controller.screens.keyboards import ask_amount
from controller.screens.words import local_time
from display.scene import Row, Sheet, Text, Tone

LISTED_LOADS = 5
USUAL_LOAD = 20  # In whole units.


class MoneyDesk:
    def __init__(self, machine: Machine, claims: Claims) -> None:
        self._machine, self._claims = machine, claims
        self._pages, self._till, self._stops = machine.pages, machine.till, machine.stops
        self._record, self._notices = machine.journal.record, machine.runtime.notices
        self._write = machine.till.currency.write

    def buttons(self, controls: Controls) -> Row:
        """While the kiosk is locked, the buttons that unlock it replace the usual ones."""
        till, jobs = self._till, dict[str, tuple[str, Job | None]]()
        playing = self._machine.croupier.playing
        call = partial(self._record, entries.HandPayCalled(till.paid_credit))
        pay_out = call if till.paid_credit and not playing else None
        if self._stops.unbalanced:
            jobs["check meters"] = "Check the meters again", self._check_again
        elif self._stops.restored:
            jobs["keep"] = f"Keep the {self._held}", self._offer_to_keep
            jobs["write off"] = "Write it off", self._offer_write_off
        elif due := till.hand_pay_due:
            jobs["hand pay"] = f"Hand pay {self._write(due)}", partial(self._offer_hand_pay, due)
            call_off = partial(self._record, entries.HandPayCalled(-due))
            jobs["back credit"] = "Back to credit", call_off
        elif self._stops.shut_out:
            jobs["load credit"] = "Load credit", None
            jobs["pay out"] = "Pay out the credit", pay_out
            jobs["write off"] = "Write it off", self._offer_write_off if pay_out else None
        else:
            jobs["load credit"] = "Load credit", self._ask_for_load if till.room_left else None
            jobs["pay out"] = "Pay out the credit", pay_out
            pad = VoucherPad(self._pages, self._cash)
            jobs["cash voucher"] = "Cash a voucher", self._pages.opener(pad)
            jobs["void load"] = "Void a load", self._pages.opener(self._loads) if pay_out else None
        shut = not self._stops.door_open
        return tuple(
            controls.button(name, label, job if shut else None)
            for name, (label, job) in jobs.items()
        )

    def take_scan(self, text: str) -> None:
        self._pages.back(len(self._pages.stack) - 1)
        if problem := self._cash(text):
            self._notices.refuse(problem)

    def tell(self, claim: entries.Claim, ruling: Ruling) -> None:
        verdict, amount, pages = ruling.verdict, self._write(ruling.amount), self._pages
        if verdict is entries.Verdict.GOOD:
            rows = ((Text(f"Voucher {ruling.serial:,} is good, and now counts as paid."),),)
            pages.open(
                lambda each: Sheet(f"Pay {amount}", rows, (pages.back_button(each, "Done"),))
            )
        elif verdict in ATTENDANT_MAY_PAY:
            why = f"Voucher {ruling.serial:,} is {verdict.words}. Check your own records first."
            insist = partial(self._insist, claim.voucher)
            pages.confirm(f"Pay {amount} all the same?", why, "Pay it", insist)
        else:
            self._notices.refuse(REFUSALS[verdict][0])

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
            if stop := self._stops.on_money:
                return f"{stop.title}: nothing can be loaded"
            self._till.load(amount)
            self._notices.announce(f"{self._write(amount)} loaded", tone=Tone.PRIMARY)
            return ""

        most, currency = self._till.room_left, self._till.currency
        title, usual = f"Load, in {currency.code}", min(USUAL_LOAD * currency.unit, most)
        ask_amount(self._pages, title, usual, range(1, most + 1), load, currency.places)

    def _loads(self, controls: Controls) -> Sheet:
        """Lists only loads since the last cash-out, because older ones were another customer's."""
        journal, rows = self._machine.journal, list[Row]()
        db = journal.books.db
        since = journal.position(entries.VoucherIssued, entries.HandPaid)
        voided = {each.load for _, _, each in dated(db, entries.LoadVoided, after=since)}
        for _, time, load in reversed(dated(db, entries.Loaded, after=since, newest=LISTED_LOADS)):
            void = None if load.number in voided else partial(self._offer_void, load)
            words = Text(f"{self._write(load.amount)} at {local_time(time)}", width=2)
            rows.append(
                (words, controls.button(f"void {load.number}", "Void" if void else "Voided", void))
            )
        none = Text("There has been none since the last cash-out.", Tone.QUIET)
        footer = (self._pages.back_button(controls),)
        return Sheet("Void a load", tuple(rows) or ((none,),), footer, subtitle="Newest first")

    def _offer_void(self, load: entries.Loaded) -> None:
        def void() -> None:
            self._pages.back()
            if problem := self._why_not_pay():
                self._notices.refuse(problem)
            else:
                self._record(entries.LoadVoided(load.number, amount))
                self._notices.announce(f"{self._write(amount)} taken back")

        credit = self._till.paid_credit
        amount = min(load.amount, credit)
        advice = f"The credit goes from {self._write(credit)} to {self._write(credit - amount)}."
        if played := load.amount - amount:
            advice += f" The other {self._write(played)} is gone, and cannot be taken back."
        question = f"Void the load of {self._write(load.amount)}?"
        self._pages.confirm(question, advice, "Void it", void)

    def _offer_hand_pay(self, due: int) -> None:
        def pay() -> None:
            if problem := self._why_not_pay():
                self._notices.refuse(problem)
            else:
                self._record(entries.HandPaid(due))
                self._till.end_visit()

        advice = "Confirm it here, and then give the player the money."
        self._pages.confirm(f"Hand pay {self._write(due)}?", advice, "Confirm", pay)

    @property
    def _held(self) -> str:
        return self._write(self._till.paid_credit + self._till.hand_pay_due)

    def _offer_to_keep(self) -> None:
        advice = "Do so only if it was neither played nor paid out after the backup was made."
        keep = partial(self._record, entries.RestoreChecked())
        self._pages.confirm(f"Keep the restored {self._held}?", advice, "Keep it", keep)

    def _offer_write_off(self) -> None:
        def write_off() -> None:
            if due := self._till.hand_pay_due:
                self._record(entries.HandPayCalled(-due))
            self._record(entries.WrittenOff(self._till.paid_credit))
            self._till.end_visit()
            if self._stops.restored:
                self._record(entries.RestoreChecked())

        advice = "Do so if it was played or paid out after the backup or the copy was made."
        self._pages.confirm(f"Write off {self._held}?", advice, "Write off", write_off)

    def _check_again(self) -> None:
        if in_balance(self._machine.runtime.books.db):
            self._record(entries.Balanced())
        else:
            self._notices.refuse("They still do not balance", "Restore a backup")
