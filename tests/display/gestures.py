"""Posts the events that SDL would, and reads what is on the screen."""

import pygame


def post(kind, **details):
    pygame.event.post(pygame.Event(kind, **details))


def finger(kind, at, number=1, device=7):
    w, h = pygame.display.get_surface().size
    post(kind, finger_id=number, touch_id=device, x=at[0] / w, y=at[1] / h)


def click(at, touch=False, button=pygame.BUTTON_LEFT):
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        post(kind, pos=at, button=button, touch=touch)


def key(code, typed=""):
    post(pygame.KEYDOWN, key=code, unicode=typed)
    if typed.isprintable() and typed:
        post(pygame.TEXTINPUT, text=typed)
    post(pygame.KEYUP, key=code, unicode=typed)


def pixels(surface=None):
    return pygame.image.tobytes(surface or pygame.display.get_surface(), "RGB")
