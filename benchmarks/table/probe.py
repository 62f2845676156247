"""Runs `feltwork` and, as it ends, adds its clocks and its peak memory to standard error.

With --first-frame before the command's own words, it ends at its first finished frame.
"""

import atexit
import os
import resource
import sys
import time


def tell(*_: object) -> None:
    ended, times = time.monotonic(), os.times()
    cpu = time.process_time() + times.children_user + times.children_system
    with open("/proc/self/status") as status:  # noqa: PTH123  (pathlib would count as start-up.)
        peak = next(line.split()[1] for line in status if line.startswith("VmHWM"))
    helper = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(ended, cpu, peak, helper, file=sys.stderr, flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "--first-frame":
        import pygame

        update = pygame.display.update
        pygame.display.update = lambda *patches: (update(*patches), tell(), os._exit(0))
        del sys.argv[1]
    from controller.commands import main

    atexit.register(tell)
    main()
