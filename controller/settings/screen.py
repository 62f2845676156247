"""The real table's screen: the `[screen]` table of the settings."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from controller.system.errors import UserError

if TYPE_CHECKING:
    from display.window import Window

Rotation = Literal[0, 90, 180, 270]
Pixels = Annotated[int, Meta(ge=240, le=8000)]


class Screen(Struct, frozen=True):
    fullscreen: bool = True
    size: tuple[Pixels, Pixels] | None = None
    rotation: Rotation = 0
    touch_rotation: Rotation | None = None
    output: str = "auto"
    speaker: str = "auto"

    def open(self, panel: bool = False, shrink: bool = False) -> "Window":
        from display.video import NoScreenError
        from display.window import Window

        try:
            return Window(
                self.size,
                fullscreen=self.fullscreen,
                panel=panel,
                shrink=shrink,
                rotation=self.rotation,
                touch_rotation=self.touch_rotation,
                output=self.output,
                speaker=self.speaker,
            )
        except NoScreenError as error:
            raise UserError(str(error)) from None
