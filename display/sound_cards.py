"""Which sound card plays when there is no desktop to choose one.

ALSA's default is the first card. On a Pi 4 that is the headphone jack, whatever is plugged in.
"""

import os
from pathlib import Path
from typing import NamedTuple

from display.outputs import connected_outputs
from display.video import AUTO

_CARDS = Path("/proc/asound")
_OWNERS_CHOICE = Path("/etc/asound.conf")
# A Pi has a sound card for each HDMI socket, whether or not anything is plugged into it.
_HDMI_SOCKETS = {"vc4hdmi": "HDMI-A-1", "vc4hdmi0": "HDMI-A-1", "vc4hdmi1": "HDMI-A-2"}


class SoundCard(NamedTuple):
    name: str  # ALSA's, which unlike its number is the same at every boot.
    usb: bool


def sound_cards() -> list[SoundCard]:
    """The cards that can play sound. A webcam's card, for example, can only record."""
    return [
        SoundCard((card / "id").read_text().strip(), (card / "usbid").exists())
        for card in sorted(_CARDS.glob("card[0-9]*"))
        if any(card.glob("pcm*p"))
    ]


def choose_sound_card(wanted: str) -> str | None:
    """A USB speaker, or else a connected HDMI screen. None leaves the choice to ALSA."""
    cards = sound_cards()
    if wanted.lower() != AUTO:
        return next((card.name for card in cards if card.name.lower() == wanted.lower()), wanted)
    if _OWNERS_CHOICE.exists():
        return None
    screens = {output.name for output in connected_outputs()}
    usb = [card.name for card in cards if card.usb]
    hdmi = [card.name for card in cards if _HDMI_SOCKETS.get(card.name) in screens]
    return next(iter(usb + hdmi), None)


def use_sound_card(wanted: str) -> None:
    """SDL's own list opens cards without conversion, and a Pi's HDMI takes no plain samples."""
    if name := choose_sound_card(wanted):
        os.environ.setdefault("SDL_AUDIODRIVER", "alsa")
        os.environ.setdefault("AUDIODEV", f"sysdefault:CARD={name}")
