import sqlite3
import threading
from unittest.mock import Mock

import pytest

from controller.store.writer import Writer
from controller.system.errors import UserError
from hardware.faults import DeviceFault, Problem
from hardware.kiosk.cabinet import Pulses
from tests.controller.kiosk.arcade import arcade


def test_free_play_has_accounts_of_its_own_and_takes_and_pays_nothing(tmp_path):
    with arcade(tmp_path, free_play=True) as kiosk:
        assert not kiosk.accepting
        kiosk.tap("Play")
        kiosk.deal()
        kiosk.fold()
        assert kiosk.credit == 99_000
        assert "Cash out" not in kiosk.lit()
        assert {name for name, value in kiosk.meters.items() if value} == {
            "Free games",
            "Free wagered",
        }
        kiosk.scan("0" * 20)
        assert "Nothing can be paid in" in kiosk.words
        kiosk.key(True)
        assert "Load credit" not in kiosk.lit()


def test_a_coin_that_slips_into_free_play_is_kept_for_the_attendant_to_pay(tmp_path):
    with arcade(tmp_path, free_play=True) as kiosk:
        kiosk.insert(1, forced=True)
        assert kiosk.credit == 100_000
        assert "$1 in cash during free play" in kiosk.read("Movements")
        kiosk.key(True)
        kiosk.tap("Pay out the credit", "Hand pay $1", "Confirm")
        assert kiosk.meters["Hand pays"] == 100


def test_coins_are_credited_during_a_hand(kiosk):
    kiosk.insert(15)
    kiosk.deal()
    kiosk.insert(7)
    assert dict(kiosk.table.house.meters) == {"Credit": "$12", "Bet": "$10", "Last win": "$0"}
    kiosk.fold()
    assert kiosk.credit == 1200


def test_money_above_the_limit_or_past_a_shut_gate_is_credited_and_logged(tmp_path):
    with arcade(tmp_path, credit_limit=20) as kiosk:
        kiosk.door(True)
        assert not kiosk.accepting
        kiosk.insert(3, forced=True)
        kiosk.door(False)
        kiosk.insert(20)
        assert (kiosk.credit, kiosk.accepting) == (2300, False)
        words = kiosk.read("Movements")
        assert "$3 in cash while the acceptor was inhibited" in words
        assert "$20 in cash above the credit limit" in words


def test_a_stalled_disk_shuts_the_gate_and_loses_no_pulse(kiosk, monkeypatch):
    moving, commit = threading.Event(), Writer.commit
    monkeypatch.setattr(Writer, "commit", lambda *both: moving.wait() and commit(*both))
    cabinet = kiosk.kiosk.cabinet
    assert kiosk.accepting
    cabinet.insert(20, kiosk.now)
    for _ in range(300):
        kiosk.now += 0.0045
        for event in cabinet.poll(kiosk.now):
            kiosk.loop.runtime.queue.put(event)
        kiosk.loop.step(kiosk.now)
    shut, shown = not cabinet.accepting(kiosk.now), dict(kiosk.table.house.meters)["Credit"]
    moving.set()
    kiosk.settle()
    assert (shut, shown, kiosk.credit, kiosk.accepting) == (True, "$0", 2000, True)


def test_the_gate_stays_shut_for_as_long_as_nothing_can_be_saved(kiosk, monkeypatch):
    def refuse(*_):
        raise sqlite3.OperationalError("database or disk is full")

    kiosk.outlasts_storage_faults = True
    with monkeypatch.context() as patch:
        patch.setattr(Writer, "commit", refuse)
        kiosk.send(Pulses(2))
        kiosk.wait(5)
        assert not kiosk.accepting
    kiosk.wait(3)
    assert (kiosk.credit, kiosk.accepting) == (200, True)


