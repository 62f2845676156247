"""Makes backups on time, by running `feltwork backup --keep` beside the game.

It is a process of its own and of low priority, so neither its audit nor a stick that has hung can
hold up play.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from controller.kiosk.entries import BackedUp, BackupFailed
from controller.kiosk.journal import Journal
from controller.kiosk.vouchers import Calendar
from controller.loop.timers import Timers
from controller.screens.words import local_time
from controller.settings.kiosk import BackupSettings
from controller.store.database import folder_of

LOOK_SECONDS, WATCH_SECONDS = 60, 0.5
RETRY_SECONDS, LONGEST_SECONDS = 600, 3600
_FELTWORK = (sys.executable, "-P", "-c", "from controller.commands import main; main()")


def backup_news(journal: Journal) -> str:
    done, failed = journal.latest(BackedUp), journal.latest(BackupFailed, BackedUp)
    last = f"The last backup was at {local_time(done.at)}" if done else "No backup has been made"
    return f"A backup was missed: {failed.reason}. {last}" if failed else last


class Backups:
    def __init__(
        self,
        settings: BackupSettings,
        journal: Journal,
        timers: Timers,
        calendar: Calendar,
        busy: Callable[[], bool],
    ) -> None:
        self._settings, self._journal, self._timers = settings, journal, timers
        self._calendar, self._busy = calendar, busy
        self.process: subprocess.Popen[str] | None = None
        if settings.folder:
            timers.set("backup", LOOK_SECONDS, self._look)

    @property
    def missed(self) -> bool:
        return bool(self._settings.folder and self._journal.latest(BackupFailed, BackedUp))

    def start(self) -> None:
        settings, data = self._settings, folder_of(self._journal.books.db)
        words = ("backup", "--keep", str(settings.keep), "--data", str(data), settings.folder)
        try:
            self.process = subprocess.Popen(
                [*_FELTWORK, *words],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            self._fail(str(error))
            return
        if os.name == "posix":
            os.setpriority(os.PRIO_PROCESS, self.process.pid, 19)
        self._watch(self.process, self._timers.now + LONGEST_SECONDS)

    def close(self) -> None:
        if self.process:
            self.process.terminate()

    def _look(self) -> None:
        """A backup waits for the hand to end, because it would have to leave that hand out."""
        self._timers.set("backup", LOOK_SECONDS, self._look)
        last = self._journal.latest(BackedUp)
        # A clock that has gone back must not put the next backup off.
        fresh = last and 0 <= self._calendar.now() - last.at < self._settings.every_hours * 3600
        if fresh and not self.missed:
            return
        if self._busy():
            self._timers.set("backup", WATCH_SECONDS, self._look)
        else:
            self.start()

    def _watch(self, process: "subprocess.Popen[str]", deadline: float) -> None:
        if process.poll() is None:
            if self._timers.now < deadline:
                self._timers.set("backup", WATCH_SECONDS, lambda: self._watch(process, deadline))
            else:
                process.kill()
                self._fail("it had not finished after an hour")
            return
        written, complaints = process.communicate()
        if process.returncode:
            reason = complaints.strip().rpartition("\n")[2].removeprefix("Error: ")
            self._fail(reason if process.returncode > 0 else "it was interrupted")
            return
        self.process = None
        self._journal.record(BackedUp(Path(written.strip()).name, self._calendar.now()))
        self._timers.set("backup", LOOK_SECONDS, self._look)

    def _fail(self, reason: str) -> None:
        self.process = None
        if self._journal.latest(BackupFailed, BackedUp) != (failure := BackupFailed(reason)):
            self._journal.record(failure)
        self._timers.set("backup", RETRY_SECONDS, self._look)
