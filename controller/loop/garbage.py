"""Python's collector strikes while objects are being made, which is while a press is answered.

So it is set to wait long, and the loop collects in good time, just after it has drawn.
"""

import gc

_YOUNG_OBJECTS = 1000
_ROUNDS_TO_AGE = 10


def defer_collection() -> None:
    gc.freeze()  # What was built at start-up stays, so no collection need look through it.
    gc.set_threshold(20 * _YOUNG_OBJECTS)


def collect_if_due() -> None:
    young, middle, old = gc.get_count()
    if young > _YOUNG_OBJECTS:
        gc.collect(2 if old >= _ROUNDS_TO_AGE else 1 if middle >= _ROUNDS_TO_AGE else 0)
