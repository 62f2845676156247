"""A disk booted in QEMU, with no network unless a test plugs one in."""

import json
import os
import platform
import select
import socket
import subprocess
import time
import uuid

import pygame

from tests.boot import systems

PATIENCE = 600
"""Seconds to wait for anything. Only a failure takes that long."""

_MACHINE, _PROCESSOR, _CONSOLE = {
    "aarch64": ("virt", "cortex-a72", "ttyAMA0"),
    # NumPy's wheels need more than QEMU's default processor has.
    "x86_64": ("q35,i8042=off", "Nehalem", "ttyS0"),
}[platform.machine()]
QEMU = f"qemu-system-{platform.machine()}"
SMALL_PANEL, TOUCH_DISPLAY_2 = (800, 480), (720, 1280)
SERIAL_DEVICES = ("reader", "shuffler", "scanner")

_FIT_STAND_INS = """
    cp -rT /mnt /srv/boot-test
    cp /etc/feltwork/settings.toml /srv/boot-test
    cp /mnt/stand-ins.service /etc/systemd/system
    systemctl enable stand-ins.service
"""
ADDRESS = "10.0.2.15"
_JOIN_NETWORK = rf"""
    mkdir -p /run/systemd/network && cd /run/systemd/network
    printf '[Match]\nType=ether\n[Network]\nAddress={ADDRESS}/24\n' > lan.network
    systemctl restart systemd-networkd
"""


def wait_for(what, find):
    """The first true result of `find`."""
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.4)
    return found


class Guest:
    """Its disk, console log, pictures and sockets are in `folder`."""

    def __init__(self, release, folder):
        self.release, self.folder = release, folder
        self.disk = folder / "disk"
        self.original = self.panel = self._qemu = None

    def boot(self, disk, panel=SMALL_PANEL):
        """Starts afresh from a copy, so that the disk that is kept never changes."""
        self.pull_plug()
        self.original, self.panel = disk, panel
        systems.copy_disk(disk, self.disk)
        systems.chroot(self.disk, _FIT_STAND_INS, systems.INSIDE)
        self.switch_on()

    def switch_on(self):
        for end in ("agent.in", "agent.out"):
            (self.folder / end).unlink(missing_ok=True)
            os.mkfifo(self.folder / end)
        command = self._command(*self.panel)
        with (self.folder / "qemu.log").open("w") as log:
            self._qemu = subprocess.Popen(command, cwd=self.folder, stderr=log)
        self.run("true")

    def pull_plug(self):
        """Whatever the guest's kernel has not yet written is lost."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()

    @property
    def is_on(self):
        return self._qemu is not None and self._qemu.poll() is None

    def wait_until_off(self):
        wait_for("the guest to switch itself off", lambda: not self.is_on)
        assert "reboot: Power down" in (self.folder / "console.log").read_text(errors="replace")

    def run(self, command, status=0):
        """What a shell command prints, as root. A `status` of None accepts any."""
        ended, said = self.call("run", command)
        assert status in (None, ended), f"`{command}` ended with status {ended}:\n{said}"
        return said

    def call(self, method, *arguments):
        """Calls a method of `Agent`, in inside/agent.py."""
        number, deadline = uuid.uuid4().hex, time.monotonic() + PATIENCE
        with (
            (self.folder / "agent.in").open("r+b", buffering=0) as requests,
            (self.folder / "agent.out").open("r+b", buffering=0) as replies,
        ):
            requests.write(json.dumps([number, method, arguments]).encode() + b"\n")
            heard = b""
            while not (number.encode() in heard and heard.endswith(b"\n")):
                assert self.is_on, f"The guest is off. See the logs in {self.folder}"
                assert time.monotonic() < deadline, f"No answer to {method}{arguments}"
                if select.select([replies], [], [], 1)[0]:
                    heard += replies.read(65536)
        _, result, error = json.loads(heard.splitlines()[-1])
        assert not error, error
        return result

    def screenshot(self, name="screen"):
        """What the graphics card sends to the panel. It is also saved, as NAME.png."""
        self._monitor("screendump", filename=f"{name}.png", format="png")
        return pygame.image.load(self.folder / f"{name}.png")

    def press_keys(self, *names):
        """Presses these keys together. The names are QEMU's, such as "alt", "f2" and "ret"."""
        strokes = [(name, True) for name in names] + [(name, False) for name in reversed(names)]
        events = [
            {"type": "key", "data": {"down": down, "key": {"type": "qcode", "data": name}}}
            for name, down in strokes
        ]
        self._monitor("input-send-event", events=events)

    def plug_in_network(self, port):
        """A USB adapter to a network that leads nowhere. Gives the address, on this machine's
        loopback, that is forwarded to the guest's `port`.
        """
        with socket.create_server(("127.0.0.1", 0)) as free:
            outside = free.getsockname()
        forward = [{"str": f"tcp:127.0.0.1:{outside[1]}-:{port}"}]
        self._monitor("netdev_add", type="user", id="lan", restrict=True, hostfwd=forward)
        self._monitor("device_add", driver="usb-net", netdev="lan")
        self.run(_JOIN_NETWORK)
        wait_for("an address", lambda: ADDRESS in self.run("cat /proc/net/fib_trie"))
        return outside

    def connect(self, name):
        """A socket of QEMU's. Connecting to a serial device's plugs its USB adapter in."""
        line = socket.socket(socket.AF_UNIX)
        line.settimeout(PATIENCE)
        line.connect(str(self.folder / name))
        return line

    def serial_port(self, name):
        """The path of an adapter that has been plugged in."""
        search = f"find /dev/serial/by-id -name '*_{name}-*' 2> /dev/null"
        return wait_for(f"the {name}'s port", lambda: self.run(search, None).strip())

    def _monitor(self, command, **arguments):
        with self.connect("monitor") as line, line.makefile("rw") as monitor:
            for name, given in (("qmp_capabilities", {}), (command, arguments)):
                print(json.dumps({"execute": name, "arguments": given}), file=monitor, flush=True)
                replies = map(json.loads, monitor)
                reply = next(each for each in replies if each.keys() & {"return", "error"})
                assert "error" not in reply, reply

    def _command(self, width, height):
        base = systems.bare(self.release)
        options = f"""
            -nodefaults -display none -nic none -machine {_MACHINE} -cpu {_PROCESSOR} -m 2G
            -drive file=disk,format=raw,if=none,id=card,cache=unsafe
            -device virtio-blk-pci,drive=card -device virtio-rng-pci
            -device virtio-gpu-pci,xres={width},yres={height} -device virtio-keyboard-pci
            -chardev file,id=console,path=console.log -serial chardev:console
            -qmp unix:monitor,server=on,wait=off
            -chardev pipe,id=agent,path=agent
            -device virtio-serial-pci -device virtserialport,chardev=agent,name=agent
            -audiodev none,id=jack -device intel-hda -device hda-output,audiodev=jack
            -audiodev wav,id=speaker,path=speaker.wav
            -device qemu-xhci -device usb-audio,audiodev=speaker
        """
        # The guest's clock counts instructions, at 4 ns each, so a busy host cannot trip the
        # table's watchdog or turn a tap into a hold.
        options += " -icount shift=2 -rtc clock=vm"
        for name in SERIAL_DEVICES:
            options += f" -chardev socket,id={name},path={name},server=on,wait=off"
            options += f" -device usb-serial,chardev={name},serial={name}"
        line = f"root=/dev/vda rw console={_CONSOLE} console=tty1 quiet"
        boot = ("-kernel", base / "kernel", "-initrd", base / "initrd", "-append", line)
        return [QEMU, *options.split(), *boot]
