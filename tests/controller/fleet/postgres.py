"""A real PostgreSQL server of our own on loopback, which is thrown away afterwards."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
from psycopg.sql import SQL, Identifier

_DEBIANS = os.pathsep.join(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
INITDB = shutil.which("initdb", path=os.pathsep.join((_DEBIANS, os.environ["PATH"])))
# PostgreSQL will not run as root.
_USER = {"user": "postgres"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}


def until(done, meanwhile=lambda: None):
    """The limit only ends a test that would otherwise never end."""
    for _ in range(12_000):
        meanwhile()
        if result := done():
            return result
        time.sleep(0.01)
    raise AssertionError("it never happened")


def _free_port():
    """Below the ports that the system hands out, so that none takes it during a restart."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", 20_000 + secrets.randbelow(10_000)))
            return probe.getsockname()[1]


class Postgres:
    def __init__(self, folder, options):
        self.folder, self.port, self._process = folder, _free_port(), None
        self.log = folder / "log"
        self._options = {"listen_addresses": "127.0.0.1", "port": self.port, **options}
        self.hand_over(folder)
        how = ("--no-sync", "--auth-local=trust", "--auth-host=scram-sha-256", "--no-locale")
        command = [INITDB, "-D", "data", "-U", "chief", "-E", "UTF8", *how]
        subprocess.run(command, cwd=folder, check=True, capture_output=True, **_USER)

    @staticmethod
    def hand_over(path):
        if _USER:
            shutil.chown(path, **_USER)

    def start(self):
        if self._process:
            return
        program = Path(INITDB).with_name("postgres")
        options = [f"--{name}={value}" for name, value in self._options.items()]
        with self.log.open("ab") as log:
            command = [program, "-D", "data", "-k", self.folder, *options]
            self._process = subprocess.Popen(command, cwd=self.folder, stderr=log, **_USER)
        until(self._answers)

    def crash(self):
        """With no checkpoint, so that the next start has to recover."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait()
            self._process = None

    @contextmanager
    def hanging(self):
        """Its kernel still takes connections and data, and nothing answers."""
        with self.connect() as db:
            clients = "SELECT pid FROM pg_stat_activity WHERE application_name = 'feltwork'"
            ids = [self._process.pid, *[pid for (pid,) in db.execute(clients)]]
        try:
            _signal(ids, signal.SIGSTOP)
            yield
        finally:
            _signal(ids, signal.SIGCONT)

    def connect(self, database="postgres"):
        where = {"host": str(self.folder), "port": self.port, "dbname": database}
        return psycopg.connect(**where, user="chief", autocommit=True)

    def new_database(self):
        """Its owner has only the rights that the manual gives."""
        usual = {each.keyword: each.val for each in psycopg.pq.Conninfo.get_defaults()}
        name, owner = f"floor_{secrets.token_hex(4)}", Identifier(usual[b"user"].decode())
        with self.connect() as db:
            with suppress(psycopg.errors.DuplicateObject):
                db.execute(SQL("CREATE ROLE {} LOGIN CREATEROLE").format(owner))
            db.execute(SQL("CREATE DATABASE {} OWNER {}").format(Identifier(name), owner))
        return name

    def _answers(self):
        assert self._process.poll() is None, self.log.read_text()
        with suppress(psycopg.OperationalError), self.connect():
            return True
        return False


def _signal(ids, number):
    for pid in ids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


@contextmanager
def postgres(**options):
    with TemporaryDirectory(prefix="feltwork-pg-") as folder:
        server = Postgres(Path(folder), options)
        try:
            server.start()
            yield server
        finally:
            server.crash()
