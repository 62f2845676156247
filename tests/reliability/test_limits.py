"""Nothing grows without end, and a flood is turned away."""

import logging
import shutil
import threading
from random import Random

import pytest

from controller.loop.loop import MOST_WAITING
from controller.store import queries
from controller.store.database import WRITE_AHEAD_FILE, reading
from controller.store.folder import Owner, playing_in
from controller.store.writer import Writer
from controller.system import log
from display.events import Typed
from hardware.cards.readers import MOST_CODES, LineScanner
from hardware.kiosk.cabinet import Pulses
from hardware.kiosk.devices import VoucherScanned
from hardware.links.link import Link
from hardware.simulated.cable import SimulatedCable
from tests.hardware.bench import Bench
from tests.reliability.stores import opened

WRITE_AHEAD_BYTES = 8_000_000


def test_the_log_keeps_its_newest_three_megabytes(tmp_path):
    with log.logging_in(tmp_path):
        for number in range(500):
            logging.warning("%s %d", "x" * 10_000, number)
    assert 2_000_000 < sum(file.stat().st_size for file in tmp_path.iterdir()) <= 3_000_000
    assert (tmp_path / log.LOG_FILE).read_text().endswith(" 499\n")


@pytest.fixture
def churn(originals, tmp_path):
    """Commits a fifth of a megabyte so many times, and gives the write-ahead file's size."""
    shutil.copytree(originals.root / "home shut", tmp_path, dirs_exist_ok=True)
    with playing_in(tmp_path, Owner.SIMULATED_TABLE) as (books, writer):

        def commit(times):
            for number in range(times):
                books.keep("ballast", f"{number:02}" * 100_000)
                writer.commit(books.take_batch())
            return (tmp_path / WRITE_AHEAD_FILE).stat().st_size

        yield commit


def test_a_history_left_open_in_a_pager_does_not_swell_the_write_ahead_file(
    churn, tmp_path, monkeypatch
):
    monkeypatch.setattr(queries, "_HANDS_A_READ", 2)
    with reading(tmp_path) as db:
        hands, newest = queries.finished_hands(db), queries.finished_hands(db, newest_first=True)
        assert (next(hands).number, next(newest).number) == (1, 3)
        assert churn(50) <= WRITE_AHEAD_BYTES
        assert [each.number for each in (*hands, *newest)] == [2, 3, 2, 1]


def test_the_write_ahead_file_shrinks_again_after_an_audits_long_look(churn, tmp_path):
    with reading(tmp_path) as db:
        db.execute("BEGIN")
        queries.head(db)
        assert churn(50) > WRITE_AHEAD_BYTES
    assert churn(3) <= WRITE_AHEAD_BYTES


def test_a_flood_during_a_slow_commit_is_dropped_but_for_its_coins(tmp_path, monkeypatch):
    disk, commit, heard = threading.Event(), Writer.commit, []
    with opened(tmp_path, "kiosk") as kiosk:
        handle = kiosk.loop.flow.handle
        kiosk.loop.flow.handle = lambda event: (heard.append(event), handle(event))
        monkeypatch.setattr(Writer, "commit", lambda *both: disk.wait() and commit(*both))
        kiosk.loop.step(kiosk.now, Pulses(1))
        for event in [VoucherScanned("1"), Typed("1")] * 5000 + [Pulses(2)]:
            kiosk.loop.runtime.queue.put(event)
        kiosk.loop.step(kiosk.now)
        disk.set()
        kiosk.settle()
        assert (heard.count(VoucherScanned("1")), kiosk.credit) == (MOST_WAITING // 2, 300)


def test_a_scanner_that_babbles_is_reported_and_heard_again_when_it_stops():
    cable = SimulatedCable(Random(0))
    bench = Bench(LineScanner(Link("The scanner", cable.open)))
    bench.tick()
    cable.device_write(b"".join([b"%d\r" % number for number in range(5000)]))
    assert (len(bench.run(1)), "unreadable" in bench.fault) == (MOST_CODES, True)
    bench.run(2)
    cable.device_write(b"x" * 129 + b"\r" + b"y" * 128 + b"\r")
    assert ([scan.tag for scan in bench.run(1)], bench.fault) == (["y" * 128], "")


@pytest.mark.parametrize(
    ("call", "size", "said"),
    [
        (("odds", "--config"), 10**6 + 1, "limit of 1 MB"),
        (("replay",), 23 * 10**6, "limit of 20 MB"),
        (("enrol", "--csv"), 10**5 + 1, "limit of 0.1 MB"),
    ],
)
def test_a_file_beyond_its_limit_is_refused(tmp_path, feltwork, call, size, said):
    with (tmp_path / "large").open("wb") as file:
        file.write(b"#" * size)
    result = feltwork(*call, tmp_path / "large")
    assert (result.exit_code, said in result.stderr) == (2, True)
