import pygame
import pytest
from msgspec.structs import replace
from pygame import FINGERDOWN, FINGERMOTION, FINGERUP

from display.events import Closed, KeyChange, TouchDown, TouchUp, Typed
from display.inputs import MOUSE
from display.scene import HOLD_SECONDS, Prompt, Scene
from tests.display.gestures import click, finger, key, pixels, post
from tests.display.samples import PANEL, SCENES, brag

BRAG = SCENES["brag-2"]


@pytest.fixture
def window(open_window):
    return open_window(BRAG)


def test_a_click_reports_its_target(window):
    click(window.targets()["call"].center)
    assert window.events() == [TouchDown(MOUSE, "call"), TouchUp(MOUSE)]


def test_bare_felt_has_no_target(window):
    click((60, 200))
    assert window.events()[0] == TouchDown(MOUSE, None)


def test_the_right_mouse_button_and_the_wheel_do_nothing(window):
    for button in (pygame.BUTTON_RIGHT, pygame.BUTTON_WHEELUP):
        click(window.targets()["call"].center, button=button)
    assert window.events() == []


def test_a_tap_that_sdl_repeats_as_a_click_counts_once(window):
    at = window.targets()["fold"].center
    finger(FINGERDOWN, at)
    click(at, touch=True)
    finger(FINGERUP, at)
    assert window.events() == [TouchDown(1, "fold"), TouchUp(1)]


def test_a_click_that_sdl_repeats_as_a_tap_counts_once(window):
    at = window.targets()["fold"].center
    finger(FINGERDOWN, at, device=-1)
    click(at)
    finger(FINGERUP, at, device=-1)
    assert window.events() == [TouchDown(MOUSE, "fold"), TouchUp(MOUSE)]


def test_fingers_are_followed_one_by_one(window):
    card, call = (window.targets()[name].center for name in ("card 0", "call"))
    finger(FINGERDOWN, card, 1)
    finger(FINGERDOWN, call, 2)
    finger(FINGERUP, call, 2)
    finger(FINGERUP, card, 1)
    assert window.events() == [TouchDown(1, "card 0"), TouchDown(2, "call"), TouchUp(2), TouchUp(1)]


def test_a_finger_may_wobble_but_sliding_off_cancels(window):
    call = window.targets()["call"]
    finger(FINGERDOWN, call.center)
    finger(FINGERMOTION, (call.right + 8, call.centery))
    assert window.events() == [TouchDown(1, "call")]
    finger(FINGERMOTION, (400, 100))
    finger(FINGERUP, call.center)
    assert window.events() == [TouchUp(1, cancelled=True)]


def test_a_touch_between_two_buttons_goes_to_the_nearer(window):
    fold, call = window.targets()["fold"], window.targets()["call"]
    click((fold.right + 1, fold.centery))
    click((call.left - 1, call.centery))
    assert [event.target for event in window.events()[::2]] == ["fold", "call"]


def test_losing_the_focus_lets_go_of_everything(window):
    finger(FINGERDOWN, window.targets()["all-in"].center)
    post(pygame.KEYDOWN, key=pygame.K_UP, unicode="")
    window.events()
    post(pygame.WINDOWFOCUSLOST)
    assert window.events() == [TouchUp(1, cancelled=True), KeyChange("up", False)]


def test_a_key_either_types_or_is_named(window):
    key(pygame.K_1, "1")
    key(pygame.K_SPACE, " ")
    key(pygame.K_RETURN, "\r")
    named = [KeyChange("return", True), KeyChange("return", False)]
    assert window.events() == [Typed("1"), Typed(" "), *named]


def test_the_keypads_enter_is_enter(window):
    key(pygame.K_KP_ENTER, "\r")
    assert window.events() == [KeyChange("return", True), KeyChange("return", False)]


@pytest.mark.parametrize(("code", "presses"), [(pygame.K_BACKSPACE, 3), (pygame.K_RETURN, 1)])
def test_only_backspace_repeats(window, code, presses):
    assert all(pygame.key.get_repeat())
    for _ in range(3):
        post(pygame.KEYDOWN, key=code, unicode="")
    assert window.events() == [KeyChange(pygame.key.name(code), True)] * presses


@pytest.mark.parametrize(
    ("typed", "mod", "named"), [("ç", 0, True), ("9", 0, False), ("(", pygame.KMOD_LSHIFT, False)]
)
def test_a_digits_key_is_named_where_the_layout_types_something_else(window, typed, mod, named):
    post(pygame.KEYDOWN, key=pygame.K_9, scancode=pygame.KSCAN_9, mod=mod, unicode="9")
    post(pygame.TEXTINPUT, text=typed)
    assert window.events() == [KeyChange("9", True), KeyChange("9", False)] * named + [Typed(typed)]


def test_a_digit_whose_press_passes_for_a_repeat_is_still_that_digit(window):
    for scancode, typed in ((pygame.KSCAN_0, "à"), (pygame.KSCAN_1, "&")):
        post(pygame.KEYDOWN, key=ord(typed), scancode=scancode, mod=0, unicode=typed)
        post(pygame.TEXTINPUT, text=typed)
    post(pygame.TEXTINPUT, text="à")
    assert [each.name for each in window.events()[::3]] == ["0", "1", "0"]


def test_closing_the_window_is_reported(window):
    post(pygame.QUIT)
    assert window.events() == [Closed()]


def test_a_press_shows_on_the_next_frame_and_leaves_no_trace(window):
    at, resting = window.targets()["fold"].center, pixels()
    for kind, shows in ((FINGERDOWN, True), (FINGERUP, False)):
        finger(kind, at)
        window.events()
        assert not window.draw(1)
        assert (pixels() != resting) is shows


def test_a_held_button_fills_until_the_hold_counts(window):
    finger(FINGERDOWN, window.targets()["all-in"].center)
    window.events()
    frames = [(window.draw(1 + share * HOLD_SECONDS), pixels()) for share in (0, 0.5, 1.01)]
    assert [moving for moving, _ in frames] == [True, True, False]
    assert len({picture for _, picture in frames}) == 3


def test_a_touch_lands_on_the_scene_last_shown_even_before_it_is_drawn(window):
    at = window.targets()["call"].center
    window.show(Scene(replace(brag(), prompt=Prompt("Wait"))))
    click(at)
    assert window.events()[0] == TouchDown(MOUSE, None)


@pytest.mark.parametrize(
    ("name", "reachable"), [("rules", False), ("question", False), ("fault", True)]
)
def test_sheets_and_questions_cover_the_table_but_notices_do_not(open_window, name, reachable):
    assert ("call" in open_window(SCENES[name]).targets()) is reachable


def test_the_panel_works_while_a_question_is_open(open_window):
    window = open_window(replace(SCENES["question"], panel=PANEL), panel=True)
    click(window.targets()["Peek 8"].center)
    assert window.events()[0] == TouchDown(MOUSE, "Peek 8")


@pytest.mark.parametrize(
    ("rotation", "touch_rotation", "corner"),
    [
        (0, None, (0.04, 0.9)),
        (90, None, (0.1, 0.04)),
        (180, None, (0.96, 0.1)),
        (270, None, (0.9, 0.96)),
        (90, 0, (0.04, 0.9)),
        (0, 180, (0.96, 0.1)),
    ],
)
def test_touches_turn_with_the_picture_or_on_their_own(
    open_window, rotation, touch_rotation, corner
):
    window = open_window(BRAG, rotation=rotation, touch_rotation=touch_rotation)
    post(FINGERDOWN, finger_id=1, touch_id=7, x=corner[0], y=corner[1])
    assert window.events() == [TouchDown(1, "menu")]
