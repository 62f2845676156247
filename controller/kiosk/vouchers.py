"""A voucher's number, its dates and its ticket."""

import re
import secrets
import time
from collections.abc import Callable

from controller.kiosk.entries import VoucherIssued
from controller.present.words import local_time
from engine.rules import dollars
from hardware.kiosk.printer import Ticket
from hardware.pi.clock import SLACK_SECONDS

DIGITS = 20
"""Four name the kiosk, fifteen are drawn by chance, and the last checks the others."""
DAY_SECONDS = 86_400


def new_number(kiosk: int) -> str:
    from stdnum import damm

    body = f"{kiosk:04}{secrets.randbelow(10**15):015}"
    return body + damm.calc_check_digit(body)


def read_number(text: str) -> str | None:
    """None if it was misread: the check finds any one wrong digit, or two that changed places."""
    from stdnum import damm

    digits = re.sub(r"[\s.,-]", "", text)
    return digits if re.fullmatch(f"[0-9]{{{DIGITS}}}", digits) and damm.is_valid(digits) else None


def issuer_of(number: str) -> int:
    return int(number[:4])


def voucher_name(number: str, serial: int) -> str:
    """It gives nothing of the secret away."""
    return f"voucher {serial:,} of kiosk {issuer_of(number)}"


def grouped(digits: str) -> str:
    return " ".join([digits[at : at + 4] for at in range(0, len(digits), 4)])


def ticket(voucher: VoucherIssued, copy: bool = False) -> Ticket:
    title = f"Voucher {voucher.serial:,}"
    lines = (
        f"{title} (copy)" if copy else title,
        voucher.machine,
        grouped(voucher.voucher),
        f"Issued {local_time(voucher.issued)}",
        f"Expires {local_time(voucher.expires)}",
    )
    return Ticket(voucher.serial, dollars(voucher.amount), lines, voucher.voucher)


def qr_squares(number: str) -> tuple[tuple[bool, ...], ...]:
    import segno

    return tuple([tuple(map(bool, row)) for row in segno.make_qr(number, error="q").matrix])


class Calendar:
    """The time of day, which only vouchers depend on."""

    def __init__(self, problem: Callable[[], str]) -> None:
        self._problem = problem
        self._lead = time.time() - time.monotonic()

    def now(self) -> int:
        return int(time.time())

    def trusted(self) -> bool:
        jumped = abs(time.time() - time.monotonic() - self._lead) > SLACK_SECONDS
        return not (jumped or self._problem())
