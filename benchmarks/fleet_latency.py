"""How soon a kiosk answers a touch, whatever its fleet's server is doing.

    python -m benchmarks.fleet_latency

The conditions take turns, so that other programs on the machine slow them all alike.
"""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from benchmarks.fleet_floor import Floor
from benchmarks.table.timed_rig import TimedRig, timing
from benchmarks.table.timing import Lapse, percentile
from controller.assembly import CardParts, Parts, assembled, opened_runtime
from controller.fleet.courier import HEARTBEAT_SECONDS
from controller.fleet.temporary_server import Postgres, postgres
from controller.simulator.kiosk_autoplay import KioskAutoplay
from controller.simulator.kiosk_tab import KioskDevices
from controller.store.folder import Owner
from display.window import Window
from hardware.cards.decks import Decks
from hardware.simulated.seats import SimulatedSeats


@contextmanager
def timed_kiosk(floor: Floor) -> Iterator[TimedRig]:
    settings = floor.add("east")
    with ExitStack() as stack:
        opened = opened_runtime(floor.folder / "east", Owner.KIOSK, time.monotonic())
        runtime, writer = stack.enter_context(opened)
        window, seats = stack.enter_context(closing(Window((800, 480)))), SimulatedSeats(1)
        stack.callback(seats.buttons.close)
        cards = CardParts("screen", Decks({}))
        parts = Parts(window, seats.buttons, cards, kiosk=KioskDevices().parts)
        table = stack.enter_context(assembled(runtime, writer, settings, parts, seed=1))
        yield stack.enter_context(timing(table, seats, None))


@contextmanager
def down(server: Postgres) -> Iterator[None]:
    server.crash()
    yield
    server.start()


@contextmanager
def catching_up(floor: Floor) -> Iterator[None]:
    """The database forgets each batch as it takes it, so the kiosk's backlog never ends."""
    with floor.postgres.connect(floor.database) as db:
        db.execute(
            """CREATE FUNCTION public.forget() RETURNS trigger LANGUAGE plpgsql
               AS $$ BEGIN NEW.run := ''; NEW.seq := 0; RETURN NEW; END $$;
               CREATE TRIGGER forget BEFORE UPDATE ON feltwork_private.kiosks
               FOR EACH ROW EXECUTE FUNCTION public.forget()"""
        )
        yield
        db.execute("DROP FUNCTION public.forget CASCADE")


@click.command()
@click.option("--rounds", default=6)
@click.option("--hands", default=25, help="In each condition of each round.")
def main(rounds: int, hands: int) -> None:
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    lapses: dict[str, list[Lapse]] = defaultdict(list)
    with ExitStack() as stack:
        server = stack.enter_context(postgres())
        folder = Path(stack.enter_context(TemporaryDirectory()))
        floor = Floor(server, folder, practice=False)
        rig = stack.enter_context(timed_kiosk(floor))
        rig.by_touch, player = True, KioskAutoplay(rig, Random(1))
        conditions: dict[str, Callable[[], AbstractContextManager[None]]] = {
            "Server up": nullcontext,
            "Server hanging": server.hanging,
            "Server down": lambda: down(server),
            "Catching up": lambda: catching_up(floor),
        }
        list(player.hands(2, "crazy4", 1))  # The first frames draw every card and chip afresh.
        for name, condition in [*conditions.items()] * rounds:
            while not rig.loop.flow.claims.authority.courier.caught_up:
                rig.stand_by(0.1)
            rig.lapses.clear()
            with condition():
                rig.stand_by(HEARTBEAT_SECONDS)  # Until the kiosk has run into it.
                list(player.hands(hands, "crazy4", 1))
            lapses[name] += rig.lapses["tap"]
    click.echo(f"From a touch to its stored result on the screen, at load {os.getloadavg()[0]:.1f}")
    for name, each in lapses.items():
        marks = [f"{at}%: {percentile(each, at).wall * 1000:5.1f} ms" for at in (50, 90, 99)]
        click.echo(f"{name:15} {len(each):4} touches   {'   '.join(marks)}")


if __name__ == "__main__":
    main()
