"""Builds the guests' disks and keeps them: a bare Debian, and Feltwork installed in it."""

import fcntl
import hashlib
import io
import platform
import re
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

RELEASES = ("bookworm", "trixie")
LAST_RELEASE = "9c6a2d1"

ROOT = Path(__file__).parents[2]
INSIDE = Path(__file__).parent / "inside"
CACHE = user_cache_path("feltwork") / "boot-test"
KEPT = 3  # Of each kind of disk, so that going back to a branch builds nothing.

ARCHITECTURE = {"aarch64": "arm64", "x86_64": "amd64"}[platform.machine()]
# A system that boots, and the little of Raspberry Pi OS Lite that `make install` starts from.
BARE = "ca-certificates dbus initramfs-tools kmod login make python3-venv sudo systemd-sysv udev"

_ENTER = """
    disk=$1 root=$2 lent=$3 script=$4
    mount -o loop "$disk" "$root"
    trap 'umount --recursive "$root"' EXIT
    mount -t proc proc "$root/proc"
    mount --bind /dev "$root/dev"
    mount --bind "$lent" "$root/mnt"
    cp /etc/resolv.conf /etc/hosts "$root/etc"
    echo '127.0.1.1 table' >> "$root/etc/hosts"
    cp /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/certs"
    env -i HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin chroot "$root" sh -exc "$script"
"""


def run(*command, **options):
    """Its output. If it fails, the end of what it said is the error."""
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, **options)
    if done.returncode:
        said = (done.stdout[-3000:] + done.stderr[-3000:]).decode(errors="replace")
        raise RuntimeError(f"{command[0]} failed with status {done.returncode}:\n{said}")
    return done.stdout


def chroot(disk, script, lent):
    """Runs a script in a disk, with the folder `lent` at /mnt. No mount or process outlives it."""
    with tempfile.TemporaryDirectory() as root:
        enter = ("sh", "-ec", _ENTER, "sh", disk, root, lent, script)
        return run("unshare", "--mount", "--pid", "--kill-child", *enter).decode()


def copy_disk(source, target):
    run("cp", "--sparse=always", "--reflink=auto", source, target)


def bare(release):
    """A folder with `disk`, `kernel` and `initrd`."""

    def build(folder):
        root, disk = folder / "root", folder / "disk"
        options = [f"--aptopt={line}" for line in _apt_options()]
        packages = f"--include={BARE}"
        run("mmdebstrap", "--variant=apt", packages, *options, release, root, _debian_mirror())
        run("mkfs.ext4", "-q", "-d", root, disk, "6G")
        run("rm", "--recursive", "--one-file-system", root)
        run("cp", *scripts, folder)
        (folder / "pip.conf").write_text(_pip_options())
        chroot(disk, f"sh -ex /mnt/prepare.sh {ARCHITECTURE}", folder)
        # Compilers would hide a missing wheel, so they go on a disk that is thrown away.
        copy_disk(disk, folder / "workshop")
        chroot(folder / "workshop", "sh -ex /mnt/compile.sh", folder)
        (folder / "workshop").unlink()
        chroot(disk, "sh -ex /mnt/fit.sh", folder)

    scripts = [INSIDE / name for name in ("prepare.sh", "compile.sh", "fit.sh", "raspi-config")]
    recipe = [BARE, _debian_mirror(), _pip_options(), *[each.read_text() for each in scripts]]
    return _kept(f"{release}-bare", "\n".join(recipe).encode(), build)


def installed(release, kind, source, arguments):
    """A disk on which `make install` has run. `kind` is only a name to keep it under."""
    base = bare(release)

    def build(folder):
        copy_disk(base / "disk", folder / "disk")
        install(folder / "disk", source, arguments)

    return _kept(f"{release}-{kind}", f"{base.name} {arguments}".encode() + source, build) / "disk"


def install(disk, source, arguments):
    """As the README says, by an ordinary user in a fresh copy of the project."""
    script = f"""
        rm -rf /home/pi/feltwork
        runuser --login pi --command 'mkdir feltwork && cd feltwork && tar -xf /mnt/source.tar'
        runuser --login pi --command 'cd feltwork && make install ARGS="{arguments}"'
    """
    with tempfile.TemporaryDirectory() as lent:
        Path(lent).chmod(0o755)
        Path(lent, "source.tar").write_bytes(source)
        return chroot(disk, script, lent)


def this_source():
    """The working tree as a tar file, less what an install never reads."""
    listed = ("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    names = run(*listed, "--", ".", ":!tests", ":!docs", cwd=ROOT).decode().split("\0")
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name in sorted(names):
            if (ROOT / name).is_file():
                content = (ROOT / name).read_bytes()
                entry = tarfile.TarInfo(name)  # With no time in it, so like trees pack alike.
                entry.size, entry.mode = len(content), (ROOT / name).stat().st_mode
                archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def released_source():
    return run("git", "archive", LAST_RELEASE, cwd=ROOT)


def _kept(name, recipe, build):
    """The folder that `build` fills, which is made only once for each recipe."""
    folder = CACHE / f"{name}-{hashlib.sha256(recipe).hexdigest()[:12]}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            print(f"Building {folder}", file=sys.stderr, flush=True)
            with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
                unfinished = Path(scratch, name)
                unfinished.mkdir()
                build(unfinished)
                unfinished.rename(folder)
        folder.touch()
        for old in sorted(CACHE.glob(f"{name}-*"), key=lambda each: each.stat().st_mtime)[:-KEPT]:
            run("rm", "--recursive", old)
    return folder


def _debian_mirror():
    """Where this machine gets Debian itself, and not its security updates."""
    found = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    if not found:
        raise RuntimeError("apt knows no Debian mirror here. On Debian, run `apt-get update`.")
    return found[0].decode()


def _apt_options():
    pattern = r"^Acquire::(?:https?::Proxy|Check-Date|Check-Valid-Until) .*"
    return re.findall(pattern, run("apt-config", "dump").decode(), re.MULTILINE)


def _pip_options():
    """How this machine reaches its index. Its own wheels and constraints stay out of the guest."""
    listed = run(sys.executable, "-m", "pip", "config", "list").decode()
    pattern = r"^(?:global|install|:env:)\.(index-url|proxy|trusted-host|default-timeout)='(.*)'"
    options = dict(reversed(re.findall(pattern, listed, re.MULTILINE)))
    options["cert"] = "/etc/ssl/certs/ca-certificates.crt"
    return "[global]\n" + "".join(f"{key} = {value}\n" for key, value in options.items())
