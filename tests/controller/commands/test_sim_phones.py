"""`sim --people` and `sim --phones`. The tests of the pages play through them."""

import socket

import pytest

from controller.commands import sim
from tests.controller.commands.running import feltwork


@pytest.fixture
def started(tmp_path, monkeypatch):
    """Runs until the first scene, and gives the result and who then has cards."""
    dealt = []

    def step(loop, _):
        loop.step(0)
        while loop.busy:
            loop.step(0, loop.runtime.queue.get())
        dealt[:] = [seat.name for seat in loop.scene.table.seats if seat.cards]

    monkeypatch.setattr(sim, "run_in_real_time", step)
    return lambda *words: (feltwork("sim", "--data", tmp_path, *words), dealt)


def test_people_are_seated_and_dealt_to_and_each_gets_a_link(started):
    result, dealt = started("--people", "Ann, Bob B,", "--game", "NT", "--phones", "localhost:0")
    lines = [line.rsplit(" ", 1) for line in result.stdout.splitlines()]
    assert (dealt, [who for who, _ in lines]) == (["Ann", "Bob B"], ["phone Ann", "phone Bob B"])
    assert len({link for _, link in lines if link.startswith("http://localhost:")}) == 2
    result, _ = started("--people", "Ann,Cy")
    assert (result.exit_code, "in play here without Cy" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--people Ann,ann", "different names"),
        ("--people Ann,Bob --game push", "for 4 to 9 players, not 2"),
        ("--people a,b,c,d,e,f,g,h,i,j", "Every seat is taken"),
        ("--people Ann,Bob --game nonsense", "no game called nonsense"),
        ("--phones 8000", "an address and a port"),
        ("--phones 127.0.0.1:70000", "an address and a port"),
        ("--phones 127.0.0.1:0 --kiosk", "neither --kiosk nor --autoplay"),
    ],
)
def test_a_wrong_call_names_its_cause(started, words, cause):
    result, _ = started(*words.split())
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr


def test_a_port_in_use_is_named(started):
    with socket.create_server(("127.0.0.1", 0)) as other:
        result, _ = started("--phones", f"127.0.0.1:{other.getsockname()[1]}")
    assert (result.exit_code, "another program is using" in result.stderr) == (2, True)
