"""One thread owns the state. During a commit the scene stands still, and inputs wait."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from queue import Empty

from msgspec.structs import replace

from controller.loop.controls import Controls
from controller.loop.garbage import collect_if_due
from controller.loop.presses import Gesture, Presses
from controller.loop.room import Bench, Flow, Room
from controller.loop.saving import Saved, Saving
from controller.loop.timers import Job, nothing
from controller.store.writer import Writer
from display.events import Closed, KeyChange, TouchDown, TouchUp, Typed
from display.scene import Scene
from display.window import Window
from hardware.cards.events import Scanned
from hardware.faults import DeviceFault
from hardware.kiosk.devices import VoucherScanned
from hardware.seats import ButtonChange

LOOK_SECONDS = 0.008
"""How often the window is asked for touches. Everything else wakes the loop itself."""
KEEN_LOOK_SECONDS = 0.0005
"""The same while a finger is down, because a tap counts when it lifts."""
IDLE_LOOK_SECONDS, IDLE_AFTER_SECONDS = 0.025, 60
"""The same once the table has been left alone. The briefest tap still outlasts it."""
QUICK_COMMIT_SECONDS = 0.004
"""No frame is drawn for this long, so that a quick commit's press and result share one."""
FRAME_SECONDS = 1 / 60
MOST_WAITING = 200
"""Further presses, keys and scans are dropped. Coins, doors and faults never are."""


