import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from controller.system.processes import in_subprocess

FELTWORK_THEN_NUMPY = """
import atexit, sys
atexit.register(lambda: print("numpy" in sys.modules))
from controller.commands import main
main()
"""


def test_the_work_is_done_in_another_process():
    assert in_subprocess(os.getppid) == os.getpid()


@pytest.mark.parametrize(
    ("work", "cause"),
    [(partial(divmod, 1, 0), "ZeroDivision"), (partial(signal.raise_signal, 9), "memory")],
)
def test_a_failure_names_its_cause(work, cause):
    with pytest.raises(ChildProcessError, match=cause):
        in_subprocess(work)


@pytest.mark.parametrize("words", [["--game", "crazy4", "--players", "6"], ["--kiosk"]], ids=str)
def test_a_table_that_plays_by_the_odds_never_loads_numpy(words):
    command = [sys.executable, "-c", FELTWORK_THEN_NUMPY, "sim", "--autoplay", "2", *words]
    assert subprocess.check_output(command, text=True).endswith("hand 2 done\nFalse\n")
