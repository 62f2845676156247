"""Times the office's pages on two floors, in turns, for `benchmarks.fleet`."""

import json
import shutil
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import date, timedelta
from functools import partial
from http.client import HTTPConnection
from subprocess import PIPE, Popen
from typing import Any
from urllib.parse import urlsplit

import click
from playwright.sync_api import Page, sync_playwright

from benchmarks.fleet_floor import FELTWORK, Floor

MANAGER, PASSWORD = "Ann", "a few plain words"
ALLOWANCE_SECONDS = 0.1
PAGES = ("Counter", "Books", "Disputes", "Managing", "Floor")
_ROUNDS = 15
_TAP_UNTIL_DRAWN = """async (name) => {
    const tab = document.querySelector(`nav [aria-label="${name}"]`);
    const frame = () => new Promise(requestAnimationFrame);
    const start = performance.now();
    tab.click();
    while (!tab.hasAttribute("aria-current")) await frame();
    await frame();
    return (performance.now() - start) / 1000;
}"""

Timer = Callable[[], float]


class Visitor:
    def __init__(self, url: str) -> None:
        self.url, self._token = url, ""
        self._token = self.do("sign-in", name=MANAGER, password=PASSWORD)["token"]
        self.do("open-shift", amount="1000")

    def do(self, call: str, /, **fields: object) -> Any:
        headers = {"Origin": self.url, "Authorization": f"Bearer {self._token}"}
        with closing(HTTPConnection(urlsplit(self.url).netloc)) as connection:
            connection.request("POST", f"/do/{call}", json.dumps(fields, default=str), headers)
            response = connection.getresponse()
            reply = json.load(response)
        assert response.status == 200, reply
        return reply

    def seconds(self, call: str, /, **fields: object) -> float:
        start = time.perf_counter()
        self.do(call, **fields)
        return time.perf_counter() - start

    def tablet(self, page: Page) -> Page:
        page.goto(self.url)
        page.evaluate("token => { sessionStorage.token = token }", self._token)
        page.reload()
        page.wait_for_selector(".figures")
        return page


@contextmanager
def visitor_of(floor: Floor) -> Iterator[Visitor]:
    command = [FELTWORK, "office", "--listen", "127.0.0.1:0", "--config", floor.settings_file]
    with Popen(command, stdout=PIPE, text=True) as office:
        assert office.stdout
        try:
            yield Visitor(office.stdout.readline().split()[1])
        finally:
            office.terminate()


def compare(title: str, pairs: dict[str, tuple[Timer, Timer]]) -> bool:
    """Returns whether each on the full floor is within twice the empty one's and the allowance."""
    times: dict[tuple[str, int], list[float]] = defaultdict(list)
    for _ in range(_ROUNDS):
        for name, pair in pairs.items():
            for side, timer in enumerate(pair):
                times[name, side].append(timer())
    click.echo(f"\n{title:36}{'Empty':>10}{'Full':>10}{'Allowed':>10}   (ms, median of {_ROUNDS})")
    within = True
    for name in pairs:
        empty, full = (statistics.median(times[name, side]) for side in (0, 1))
        allowed = 2 * empty + ALLOWANCE_SECONDS
        within &= full <= allowed
        figures = "".join([f"{1000 * each:10.0f}" for each in (empty, full, allowed)])
        click.echo(f"{name:36}{figures}{'' if full <= allowed else '   too slow'}")
    return within


def time_pages(empty_floor: Floor, full_floor: Floor) -> None:
    year = {"first": date.today() - timedelta(364), "last": date.today()}
    with visitor_of(empty_floor) as empty, visitor_of(full_floor) as full:

        def both(call: str, **fields: object) -> tuple[Timer, Timer]:
            return partial(empty.seconds, call, **fields), partial(full.seconds, call, **fields)

        def found(call: str, **fields: object) -> tuple[Timer, Timer]:
            """An empty floor has nothing to find, so its bare page stands in."""
            return partial(empty.seconds, "disputes"), partial(full.seconds, call, **fields)

        answers = {name: both(name.lower()) for name in PAGES} | {
            "Books, for all days": both("books", **year),
            "Books, by kiosk for all days": both("books", **year, tab="kiosks"),
            "Disputes, one game": found("hand", kiosk="k7", game="1234"),
            "Disputes, one voucher": found("voucher", kiosk="k7", text="1"),
        }
        within = compare("From request to answer", answers)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            size = {"width": 1024, "height": 768}
            one, other = (each.tablet(browser.new_page(viewport=size)) for each in (empty, full))
            taps = {
                name: (
                    partial(one.evaluate, _TAP_UNTIL_DRAWN, name),
                    partial(other.evaluate, _TAP_UNTIL_DRAWN, name),
                )
                for name in PAGES
            }
            within &= compare("From tap to picture, in Chromium", taps)
    if not within:
        sys.exit(1)
