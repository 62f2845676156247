"""A bug or a hang never leaves a table that looks alive, and its traceback tells no secret."""

import sqlite3
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from click.testing import CliRunner

from controller.assembly import Device, run_in_real_time
from controller.commands import main
from controller.loop.saving import HUNG_SECONDS
from controller.store.writer import Writer
from controller.system.log import LOG_FILE
from display.events import Closed
from hardware.kiosk.cabinet import Pulses
from hardware.kiosk.devices import VoucherScanned
from tests.controller.sitting import audited
from tests.reliability.stores import opened

BUGGY_FELTWORK = """
from controller.commands import main
from display.window import Window

def fail(*_):
    try:
        int("As" + "Kd")
    except ValueError as error:
        raise KeyError(str(error))

Window.draw = fail
main()
"""


def test_a_bug_in_the_display_ends_the_process_and_its_traceback_has_no_card(tmp_path):
    command = [sys.executable, "-c", BUGGY_FELTWORK, "sim", "--data", tmp_path]
    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert result.returncode == 1
    for told in (result.stderr, (tmp_path / LOG_FILE).read_text()):
        assert all(word in told for word in ("ValueError", "KeyError", "in fail"))
        assert "AsKd" not in told
    assert audited(tmp_path).problems == []


@pytest.mark.parametrize("trouble", ["failed (ValueError)", "has stopped answering"])
def test_a_device_thread_that_fails_or_hangs_puts_a_kiosk_out_of_order_until_it_heals(
    tmp_path, monkeypatch, trouble
):
    for name in ("signal.signal", "sys.setswitchinterval", "gc.freeze", "gc.set_threshold"):
        monkeypatch.setattr(name, lambda *_: None)  # They would outlast the test.
    monkeypatch.setattr("hardware.poller._REST_AFTER_ERROR", 0.01)
    mended, secret, seen = threading.Event(), "1234" * 5, []

    def poll(now):
        if "failed" in trouble and not mended.is_set():
            raise ValueError(secret)
        monkeypatch.setattr("hardware.poller.HUNG_SECONDS", 60 * mended.is_set())
        mended.wait()
        return []

    def watch():
        if (stop := kiosk.machine.stops.current) and not mended.is_set():
            seen.extend([stop.title, *[need.words for need in kiosk.machine.stops.needs()]])
            mended.set()
        elif mended.is_set() and not stop:
            kiosk.loop.runtime.queue.put(Closed())

    with opened(tmp_path, "kiosk") as kiosk:
        run_in_real_time(kiosk.loop, [Device("The cabinet", poll, 0.01)], watch)
    logged = (tmp_path / LOG_FILE).read_text()
    assert seen[0] == "Out of order"
    assert f"The cabinet {trouble}" in seen[1]
    assert (trouble in logged, secret in logged) == (True, False)


def test_a_write_that_never_returns_is_shown_and_play_goes_on_if_it_does(tmp_path, monkeypatch):
    disk, commit, drawn = threading.Event(), Writer.commit, []
    with opened(tmp_path, "kiosk") as kiosk:
        monkeypatch.setattr(Writer, "commit", lambda *both: disk.wait() and commit(*both))
        kiosk.loop.window.show = drawn.append
        kiosk.loop.step(kiosk.now, Pulses(7))
        kiosk.loop.step(kiosk.now + HUNG_SECONDS + 1)
        disk.set()
        assert drawn[-1].banner.text == "The table cannot save: the disk does not answer"
        kiosk.settle()
        assert (drawn[-1].banner, kiosk.credit) == (None, 700)


def test_a_voucher_scanned_while_nothing_can_be_saved_is_not_paid_to_a_later_player(
    tmp_path, monkeypatch
):
    def fail(*_):
        raise sqlite3.OperationalError("disk I/O error")

    with opened(tmp_path, "kiosk") as kiosk:
        kiosk.outlasts_storage_faults = True
        kiosk.insert(20)
        number = kiosk.cash_out()
        with monkeypatch.context() as patch:
            patch.setattr(Writer, "commit", fail)
            kiosk.send(Pulses(1))
            kiosk.send(VoucherScanned(number))
        kiosk.wait(600)
        assert kiosk.credit == 100
        kiosk.scan(number)
        assert kiosk.credit == 2100


def test_a_name_that_the_terminal_cannot_show_is_escaped(tmp_path):
    (tmp_path / "hands.toml").write_text('["Зоя"]', encoding="utf-8")
    result = CliRunner(charset="cp1252").invoke(main, ["replay", str(tmp_path / "hands.toml")])
    assert result.stdout.startswith(r"Hand \u0417\u043e\u044f")
