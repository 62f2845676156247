import pygame
import pytest
from msgspec.structs import replace

from display.scene import Appearance, Button, Scene, Sheet, Sound, Text
from display.sounds import synthesise
from display.video import NoScreenError
from display.window import Window
from tests.display.gestures import pixels, post
from tests.display.samples import PANEL, SCENES


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_rotated_picture_is_the_upright_one_turned(open_window, rotation):
    def thumbnail(turn):
        open_window(SCENES["push-9"], rotation=turn)
        upright = pygame.transform.rotate(pygame.display.get_surface(), turn)
        assert upright.size == (800, 480)
        return pixels(pygame.transform.smoothscale(upright, (50, 30)))

    # Centring may round the other way, by a pixel.
    assert max(abs(a - b) for a, b in zip(thumbnail(0), thumbnail(rotation), strict=True)) < 32


@pytest.mark.parametrize("size", [(1000, 700), (500, 900), (1200, 250), (240, 240), (30, 20)])
def test_every_kind_of_scene_follows_a_resize(open_window, size):
    window = open_window(Scene(), panel=True)
    pygame.display.set_mode(size, pygame.RESIZABLE)
    post(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])
    window.events()
    room = pygame.Rect(0, 0, max(240, size[0]), max(240, size[1])).inflate(2, 2)
    for name in ("exchange-9", "flat-push-9", "settled-6", "home-9", "results", "question"):
        window.show(replace(SCENES[name], panel=PANEL, look=Appearance(motion=False)))
        window.draw(1)
        assert window.targets()
        assert all(room.contains(rect) for rect in window.targets().values())


def test_a_screenshot_is_upright_and_may_leave_out_the_panel(open_window, tmp_path):
    window = open_window(replace(SCENES["brag-2"], panel=PANEL), panel=True, rotation=90)
    for panel, size in ((True, (1100, 480)), (False, (800, 480))):
        window.screenshot(tmp_path / "table.png", panel=panel)
        assert pygame.image.load(tmp_path / "table.png").size == size


@pytest.mark.parametrize(
    "text", ["", " ", "\0\t\n", "\u200b", "\u0301", "李小龍 🂡", "\ud800", "x" * 999]
)
def test_any_text_can_be_drawn(open_window, text):
    table = SCENES["brag-2"].table
    seats = tuple(replace(seat, name=text, status=text) for seat in table.seats)
    sheet = Sheet(text, ((Text(text), Button(text, "odd")),))
    window = open_window(Scene(replace(table, title=text, seats=seats), sheet))
    assert "odd" in window.targets()


def test_a_real_table_refuses_a_driver_that_shows_nothing():
    with pytest.raises(NoScreenError, match="'dummy' driver, which shows nothing"):
        Window(None, fullscreen=True)


@pytest.mark.parametrize("fullscreen", [True, False])
def test_a_full_screen_has_no_pointer_until_a_mouse_moves(open_window, monkeypatch, fullscreen):
    monkeypatch.setattr("display.video._UNSEEN", ())
    window = open_window(Scene(), fullscreen=fullscreen)
    for distance, visible in ((0, not fullscreen), (9, True)):
        post(pygame.MOUSEMOTION, pos=(distance, 0), rel=(distance, 0), touch=False)
        window.events()
        assert pygame.mouse.get_visible() is visible


def test_a_driver_that_will_not_start_is_named(monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "nonesuch")
    with pytest.raises(NoScreenError, match="nonesuch"):
        Window((800, 480))


@pytest.mark.parametrize(("volume", "heard"), [(0.5, True), (0, False)])
def test_a_sound_plays_unless_the_volume_is_off(open_window, volume, heard):
    open_window(Scene(look=Appearance(volume=volume))).play(Sound.WIN)
    assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) is heard


def test_no_sound_device_is_no_error(open_window, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "nonesuch")
    window = open_window(Scene())
    assert not window.prepare()
    window.play(Sound.WIN)
    assert pygame.mixer.get_init() is None


@pytest.mark.parametrize("sound", Sound)
def test_sounds_are_quiet_and_start_and_end_without_a_click(sound):
    samples = synthesise(sound)
    assert 1000 < max(map(abs, samples)) < 16384
    assert abs(samples[0]) + abs(samples[-1]) < 10


@pytest.mark.parametrize(("shrink", "size"), [(True, (1024, 464)), (False, (1324, 600))])
def test_a_window_shrinks_to_a_small_desktop_only_if_it_may(open_window, shrink, size):
    open_window(Scene(panel=PANEL), (1024, 600), panel=True, shrink=shrink)
    assert pygame.display.get_desktop_sizes() == [(1024, 768)]
    assert pygame.display.get_surface().size == size
