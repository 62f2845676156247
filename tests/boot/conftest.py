import os
import shutil

import pytest

from tests.boot import systems
from tests.boot.guest import QEMU, Guest
from tests.boot.table import Table


def pytest_addoption(parser):
    parser.addoption("--release", choices=systems.RELEASES, help="boot only this Debian")


def pytest_generate_tests(metafunc):
    chosen = metafunc.config.getoption("release")
    metafunc.parametrize("release", [chosen] if chosen else systems.RELEASES, scope="session")


def pytest_sessionstart():
    if os.geteuid() != 0:
        pytest.exit("The boot test mounts disks, so it needs root.")
    if missing := [name for name in ("mmdebstrap", "tesseract", QEMU) if not shutil.which(name)]:
        pytest.exit(f"Not installed: {', '.join(missing)}. docs/boot-test.md names the packages.")


@pytest.fixture(scope="session")
def home_disk(release):
    return systems.installed(release, "home", systems.this_source(), "--seats 2")


@pytest.fixture
def guest(release, tmp_path):
    """Switched off, with no disk yet. Its pictures and logs stay behind in pytest's folder."""
    guest = Guest(release, tmp_path)
    yield guest
    try:
        if guest.is_on:
            (tmp_path / "journal.log").write_text(guest.run("journalctl --no-pager"))
    finally:
        guest.pull_plug()
        guest.disk.unlink(missing_ok=True)


@pytest.fixture
def home(guest, home_disk):
    """A new table at its first boot."""
    guest.insert(home_disk)
    guest.switch_on()
    return Table(guest)


@pytest.fixture
def dealing(home):
    """The same with two people seated, and the cards on the screen."""
    home.start(cards={"source": "screen"})
    home.seat_people(2)
    return home
