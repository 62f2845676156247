import contextlib
import os
import select
import threading

from hardware.faults import DeviceFault
from tests.firmware.pico import pty


class Bench:
    """Polls a device on a fake clock, and keeps the fault that it last reported."""

    def __init__(self, device):
        self.device, self.now, self.fault = device, 0.0, ""

    def tick(self):
        self.now += 0.01
        events = self.device.poll(self.now)
        for event in events:
            if isinstance(event, DeviceFault):
                self.fault = event.message
        return [event for event in events if not isinstance(event, DeviceFault)]

    def run(self, seconds):
        return [event for _ in range(round(seconds * 100)) for event in self.tick()]


@contextlib.contextmanager
def on_a_pty(chip):
    """Gives the port of a simulated PN532."""
    done = threading.Event()

    def serve(device):
        while not done.is_set():
            if select.select([device], [], [], 0.01)[0]:
                os.write(device, chip.answer(os.read(device, 256)))

    with pty() as (device, port):
        thread = threading.Thread(target=serve, args=(device,))
        thread.start()
        try:
            yield port
        finally:
            done.set()
            thread.join()
