"""Chromium, and a table in a process of its own for it to join."""

import shutil
import socket
from subprocess import PIPE, Popen

from tests.controller.commands.running import FELTWORK

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NAMES = ("Ann", "Bob", "Zoë", "Kenji", "Priya", "Marco", "Inès", "Omar", "Bartholomew")


class Process:
    def __init__(self, folder, game, names):
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = f"127.0.0.1:{free.getsockname()[1]}"
        self._names, self._command = names, [*FELTWORK, "sim", "--data", folder, "--seed", "1"]
        self._command += ["--people", ",".join(names), "--game", game, "--phones", address]

    def __enter__(self):
        self._process = Popen(self._command, stdout=PIPE, encoding="utf-8")
        lines = [self._process.stdout.readline().split() for _ in self._names]
        assert [line[:2] for line in lines] == [["phone", name] for name in self._names]
        self.links = [link for *_, link in lines]
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.communicate()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
