"""Runs work in other processes, to use every core or to get its memory back afterwards."""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

ALONE_SECONDS = 0.1
"""Work that ends sooner than this would only be slowed by starting more processes."""
_QUEUED_A_WORKER = 2
_HELD_A_CORE = 6  # No more batches than this are read ahead and held in memory.
_SWITCH_SECONDS = 0.0005


def on_every_core(
    work: Callable[[_Item], _Result],
    items: Iterable[_Item],
    batch: int = 200,
    cores: int | None = None,
) -> Iterator[_Result]:
    """Works like `map`. An error from `items` is raised after all the earlier results."""
    items, cores = iter(items), cores or os.cpu_count() or 1
    alone_until = time.monotonic() + ALONE_SECONDS
    for item in items:
        yield work(item)
        if cores > 1 and time.monotonic() > alone_until:
            faults: list[Exception] = []
            yield from _in_processes(work, _batches(items, batch, faults), cores)
            if faults:
                raise faults[0]


def _batches(items: Iterator[_Item], size: int, faults: list[Exception]) -> Iterator[list[_Item]]:
    batch = []
    try:
        for item in items:
            batch.append(item)
            if len(batch) == size:
                yield batch
                batch = []
    except Exception as fault:
        faults.append(fault)
    if batch:
        yield batch


def _in_processes(
    work: Callable[[_Item], _Result], batches: Iterator[list[_Item]], cores: int
) -> Iterator[_Result]:
    """This process is one of the workers. It takes a batch whenever the others have enough."""
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import get_context

    # Forking is unsafe beside the progress bar's thread.
    pool = ProcessPoolExecutor(cores - 1, get_context("spawn"), _start_worker)
    begun: deque[Future[list[_Result]]] = deque()
    usual_switch = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)  # A worker waits while the pool's thread waits for us.
    try:
        for batch in batches:
            if sum([not each.done() for each in begun]) < _QUEUED_A_WORKER * (cores - 1):
                begun.append(pool.submit(_do_all, work, batch))
            else:
                begun.append(own := Future[list[_Result]]())
                try:
                    own.set_result(_do_all(work, batch))
                except Exception as fault:
                    own.set_exception(fault)
            while begun and (begun[0].done() or len(begun) > _HELD_A_CORE * cores):
                yield from begun.popleft().result()
        while begun:
            yield from begun.popleft().result()
    finally:
        sys.setswitchinterval(usual_switch)
        pool.shutdown(cancel_futures=True)


def _do_all(work: Callable[[_Item], _Result], batch: list[_Item]) -> list[_Result]:
    return list(map(work, batch))


def _start_worker() -> None:
    """A worker ignores Ctrl-C, and exits when its parent does, even if that was killed."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(100_000)  # The work makes many objects and next to no garbage.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def in_subprocess(work: Callable[[], _Result]) -> _Result:
    """Counting Crazy 4 doubles the table's memory, which only a process that ends gives back."""
    # A new session keeps Ctrl-C from the child, so that the table alone handles it.
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps(work),
        capture_output=True,
        start_new_session=True,
    )
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise ChildProcessError(f"counting the odds failed: {cause or 'is memory short?'}")
    result: _Result = pickle.loads(done.stdout)
    return result


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # Systemd sends it to the table's children too.
    pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)
