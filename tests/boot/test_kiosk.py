"""A kiosk, set up as its manual says, from the first coin to switching off."""

import re

import pytest

from tests.boot import systems
from tests.boot.guest import wait_for
from tests.boot.table import Table

COIN, ENABLE, KEY, DOOR, TOWER = "GPIO17", "GPIO27", "GPIO22", "GPIO23", "GPIO24"
BACKUPS = "/mnt/backups"
STORE_A_QR_CODE = r"\x1d\(k..1P0(\d{20})"  # In ESC/POS.


@pytest.fixture
def scanner(guest, release):
    """A kiosk is booted, and this is the far end of its scanner's port."""
    guest.boot(systems.installed(release, "kiosk", systems.this_source(), "--kiosk"))
    with guest.connect("scanner") as line:
        yield line


def accepts_coins(guest):
    """The enable line carries a wave, and no steady level counts."""
    return len({bool(guest.call("high", [ENABLE])) for _ in range(40)}) == 2


def test_a_kiosk_takes_coins_prints_a_voucher_takes_it_back_and_shuts_down(guest, scanner):
    kiosk = Table(guest)
    cabinet = {"coin": COIN, "enable": ENABLE, "key": KEY, "door": DOOR, "tower": TOWER}
    cabinet |= {"scanner_port": guest.serial_port("scanner"), "printer_port": "/dev/usb/lp0"}
    guest.run("systemctl stop feltwork")
    guest.run(f"install -d -o feltwork {BACKUPS}")
    kiosk.configure(kiosk={"free_play": False, "cabinet": cabinet, "backups": {"folder": BACKUPS}})
    guest.run(r"printf '2468\n2468\n' | feltwork pin")
    guest.run("feltwork doctor")
    kiosk.start()

    kiosk.see("The door is open")
    assert not accepts_coins(guest)
    wait_for("the tower light", lambda: guest.call("high", [TOWER]))
    guest.call("ground", DOOR, True)
    wait_for("the acceptor to be enabled", lambda: accepts_coins(guest))
    wait_for("the tower light to go out", lambda: not guest.call("high", [TOWER]))
    guest.call("pulse", COIN, 0.02, 23)
    wait_for("the coins' credit", lambda: kiosk.store.credit() == 23)
    kiosk.see("$23")

    guest.press_keys("alt", "f2")  # That gives a customer no login.
    kiosk.tap("Cash out", then="Cash out $23?")
    kiosk.tap("Cash out", until=lambda: kiosk.store.entries("VoucherIssued"))
    (number,) = wait_for("a voucher", lambda: re.findall(STORE_A_QR_CODE, guest.call("paper")))
    assert "$23" in guest.call("paper")
    wait_for("the kiosk to know it printed", lambda: kiosk.store.entries("VoucherTaken"))
    assert kiosk.store.credit() == 0

    scanner.sendall(f"{number}\r\n".encode())
    wait_for("the voucher's credit", lambda: kiosk.store.credit() == 23)

    guest.call("open_cover", True)
    kiosk.tap("Cash out", then="Cash out $23?")
    kiosk.tap("Cash out", then="Take a photo")
    assert kiosk.audit()["problems"] == []

    wait_for("a backup", lambda: kiosk.store.entries("BackedUp"))
    assert ".sqlite" in guest.run(f"ls {BACKUPS}")

    guest.call("ground", KEY, True)
    kiosk.tap("Shut down", then="Yes")
    kiosk.switch_off("Yes")