class Loop:
    def __init__(
        self,
        room: Room,
        flow: Flow,
        writer: Writer,
        window: Window,
        light: Callable[[frozenset[int]], object],
        bench: Bench | None = None,
    ) -> None:
        self.room, self.flow, self.window = room, flow, window
        self.saving = Saving(writer, room.queue)
        self.scene = Scene()
        self.controls = Controls()
        self.closing = False
        self._light, self._bench = light, bench
        self.presses = Presses()
        self._buttons_down: set[ButtonChange] = set()
        self._waiting: deque[Job] = deque([nothing])
        self._unsaved: list[object] = []  # Devices' events, until a commit covers them.
        self._handled = 0  # How many of those the flow has had.
        self._stale = False
        self._idle_from = room.timers.now + IDLE_AFTER_SECONDS
        self._next_frame = self._no_frame_until = 0.0

    @property
    def busy(self) -> bool:
        """Whether something is under way that will put an event on the queue."""
        if self.saving.batch:
            return self.saving.retry_at is None
        return bool(self._waiting or self.room.background.pending)

    def run(self, alive: Job = nothing) -> None:
        """`alive` is called on every round, for a watchdog."""
        self.step(time.monotonic())
        while not self.closing or self.busy:
            alive()
            event = None
            with suppress(Empty):
                event = self.room.queue.get(timeout=self._patience(time.monotonic()))
            self.step(time.monotonic(), event)
            if not (self.saving.batch or self.window.touched):
                collect_if_due()

    def step(self, now: float, event: object = None) -> None:
        timers, queue = self.room.timers, self.room.queue
        timers.now = now
        if event is not None:
            self._take(event)
        while not queue.empty():
            self._take(queue.get())
        for touch in self.window.events():
            if not (self._bench and self._bench.intercept(touch)):
                self._take(touch)
        self._queue_gestures(self.presses.take_holds(now))
        self.saving.retry_if_due(now)
        self._stale |= self.saving.has_just_hung(now)
        while not self.saving.batch:
            job = self._waiting.popleft() if self._waiting else timers.take_due()
            if job is None:
                break
            job()
            self._commit_or_show()
        if now >= self._frame_due():
            self._draw(now)
        if not self.saving.batch:
            self.room.background.release()

    def next_due(self) -> float | None:
        """When the loop next has something to do by itself."""
        own = self.saving.retry_at if self.saving.batch else self.room.timers.next_due()
        return min([due for due in (own, self.presses.next_hold()) if due], default=None)

    def close(self) -> None:
        self.saving.close()
        self.room.background.close()

    def _frame_due(self) -> float:
        due = 0 if self._stale else self._next_frame
        return max(due, self._no_frame_until) if self.saving.batch else due

    def _patience(self, now: float) -> float:
        look = LOOK_SECONDS if now < self._idle_from else IDLE_LOOK_SECONDS
        look = KEEN_LOOK_SECONDS if self.window.touched else look
        wants_frame = self._stale or self._next_frame
        return max(0, min(look, self._frame_due() - now)) if wants_frame else look

    def _take(self, event: object) -> None:
        """A press is tied to its target here, at once, so that it cannot outlive its prompt."""
        presses, controls, now = self.presses, self.controls, self.room.timers.now
        match event:
            case Saved():
                self.saving.finish(event, now)
                self._stale = True
                if not self.saving.batch:
                    self._show()
            case Closed():
                self.closing = True
            case TouchDown(finger, target):
                self._stir(presses.press(finger, target, now))
            case TouchUp(finger, cancelled):
                self._stir(presses.release(finger, cancelled))
            case KeyChange(name, True):
                self._stir(presses.press(name, controls.keys.get(name), now))
            case KeyChange(name, False):
                self._stir(presses.release(name))
            case ButtonChange(place, key, True):
                self._buttons_down.add(event)
                target = controls.buttons.get((place, key))
                self._stir(presses.press((place, key), target, now))
            case ButtonChange(place, key, False):
                self._buttons_down.discard(ButtonChange(place, key, True))
                self._stir(presses.release((place, key)))
            case Typed(text):
                self._hear(partial(self._type, controls.typed, text))
            case Scanned() | VoucherScanned():
                self._hear(partial(self.flow.handle, event))
            case _ if callable(event):
                self._waiting.append(event)
            case _:
                if isinstance(event, DeviceFault):
                    self.room.notices.report(event)
                self._waiting.append(partial(self._handle, event))
                self._unsaved.append(event)
                self._stale |= bool(self.saving.failure)

    def _handle(self, event: object) -> None:
        self._handled += 1
        self.flow.handle(event)

    def _stir(self, gestures: list[Gesture]) -> None:
        self._stale, self._idle_from = True, self.room.timers.now + IDLE_AFTER_SECONDS
        self._queue_gestures(gestures)
        if not gestures:
            self._hear(lambda: self.controls.stirred())

    def _queue_gestures(self, gestures: Iterable[Gesture]) -> None:
        for gesture in gestures:
            self._hear(partial(self._perform, gesture))

    def _hear(self, job: Job) -> None:
        """Nobody expects a press or a scan to count minutes later, when they may have left."""
        if not self.saving.failure and len(self._waiting) < MOST_WAITING:
            self._waiting.append(job)

    def _perform(self, gesture: Gesture) -> None:
        self.controls.stirred()
        control = self.controls.targets.get(gesture.target)
        if control and (job := control.hold if gesture.held else control.tap):
            job()

    def _type(self, meant_for: Callable[[str], object] | None, text: str) -> None:
        if meant_for and meant_for == self.controls.typed:
            meant_for(text)

    def _commit_or_show(self) -> None:
        self.flow.advance()
        if batch := self.room.books.take_batch():
            self.saving.start(batch, self.room.timers.now)
            self._no_frame_until = self.room.timers.now + QUICK_COMMIT_SECONDS
        else:
            self._show()

    def _show(self) -> None:
        self._unsaved, self._handled = self._unsaved[self._handled :], 0
        notices = self.room.notices
        controls = Controls(set(self.presses.down.values()), set(self.presses.held.values()))
        scene = self.flow.scene(controls)
        banner = notices.announcement or scene.banner or notices.fault_banner(controls)
        panel = self._bench.panel(scene, controls) if self._bench else None
        self.scene, self.controls = replace(scene, banner=banner, panel=panel), controls
        self.presses.follow(controls, self.room.timers.now)
        self._light(frozenset(controls.lamps))
        while notices.sounds:
            self.window.play(notices.sounds.pop())
        self._stale = True

    def _draw(self, now: float) -> None:
        if self._stale:
            scene = _acknowledging(self.scene, {button.seat for button in self._buttons_down})
            if self.saving.failure:
                at_risk = self.room.notices.at_risk(self._unsaved)
                scene = replace(scene, banner=self.saving.banner(at_risk))
            self.window.show(scene)
            self._stale = False
        self._next_frame = now + FRAME_SECONDS if self.window.draw(now) else 0


def _acknowledging(scene: Scene, places: set[int]) -> Scene:
    if not (places and scene.table):
        return scene
    seats = tuple([replace(seat, pressed=seat.place in places) for seat in scene.table.seats])
    return replace(scene, table=replace(scene.table, seats=seats))