def test_coins_that_cannot_be_saved_are_told_on_the_screen(kiosk, monkeypatch):
    kiosk.insert(9)
    kiosk.outlasts_storage_faults, shown = True, []
    with monkeypatch.context() as patch:
        patch.setattr(Writer, "commit", Mock(side_effect=sqlite3.OperationalError("disk is full")))
        patch.setattr(kiosk.loop.window, "show", shown.append)
        kiosk.send(Pulses(2))
        kiosk.tick(0.1)
        kiosk.send(Pulses(3))
        assert shown[-1].banner.detail.startswith("$5 in coins is not saved")
    kiosk.wait(3)
    assert kiosk.credit == 1400


def test_a_hung_loop_shuts_the_gate(kiosk):
    cabinet = kiosk.kiosk.cabinet
    assert kiosk.accepting
    for step in range(300):
        cabinet.poll(now := kiosk.now + step * 0.0045)
    assert not cabinet.accepting(now)


def test_a_fault_stops_play_and_money_and_is_shown_and_logged(kiosk):
    kiosk.insert(20)
    kiosk.send(DeviceFault("The coin acceptor", Problem("It is jammed", "Clear it.")))
    assert "Out of order" in kiosk.words
    assert "Hide" not in kiosk.lit()
    assert not kiosk.accepting
    kiosk.send(DeviceFault("The coin acceptor", None))
    assert kiosk.accepting
    assert "It is jammed." in kiosk.read("Event log")


def test_the_attendant_loads_credit_up_to_the_limit(kiosk):
    kiosk.key(True)
    kiosk.tap("Load credit")
    kiosk.enter("2000.01")
    assert "from 0.01 to 2,000" in kiosk.words
    kiosk.tap("Cancel", "Load credit")
    kiosk.enter("12.5")
    assert kiosk.credit == kiosk.meters["Loads"] == 1250


def test_a_credit_limit_that_allows_no_hand_is_refused(tmp_path):
    with (
        pytest.raises(UserError, match=r"credit_limit .* need \$15"),
        arcade(tmp_path, credit_limit=10),
    ):
        pass


def load(kiosk, amount):
    kiosk.tap("Load credit")
    kiosk.enter(amount)


def test_a_load_is_voided_once_and_both_stay_on_the_meters(tmp_path, feltwork):
    with arcade(tmp_path) as kiosk:
        kiosk.key(True)
        load(kiosk, "20")
        load(kiosk, "200")
        kiosk.tap("Void a load", "Void")
        assert "from $220 to $20" in kiosk.words
        kiosk.tap("Void it")
        assert (kiosk.credit, kiosk.meters["Loads"], kiosk.meters["Loads voided"]) == (
            2000,
            22_000,
            20_000,
        )
        assert "$200 of a load voided" in kiosk.read("Movements")
    with arcade(tmp_path) as kiosk:
        kiosk.key(True)
        kiosk.tap("Void a load", "Void")
        assert kiosk.scene.sheet.title == "Void the load of $20?"
    report = " ".join(feltwork("report", "--data", tmp_path).stdout.split())
    assert "Key holder 20.00 0.00" in report
    assert " 0 0.00 0.00 20.00 0.00 0 " in report


def test_a_void_takes_neither_more_than_is_left_nor_a_later_customers_credit(kiosk):
    kiosk.key(True)
    load(kiosk, "50")
    kiosk.key(False)
    kiosk.deal()
    kiosk.key(True)
    assert "Void a load" not in kiosk.lit()
    kiosk.key(False)
    kiosk.fold()
    kiosk.key(True)
    kiosk.tap("Void a load", "Void")
    assert "The other $10 is gone" in kiosk.words
    kiosk.tap("Void it")
    assert (kiosk.credit, kiosk.meters["Loads voided"]) == (0, 4000)
    load(kiosk, "5")
    kiosk.key(False)
    kiosk.cash_out()
    kiosk.insert(30)
    kiosk.key(True)
    kiosk.tap("Void a load")
    assert "Void" not in kiosk.lit()
