from hardware.faults import DeviceFault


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
