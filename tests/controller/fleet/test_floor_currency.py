import psycopg
import pytest

from controller.fleet import server
from controller.fleet.messages import Upload
from controller.system.errors import UserError
from tests.controller.fleet.floor import Floor, hurry, issue, online, redeem, until


@pytest.fixture
def floor(database, tmp_path, monkeypatch):
    hurry(monkeypatch.setattr)
    made, office = Floor(database, tmp_path, init=False), tmp_path / "office.toml"
    office.write_text(f'currency = "JPY"\n{office.read_text()}')
    made.run("init", "--practice")
    return made


def test_a_floor_pays_and_reports_in_its_own_currency(floor):
    floor.add("till", "--job", "cashier")  # Its settings name no currency.
    with floor.kiosk("east", currency="JPY") as kiosk:
        online(kiosk)
        first, second = issue(kiosk, 1500), issue(kiosk, 250)
        until(lambda: len(floor.rows("vouchers")) == 2, kiosk.settle)
        assert "¥1,500 added" in redeem(kiosk, first)
        assert "Pay ¥250." in floor.run("redeem", second, by="till").stdout
    assert floor.run("report", "--csv", "-", by="till").stdout.endswith(",250,JPY\n")
    assert "¥250 out as voucher 2" in [each["words"] for each in floor.rows("events")]


def test_a_kiosk_in_another_currency_cannot_join(floor):
    with pytest.raises(UserError, match='put currency = "JPY"'), floor.kiosk("east"):
        pass
    with floor.connect_as("east") as db, pytest.raises(psycopg.Error, match="counts in JPY"):
        server.report(db, Upload(simulated=True))
