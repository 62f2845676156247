"""A line chart with a scale at its left and a key under it."""

import math

from display import theme
from display.art.figures import Trace, Traces
from display.geometry import Box
from display.layout.pen import LEFT, RIGHT, Pen
from display.scene import Plot

_MINT, _LILAC = (126, 224, 160), (200, 164, 255)
_ORANGE, _AQUA, _PINK = (255, 150, 80), (80, 220, 220), (255, 120, 200)
_COLOURS = (theme.GOLD, theme.SKY, theme.ROSE, _MINT, theme.CREAM, _LILAC, _ORANGE, _AQUA, _PINK)


def draw_plot(pen: Pen, plot: Plot, box: Box) -> None:
    pen.slab(box, 10, theme.ROOM, theme.FAINT)
    box = box.inset(10, 6)
    if plot.caption:
        caption, box = box.cut_top(18, 2)
        pen.text(plot.caption, caption, 13, theme.SAGE, LEFT)
    across = max(1, min(len(plot.lines), int(box.w // 130)))
    key, box = box.cut_bottom(17 * -(-len(plot.lines) // across), 2)
    scale, field = box.inset(0, 8).cut_left(62, 6)
    marks = _scale([value for _, line in plot.lines for value in line if value is not None])
    low, span = marks[0], marks[-1] - marks[0]
    for mark in marks:
        y = field.bottom - field.h * (mark - low) / span
        pen.slab(Box(field.x, y - 0.5, field.w, 1), 0, theme.FAINT if mark else theme.PRINT)
        pen.text(f"{mark:,.10g}", Box(scale.x, y - 7, scale.w, 14), 12, theme.SAGE, RIGHT)
    entries = key.grid(len(plot.lines), across, 2)
    traces = []
    for number, ((name, line), entry) in enumerate(zip(plot.lines, entries, strict=True)):
        heights = tuple([None if value is None else (value - low) / span for value in line])
        colour = _COLOURS[number % len(_COLOURS)]
        traces.append(Trace(heights, colour, number))
        sample, words = entry.at_most(pen.width_of(name, 12) + 34, entry.h).cut_left(28, 6)
        _draw_traces(pen, [Trace((0.5, 0.5), colour, number)], sample)
        pen.text(name, words, 12, across=LEFT)
    _draw_traces(pen, traces, field.inset(-3.4))


def _draw_traces(pen: Pen, traces: list[Trace], box: Box) -> None:
    pen.put(Traces(pen.frame.size(box), tuple(traces), pen.frame.pixels(3.4)), box)


def _scale(values: list[float]) -> list[float]:
    """A few round numbers that span the values."""
    low, high = min(values, default=0), max(values, default=0)
    rough = (high - low) / 4 or 1
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    first = math.floor(low / step)
    return [step * count for count in range(first, max(first + 1, math.ceil(high / step)) + 1)]
