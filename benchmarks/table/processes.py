"""What can only be measured in a process of its own: starts, memory and whole commands."""

import re
import signal
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, run
from typing import NamedTuple

from benchmarks.table.timing import Lapse, Stopwatch

_HERE = Path(__file__).parent
FELTWORK = (sys.executable, "-P", _HERE / "probe.py")
SIMULATOR = ("sim", "--size", "1280x720", "--no-panel", "--seed", "1")


class Run(NamedTuple):
    lapse: Lapse
    megabytes: float  # At its peak.
    helper_megabytes: float  # The same for the largest process that it started.


class Floor(NamedTuple):
    start: Lapse
    frames: list[float]
    megabytes: float


def feltwork(*words: object) -> Run:
    """A command that fails, such as an audit that finds a fault, stops the benchmark."""
    began = time.monotonic()
    done = run([*FELTWORK, *map(str, words)], stdout=DEVNULL, stderr=PIPE, text=True)
    if done.returncode:
        raise SystemExit(f"feltwork {words[0]} has failed:\n{done.stderr}")
    ended, cpu, kilobytes, helper = map(float, done.stderr.split()[-4:])
    return Run(Lapse(ended - began, cpu), kilobytes / 1024, helper / 1024)


def start(folder: Path) -> Lapse:
    return feltwork("--first-frame", *SIMULATOR, "--data", folder).lapse


def bare_pygame(frames: int = 0) -> Floor:
    command = [sys.executable, "-P", _HERE / "floor.py", str(frames)]
    began = time.monotonic()
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True) as floor:
        shown, cpu = map(float, floor.stdout.readline().split())
        seconds = [float(floor.stdout.readline()) for _ in range(frames)]
        return Floor(Lapse(shown - began, cpu), seconds, megabytes(floor.pid, "VmHWM"))


def bare_commits(folder: Path, count: int) -> list[Lapse]:
    lapses = []
    with closing(sqlite3.connect(folder / "bare.sqlite", isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (x)")
        for _ in range(count):
            watch = Stopwatch()
            db.execute("INSERT INTO t VALUES ('p1 cc')")
            lapses.append(watch.read())
            time.sleep(0.01)  # A disk answers a steady stream of syncs faster than a lone one.
    return lapses


def burn_in(hands: int) -> list[float]:
    """The megabytes in use after each tenth of the hands."""
    # It is given more hands than are counted, so that it is still there for the last reading.
    words = (*SIMULATOR, "--players", "2", "--autoplay", str(hands + hands // 10))
    sizes = []
    with Popen([*FELTWORK, *words], stdout=PIPE, stderr=DEVNULL, text=True) as table:
        for number in range(1, hands + 1):
            table.stdout.readline()
            if number % (hands // 10) == 0:
                sizes.append(megabytes(table.pid, "VmRSS"))
        table.send_signal(signal.SIGINT)
        table.communicate()
    return sizes


def megabytes(process: int, line: str) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(rf"{line}:\s*(\d+)", status)[0]) / 1024
