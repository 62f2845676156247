"""How the screen and the sound card are chosen with no desktop. `make boot-test` uses real ones."""

import os

import pygame
import pytest

from display import outputs, sounds, video
from display.outputs import Output
from display.video import NoScreenError, start_video

PI_4 = {"card0": [], "card1": [Output("HDMI-A-1", 1, 0), Output("DSI-1", 1, 1)]}
PI_5 = {"card1": [Output("HDMI-A-2", 1, 0)], "card2": [Output("DSI-2", 2, 0)]}


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    """Gives the environment that SDL would start in."""

    def plugged(screens, cards=()):
        for name in screens:
            (tmp_path / "dri" / name).mkdir(parents=True)
        for number, name in enumerate(cards):
            card = tmp_path / "asound" / f"card{number}"
            (card / ("pcm0c" if name == "Webcam" else "pcm0p")).mkdir(parents=True)
            (card / "id").write_text(f"{name}\n")
            if name in ("Speaker", "Webcam"):
                (card / "usbid").touch()
        monkeypatch.setattr(outputs, "_outputs_of", lambda path: screens[path.name])
        return os.environ

    monkeypatch.setattr(outputs, "_CARDS", tmp_path / "dri")
    monkeypatch.setattr(sounds, "_CARDS", tmp_path / "asound")
    monkeypatch.setattr(sounds, "_OWNERS_CHOICE", tmp_path / "asound.conf")
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    return plugged


def test_sdl_draws_with_opengl_es_in_step_with_the_screen_and_tries_no_desktop(plug_in):
    environment = plug_in(PI_4)
    start_video(fullscreen=True)
    assert environment["SDL_RENDER_DRIVER"] == "opengles2"
    assert environment["SDL_RENDER_VSYNC"] == "1"
    assert environment["SDL_VIDEODRIVER"] == "kmsdrm"


@pytest.mark.parametrize(
    ("screens", "wanted", "card", "display"),
    [(PI_4, "auto", "1", 1), (PI_4, "hdmi-a-1", "1", 0), (PI_5, "Auto", "2", 0)],
)
def test_a_panel_comes_before_a_monitor_unless_one_is_named(
    plug_in, screens, wanted, card, display
):
    environment = plug_in(screens)
    assert start_video(True, wanted) == display
    assert environment["SDL_KMSDRM_DEVICE_INDEX"] == card


@pytest.mark.parametrize(
    ("screens", "wanted", "words"),
    [
        ({}, "auto", "none is connected"),
        (PI_5, "HDMI-1", "one that is: DSI-2, HDMI-A-2"),
        ({"card0": [Output("DSI-1", 0, 0, free=False)]}, "auto", "systemctl stop feltwork"),
    ],
)
def test_a_screen_that_is_missing_or_taken_is_refused(plug_in, screens, wanted, words):
    plug_in(screens)
    with pytest.raises(NoScreenError, match=words):
        start_video(True, wanted)


@pytest.mark.parametrize("name", ["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"])
def test_a_desktop_chooses_for_itself(plug_in, name):
    environment = plug_in(PI_4)
    assert video.on_console()
    environment[name] = "some"
    assert not video.on_console()


@pytest.mark.parametrize(
    ("screens", "cards", "wanted", "chosen"),
    [
        (PI_4, "Headphones vc4hdmi0 vc4hdmi1 Webcam Speaker", "auto", "Speaker"),
        (PI_4, "Headphones vc4hdmi0 vc4hdmi1 Webcam", "auto", "vc4hdmi0"),
        (PI_5, "vc4hdmi0 vc4hdmi1", "AUTO", "vc4hdmi1"),
        ({}, "Headphones vc4hdmi0 vc4hdmi1", "auto", None),
        (PI_4, "Headphones Speaker", "headphones", "Headphones"),
    ],
)
def test_sound_goes_where_a_speaker_is(plug_in, screens, cards, wanted, chosen):
    environment = plug_in(screens, cards.split())
    sounds.use_sound_card(wanted)
    assert environment.get("AUDIODEV") == (chosen and f"sysdefault:CARD={chosen}")


def test_a_default_that_the_owner_gave_alsa_is_kept(plug_in, tmp_path):
    plug_in(PI_4, ["Headphones", "Speaker"])
    (tmp_path / "asound.conf").touch()
    assert sounds.choose_sound_card("auto") is None
