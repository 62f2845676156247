"""Real serial ports, through pyserial."""

import contextlib
import errno
import sys
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from hardware.faults import HardwareError, Problem

AUTO = "auto"
Baud = Annotated[int, Meta(ge=300, le=1_000_000)]
_MICROPYTHON_PICO = (0x2E8A, 0x0005)


class AmbiguousPortError(HardwareError):
    def __init__(self, ports: list[str]) -> None:
        advice = "Under [cards] in the settings, give each port its name from /dev/serial/by-id."
        self.problem = Problem(f"Several serial devices are plugged in: {', '.join(ports)}", advice)
        super().__init__(self.problem)


def find_port(port: str, pico: bool) -> str:
    """A port's path. "auto" is the one Pico on USB, or the one USB serial device that is not."""
    if port.strip().lower() != AUTO:
        return port
    from serial.tools.list_ports import comports

    found = sorted(
        each.device
        for each in comports()
        if each.vid is not None and ((each.vid, each.pid) == _MICROPYTHON_PICO) == pico
    )
    if not found:
        raise FileNotFoundError(errno.ENOENT, "No such device is on USB")
    if len(found) > 1:
        raise AmbiguousPortError(found)
    return found[0]


@contextlib.contextmanager
def _as_os_error() -> Iterator[None]:
    """pyserial lets `termios.error` through, which is no OSError."""
    if sys.platform == "win32":
        yield
        return
    import termios

    try:
        yield
    except termios.error as error:
        raise OSError(*error.args) from None


class SerialPort:
    def __init__(self, path: str, baud: int) -> None:
        import serial

        with _as_os_error():
            self._serial = serial.Serial(path, baud, timeout=0, write_timeout=0.5, exclusive=True)

    def read(self) -> bytes:
        return self._serial.read(4096)

    def write(self, data: bytes) -> None:
        self._serial.write(data)

    def close(self) -> None:
        # Closing waits up to 30 s for unsent bytes, which a hung device never takes.
        with contextlib.suppress(OSError), _as_os_error():
            self._serial.reset_output_buffer()
        self._serial.close()
