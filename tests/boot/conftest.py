import os
import shutil

import pygame
import pytest

from tests.boot import systems
from tests.boot.guest import QEMU, SMALL_PANEL, Guest
from tests.boot.table import DATA, SETTINGS, Table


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


@pytest.fixture(scope="session")
def machine(release, tmp_path_factory):
    guest = Guest(release, tmp_path_factory.mktemp(release))
    yield guest
    guest.pull_plug()
    guest.disk.unlink(missing_ok=True)


@pytest.fixture
def guest(machine, request, tmp_path):
    """As the last test left it. A test that fails leaves its evidence, and the guest off."""
    failures = request.session.testsfailed
    yield machine
    if request.session.testsfailed > failures and machine.is_on:
        try:
            print(f"The screen and the journal are in {tmp_path}")
            pygame.image.save(machine.screenshot(), tmp_path / "screen.png")
            (tmp_path / "journal.log").write_text(machine.run("journalctl --no-pager"))
        finally:
            machine.pull_plug()


@pytest.fixture
def home(guest, home_disk):
    """A home table as it was installed, not yet started. Tests share a boot where they can."""
    if not (guest.is_on and (guest.original, guest.panel) == (home_disk, SMALL_PANEL)):
        guest.boot(home_disk)
    guest.run(f"systemctl stop feltwork && rm -rf {DATA}/real-table")
    guest.run(f"cat /srv/boot-test/settings.toml > {SETTINGS}")
    return Table(guest)


@pytest.fixture
def dealing(home):
    """The same, running, with two people seated and the cards on the screen."""
    home.start(cards={"source": "screen"})
    home.seat_people(2)
    return home
