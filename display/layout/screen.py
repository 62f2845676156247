"""Stacks a scene's table, sheet, banner and panel in the window."""

from collections.abc import Mapping
from typing import NamedTuple

from display import theme
from display.art.cards import DeckStyle
from display.art.felt import Felt
from display.geometry import Box, Frame, Size
from display.layout import panel, sheet
from display.layout.banner import draw_notice, draw_question
from display.layout.pen import Pen
from display.layout.table import draw_table
from display.scene import Panel, Scene, Tone
from display.sprite import Sprite


class Viewport(NamedTuple):
    size: Size  # The window's, in pixels.
    rotation: int = 0
    panel_share: float = 0  # Of the picture's width.

    def areas(self) -> tuple[Frame, Box, Box]:
        """The picture's frame, and in it the screen and the panel."""
        frame, picture = Frame().within(Box(0, 0, *self.size), self.rotation)
        side, screen = picture.cut_right(round(picture.w * self.panel_share))
        return frame, screen, side

    @property
    def scale(self) -> float:
        """The screen's pixels per unit."""
        short, long = sorted(self.areas()[1][2:])
        return min(short / theme.SHORT_SIDE, long / theme.LONG_SIDE)


class Layout(NamedTuple):
    """Layers of sprites, from the bottom up."""

    table: list[Sprite]
    sheet: list[Sprite]
    banner: list[Sprite]
    panel: list[Sprite]
    front: list[Sprite]  # Whichever of the first three takes the touches.
    page_counts: dict[str, int]

    @property
    def overlays(self) -> list[Sprite]:
        return self.sheet + self.banner + self.panel

    def targets(self) -> list[Sprite]:
        return [sprite for sprite in self.front + self.panel if sprite.target is not None]


def lay_out(scene: Scene, viewport: Viewport, pages: Mapping[str, int]) -> Layout:
    """`pages` holds the page that each pager has been turned to."""
    picture, area, side = viewport.areas()
    frame, screen = picture.within(area, zoom=viewport.scale)
    deck = DeckStyle(scene.look.four_colours, underlined=bool(scene.table and scene.table.flat))
    under, middle, over, beside = (Pen(frame, deck) for _ in range(4))
    front, counts = under, {}
    top = screen.inset(8).at_most(620, 76, down=0)
    notice = over, top

    if scene.table:
        facing, box = draw_table(under, scene.table, screen)
        notice = Pen(facing.frame, deck, over.sprites), box
    elif not scene.sheet:
        under.put(Felt(frame.size(screen)), screen)
    if scene.sheet:
        page = pages.get(sheet.PAGER, 0)
        counts[sheet.PAGER], box = sheet.draw_sheet(
            middle, scene.sheet, screen, page, not scene.table
        )
        front, notice = middle, (over, box)
    if scene.banner and scene.banner.buttons:
        draw_question(over, scene.banner, screen)
        front, counts = over, {}
    elif scene.banner:
        # A warning takes the top of the screen, unless a kiosk's meters are there.
        meters_show = scene.table and scene.table.kiosk and not scene.sheet
        pen, box = (over, top) if scene.banner.tone is Tone.DANGER and not meters_show else notice
        draw_notice(pen, scene.banner, box)
    if side.w:
        zoom = min(side.w / panel.WIDTH, side.h / theme.SHORT_SIDE)
        beside.frame, box = picture.within(side, zoom=zoom)
        page = pages.get(panel.PAGER, 0)
        counts[panel.PAGER] = panel.draw_panel(beside, scene.panel or Panel(), box, page)
    return Layout(
        under.sprites, middle.sprites, over.sprites, beside.sprites, front.sprites, counts
    )
