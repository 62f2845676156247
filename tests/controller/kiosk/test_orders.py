import pytest
from msgspec.structs import replace

from controller.kiosk.entries import Role, TermsChanged
from controller.kiosk.orders import Closure, FloorTerms, Orders
from controller.kiosk.staff import Person
from controller.kiosk.stops import Cause
from controller.system.amounts import find_currency
from engine.games.crazy4 import Crazy4Rules, QueensUp
from tests.controller.kiosk.arcade import arcade, hashed_pin_of


def obey(kiosk, **orders):
    """Given twice, the same orders must store nothing more."""
    kiosk.send(lambda: kiosk.machine.orders.obey(Orders(**orders)))
    last = kiosk.loop.runtime.books.last_entry
    kiosk.send(lambda: kiosk.machine.orders.obey(Orders(**orders)))
    assert kiosk.loop.runtime.books.last_entry == last


def people(**roles):
    return tuple(Person(name, Role(role), hashed_pin_of(name)) for name, role in roles.items())


def test_out_of_service_it_ends_the_hand_and_pays_out_and_only_the_floor_reopens_it(tmp_path):
    with arcade(tmp_path) as kiosk:
        kiosk.insert(30)
        kiosk.deal()
        obey(kiosk, closed=Closure("suspected of cheating", "Ann"))
        assert not kiosk.accepting
        kiosk.fold()
    with arcade(tmp_path) as kiosk:
        assert (kiosk.scene.sheet.title, "cheating" in kiosk.words) == ("Out of service", False)
        kiosk.tap("Take paper out", "Cash out", "Cash out")
        kiosk.let_it_print()
        assert kiosk.scene.sheet.title == "Take a photo of your $20 voucher"
        kiosk.tap("Done", "Yes")
        kiosk.key(True)
        assert ("cheating" in kiosk.words, "Back in service" in kiosk.lit()) == (True, False)
        kiosk.key(False)
        obey(kiosk)
        assert (kiosk.accepting, kiosk.machine.status().words) == (True, "Ready")


def test_the_floors_terms_wait_for_zero_credit_and_outlast_a_restart(tmp_path):
    rules = Crazy4Rules(min_ante_cents=1000, queens_up=QueensUp(flush=3))
    with arcade(tmp_path) as kiosk:
        kiosk.insert(20)
        obey(kiosk, terms=FloorTerms(rules, hand_pay_above_cents=5000, by="Ann"))
        assert kiosk.machine.till.wanted.rules == rules
        assert kiosk.spot("Ante").hint == "$5 to $500"
    with arcade(tmp_path) as kiosk:
        kiosk.cash_out()
        changed = kiosk.machine.journal.latest(TermsChanged)
        assert changed.new == replace(changed.old, rules=rules, hand_pay_above_cents=5000)
        assert (changed.by, kiosk.spot("Ante").hint) == ("Ann", "$10 to $500")
        obey(kiosk)
        assert kiosk.machine.till.terms == changed.old


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        (FloorTerms(Crazy4Rules(queens_up=QueensUp(queens_or_better=2))), "the player the edge"),
        (FloorTerms(Crazy4Rules(currency=find_currency("GBP"))), "in GBP"),
        (FloorTerms(credit_limit_cents=100), "too low"),
    ],
)
def test_bad_terms_are_refused_and_the_kiosk_plays_on(kiosk, terms, cause):
    before = kiosk.machine.till.terms
    obey(kiosk, terms=terms)
    ((kind, words),) = kiosk.machine.needs()
    assert (kind, cause in words, kiosk.machine.till.terms) == (Cause.TERMS, True, before)
    obey(kiosk)
    assert kiosk.machine.needs() == []


def test_the_floors_staff_replace_the_shared_pin_and_a_dismissal_signs_out_at_once(kiosk):
    kiosk.set_pin()
    obey(kiosk, staff=people(Bob="attendant"))
    assert list(kiosk.machine.staff.roles) == ["Manager"]
    obey(kiosk, staff=people(Ann="manager", Bob="attendant"))
    assert (list(kiosk.machine.staff.roles), kiosk.machine.staff.pin("Manager")) == (
        ["Ann", "Bob"],
        None,
    )
    kiosk.sign_in_as("Bob")
    kiosk.tap("Load credit")
    obey(kiosk, staff=people(Ann="manager"))
    assert kiosk.scene.sheet is None
    obey(kiosk)
    kiosk.key(True)
    kiosk.tap("Load credit")
    assert "Nobody on the staff" in kiosk.words
