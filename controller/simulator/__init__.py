"""The whole table on a laptop: the real loop and drivers, on simulated devices."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field

from controller.assembly import Device, card_sources, opened_room
from controller.errors import UserError
from controller.home.flow import HomeFlow
from controller.loop.loop import Loop
from controller.play.croupier import Croupier
from controller.present.hand import Fittings
from controller.settings import Settings
from controller.simulator.panel import SimulatorPanel
from controller.sources.unread import UnreadCards
from controller.store.folder import Owner
from display.window import NoScreenError, Window
from hardware.lines.debounce import SAMPLE_SECONDS
from hardware.simulated.seats import SimulatedSeats


class Plan(Struct, frozen=True):
    """What to simulate."""

    folder: Path
    settings: Settings = field(default_factory=Settings)
    size: tuple[int, int] = (1024, 600)
    cards: str = "screen"
    seed: int | None = None
    seats: int = 9  # With buttons. Up to four are on mock header pins, and more on expanders.
    panel: bool = True


class Simulator(NamedTuple):
    loop: Loop
    croupier: Croupier
    seats: SimulatedSeats
    devices: list[Device]


@contextmanager
def simulated(plan: Plan, now: float) -> Iterator[Simulator]:
    with ExitStack() as stack:
        room, writer = stack.enter_context(opened_room(plan.folder, Owner.SIMULATED_TABLE, now))
        seats = SimulatedSeats(plan.seats)
        stack.callback(seats.buttons.close)
        devices = [Device("The seat buttons", seats.buttons.poll, SAMPLE_SECONDS)]
        panel = SimulatorPanel(seats, room.timers)
        chosen = UnreadCards() if plan.cards == UnreadCards.name else None
        croupier = Croupier(room, card_sources(chosen, plan.seed), plan.seed)
        flow = HomeFlow(room, plan.settings, croupier, Fittings(plan.seats, simulated=True))
        try:
            window = Window(plan.size, panel=plan.panel)
        except NoScreenError as error:
            raise UserError(str(error)) from None
        stack.callback(window.close)
        loop = Loop(room, flow, writer, window, seats.buttons.light, panel)
        stack.callback(loop.close)
        yield Simulator(loop, croupier, seats, devices)
