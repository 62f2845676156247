"""What one server takes in from many kiosks, and how long `fleet status` then takes.

    python -m benchmarks.fleet

One simulated kiosk plays for real. Every other has its own role and connection, and sends those
records again as new ones, because playing a million hands would measure the game instead.
"""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import date, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
import tomli_w
from msgspec import to_builtins
from msgspec.structs import replace

from benchmarks.fleet_floor import Floor
from controller.fleet import server
from controller.fleet.messages import Position, Record, Upload
from controller.fleet.outbox import MOST_RECORDS, Outbox
from controller.fleet.temporary_server import postgres
from controller.settings import Settings
from controller.settings.kiosk import KioskSettings
from controller.simulator import SimulatorOptions, simulated
from controller.simulator.autoplay import KioskAutoplay
from controller.simulator.rig import START, Rig
from controller.store.database import connect

_SINGLE_HANDS = 50
_REPEATS = 7


class Sender:
    def __init__(self, db: server.Connection, hands: list[Record]) -> None:
        self._db, self._hands, self._position = db, hands, Position("", 0)

    def send(self, count: int, days_ago: int) -> None:
        day, first = str(date.today() - timedelta(days_ago)), self._position.seq + 1
        records = [
            replace(each, seq=seq, day=day) for seq, each in enumerate(self._hands[:count], first)
        ]
        batch = Upload(True, self._position, records, state="Open", version="0.1.0")
        self._position = server.report(self._db, batch)
        assert self._position.seq == records[-1].seq


def played_hands(folder: Path) -> list[Record]:
    settings = Settings("kiosk", kiosk=KioskSettings(free_play=False))
    options = SimulatorOptions(folder, settings, (320, 320), seed=1, panel=False, kiosk=True)
    with simulated(options, START) as simulator:
        list(KioskAutoplay(Rig(simulator), Random(1)).hands(MOST_RECORDS, "crazy4", 1))
    hands, position = list[Record](), Position("", 0)
    with closing(connect(folder, "ro")) as db:
        while len(hands) < MOST_RECORDS:
            Outbox(db).fill(batch := Upload(True), position)
            position = Position(batch.records[-1].run, batch.records[-1].seq)
            hands += [each for each in batch.records if each.hand]
    return hands


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def show(what: str, figure: str) -> None:
    click.echo(f"{what:44}{figure:>32}   load {os.getloadavg()[0]:.1f}")


def take_in(senders: list[Sender], size: int, days_ago: list[int]) -> None:
    def send_all(sender: Sender) -> None:
        for each in days_ago:
            sender.send(size, each)

    with ThreadPoolExecutor(len(senders)) as threads:
        taken = seconds(lambda: list(threads.map(send_all, senders)))
    hands = len(senders) * size * len(days_ago)
    show(f"{hands:,} hands, {size} to a batch", f"{hands / taken:,.0f} hands/s")


def time_reading(floor: Floor) -> None:
    office = floor.folder / "office.toml"
    office.write_text(tomli_w.dumps({"fleet": to_builtins(floor.office)}))

    def command(name: str) -> Callable[[], object]:
        line = [Path(sys.executable).with_name("feltwork"), "fleet", name, "--config"]
        return lambda: subprocess.run([*line, office], check=True, capture_output=True)

    for what, work in (
        ("The view feltwork.status", lambda: floor.rows("status")),
        ("feltwork fleet status, start to exit", command("status")),
        ("feltwork fleet report, start to exit", command("report")),
    ):
        times = [seconds(work) for _ in range(_REPEATS)]
        show(what, f"median {statistics.median(times):.3f} s, most {max(times):.3f} s")


@click.command()
@click.option("--kiosks", default=200)
@click.option("--hands", default=1_000_000)
def main(kiosks: int, hands: int) -> None:
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    server.ANSWER_SECONDS = 600  # The rate is wanted, with no batch sent twice.
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        floor = Floor(stack.enter_context(postgres(max_connections=kiosks + 20)), folder)
        played, senders = played_hands(folder / "player"), []
        for name in [f"k{number}" for number in range(kiosks)]:
            connection = server.connected(floor.add(name).fleet)
            senders.append(Sender(stack.enter_context(connection), played))
        take_in(senders, MOST_RECORDS, list(range(hands // kiosks // MOST_RECORDS, 0, -1)))
        take_in(senders, 1, [0] * _SINGLE_HANDS)
        held = sum([row["games"] for row in floor.rows("meters")])
        with floor.postgres.connect(floor.database) as db:
            ((size,),) = db.execute("SELECT pg_database_size(current_database())")
        show("In the database", f"{held:,} hands, {size / 1e6:,.0f} MB")
        time_reading(floor)


if __name__ == "__main__":
    main()
