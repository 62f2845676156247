"""Small disks of a test's own: ext4 images on loop devices."""

import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory


def run(*command):
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


class Disk:
    def __init__(self, folder, megabytes, block):
        self.image, self.root = folder / "image", folder / "disk"
        self.root.mkdir()
        with self.image.open("wb") as image:
            image.truncate(megabytes * 2**20)
        run("mkfs.ext4", "-q", "-b", block, "-m", 0, "-E", "lazy_itable_init=0", self.image)
        self.mount()

    def mount(self, access="rw"):
        """The long commit interval keeps the kernel from saving what nobody has synced."""
        run("mount", "-o", f"loop,commit=600,{access}", self.image, self.root)

    def unmount(self):
        run("umount", self.root)

    def remount(self, access):
        self.unmount()
        self.mount(access)

    def cut_power(self):
        """Only what has reached the image is kept. Its users must be dead already."""
        survivor = shutil.copyfile(self.image, self.image.with_name("survivor"))
        self.unmount()
        survivor.replace(self.image)
        self.mount()

    def fail(self):
        """Turn read-only under open files, as ext4 does when its card gives errors."""
        run("mount", "-o", "remount,abort", self.root)

    def fill(self, leaving=0):
        filler = self.root / "filler"
        with filler.open("ab", buffering=0) as file:
            with suppress(OSError):
                while True:
                    file.write(bytes(4096))
            file.truncate(filler.stat().st_size - leaving)

    def make_room(self):
        (self.root / "filler").unlink()


@contextmanager
def small_disk(megabytes=24, block=4096):
    """The image lies in memory, so that a sync is quick and wears nothing."""
    with TemporaryDirectory(prefix="feltwork-disk-") as folder:
        run("mount", "-t", "tmpfs", "tmpfs", folder)
        try:
            yield Disk(Path(folder), megabytes, block)
        finally:
            run("umount", "--recursive", "--lazy", folder)


def why_no_disks():
    if sys.platform != "linux" or not shutil.which("mkfs.ext4") or not shutil.which("mount"):
        return "needs Linux with mount and mkfs.ext4"
    try:
        with small_disk(8):
            return ""
    except subprocess.CalledProcessError:
        return "needs root and loop devices"
