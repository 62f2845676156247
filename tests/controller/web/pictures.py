"""Redraws the manual's picture of phones, from real pages of a real hand."""

import io
import os
from tempfile import TemporaryDirectory

import pygame
from playwright.sync_api import sync_playwright

from display import theme
from tests.controller.web.chromium import CHROMIUM, NAMES, Process, button
from tests.manual import ROOT

WIDTH, HEIGHT, GAP = 360, 660, 30


def shot(page):
    page.wait_for_timeout(400)
    return pygame.image.load(io.BytesIO(page.screenshot()))


def asked(pages):
    while True:
        for page in pages:
            if page.get_by_role("heading", name="Your turn").count():
                return page


def answer(pages, *labels):
    for label in labels:
        page = asked(pages)
        page.get_by_role("button", name=label).click()
        page.wait_for_timeout(300)


def shots(pages):
    pages[0].wait_for_timeout(4000)  # The table announces each phone.
    answer(pages, "Min", "Call", "Fold", "Call", "Fold", "Call", "½ pot")
    page = asked(pages)
    button(page, "Peek").hover()
    page.mouse.down()
    yield shot(page)
    page.mouse.up()
    button(page, "Other").click()
    page.get_by_role("slider").press("PageUp")
    page.get_by_role("slider").blur()
    yield shot(page)
    button(page, "Back").click()
    answer(pages, "Call", "Call", "Fold", *["Check"] * 6)
    yield shot(page)


def main():
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    picture = pygame.Surface((3 * WIDTH + 4 * GAP, HEIGHT + 2 * GAP))
    picture.fill(theme.FELT_EDGE)
    with (
        TemporaryDirectory() as folder,
        Process(folder, "holdem", NAMES[:6]) as table,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        pages = [browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}) for _ in table.links]
        for page, link in zip(pages, table.links, strict=True):
            page.goto(link)
        for at, image in enumerate(shots(pages)):
            screen = image.get_rect(topleft=(GAP + at * (WIDTH + GAP), GAP))
            pygame.draw.rect(picture, theme.ROOM, screen.inflate(16, 24), border_radius=22)
            picture.blit(image, screen)
    pygame.image.save(picture, ROOT / "docs" / "pictures" / "phones.jpg")


if __name__ == "__main__":
    main()
