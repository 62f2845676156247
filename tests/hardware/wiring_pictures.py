"""Draws docs/wiring from the shipped settings: `python -m tests.hardware.wiring_pictures`."""

from pathlib import Path

from gpiozero.pins.mock import MockFactory

from firmware import pins as pico
from hardware.lines.pins import HEADER, parse_pin
from hardware.wiring import standard_wiring

FOLDER = Path(__file__).parents[2] / "docs" / "wiring"
ROW, WIDTH = 22, 760
INK, POWER, GROUND, SIGNAL, OUTPUT = "#222", "#c62828", "#555", "#1565c0", "#b26a00"
KEPT = "#6a4c93"
HIGH, LOW = ("3.3 V", POWER), ("Ground", GROUND)

# From pin 1, anticlockwise, as on their data sheets.
MCP23017 = (
    "GPB0 GPB1 GPB2 GPB3 GPB4 GPB5 GPB6 GPB7 VDD VSS NC SCL SDA NC "
    "A0 A1 A2 RESET INTB INTA GPA0 GPA1 GPA2 GPA3 GPA4 GPA5 GPA6 GPA7"
)
PICO = (
    "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15 GP16 "
    "GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND VSYS VBUS"
)
HC4538 = "1C 1RC 1RESET 1A 1B 1Q /1Q GND /2Q 2Q 2B 2A 2RESET 2RC 2C VCC"
COIN_GATE = {
    "1RC": ("220k to 3.3 V, and 1 µF to pin 1", SIGNAL),
    "1A": ("Enable pin, and 10k to ground", SIGNAL),
    "1Q": ("470 Ω, then the optocoupler", OUTPUT),
    "VCC": ("3.3 V, and 100 nF to ground", POWER),
    **dict.fromkeys(("1RESET", "1B", "2B"), HIGH),
    **dict.fromkeys(("1C", "GND", "2A", "2RESET"), LOW),
}


def text(x, y, words, anchor="middle", colour=INK):
    return f'<text x="{x}" y="{y + 5}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def part(title, rows, wires):
    """Each row is a left and a right pin, as number and name. Wires go by either."""
    middle, height = WIDTH // 2, ROW * (len(rows) + 3)
    shapes = [
        text(middle, ROW, title),
        f'<rect x="{middle - 110}" y="{ROW * 2 - 6}" width="220" height="{ROW * len(rows) + 12}" '
        'rx="8" fill="#e6efe6" stroke="#789"/>',
    ]
    for row, pair in enumerate(rows):
        y = ROW * (row + 2) + ROW // 2
        for side, (number, name) in zip((-1, 1), pair, strict=True):
            inward, outward = ("start", "end")[::-side]
            label, colour = wires.get(number) or wires.get(name) or ("", "#aab")
            x = middle + side * 110
            shapes.append(f'<circle cx="{x}" cy="{y}" r="5" fill="{colour}"/>')
            shapes.append(
                text(x - side * 12, y, f"{number} {name}", inward, INK if label else "#889")
            )
            if label:
                shapes.append(
                    f'<path d="M{x} {y}h{side * 36}" stroke="{colour}" stroke-width="2"/>'
                )
                shapes.append(text(x + side * 42, y, label, outward, colour))
    return height, shapes


def chip(title, names, wires):
    pins = list(enumerate(names.split(), 1))
    return part(title, list(zip(pins[: len(pins) // 2], reversed(pins), strict=False)), wires)


def header(wires):
    factory = MockFactory()
    pins = [(n, pin.name) for n, pin in sorted(factory.board_info.headers["J8"].pins.items())]
    factory.close()
    title = "Raspberry Pi header, from above, with the USB ports at the bottom"
    return part(title, list(zip(pins[::2], pins[1::2], strict=True)), wires)


def seat_wires(seats, address):
    wires = {}
    for uses, colour in zip(standard_wiring(seats).uses(), (SIGNAL, OUTPUT), strict=True):
        for use, name in uses.items():
            if parse_pin(name).chip == address:
                label = f"{use}, by its driver" if colour == OUTPUT else use
                wires[name.replace(f"{address:#x}.", "GP")] = label, colour
    return wires


def expanders(seats):
    return sorted({parse_pin(pins.left).chip for pins in standard_wiring(seats).seats} - {HEADER})


def header_wires(seats):
    shared = {39: ("Ground for buttons and lamps", GROUND)}
    if not expanders(seats):
        return shared | seat_wires(seats, HEADER)
    bus = {1: ("Every VDD", POWER), 3: ("Every SDA", SIGNAL), 5: ("Every SCL", SIGNAL)}
    return shared | bus | {9: ("Every VSS", GROUND)}


def table(seats):
    panel = dict.fromkeys((2, 4, 6), ("Kept for the panel's power plug", KEPT))
    return [header(panel | header_wires(seats))] + [
        expander(seats, address) for address in expanders(seats)
    ]


def expander(seats, address):
    wires = {"VDD": HIGH, "RESET": HIGH, "VSS": LOW}
    wires |= {"SDA": ("Pi pin 3", SIGNAL), "SCL": ("Pi pin 5", SIGNAL)}
    wires |= {f"A{bit}": HIGH if address >> bit & 1 else LOW for bit in range(3)}
    title = f"MCP23017 at {address:#x}, with its notch at the top"
    return chip(title, MCP23017, wires | seat_wires(seats, address))


def shuffler():
    uses = {
        **{n: (f"{name.title()} motor's driver", OUTPUT) for name, n in pico.MOTORS.items()},
        **{n: (f"{name.title()} beam's receiver", SIGNAL) for name, n in pico.BEAMS.items()},
        pico.LID: ("Lid switch, to ground when shut", SIGNAL),
        pico.RESCUE: ("Ground only to rescue the board", GROUND),
        pico.READER_TX: ("PN532 RX", SIGNAL),
        pico.READER_RX: ("PN532 TX", SIGNAL),
    }
    wires = {f"GP{number}": use for number, use in uses.items()}
    wires |= {"3V3": ("PN532 and beams", POWER), 38: ("Every part's ground", GROUND)}
    return [chip("Raspberry Pi Pico, with its USB port at the top", PICO, wires)]


def svg(parts):
    lines, top = [], 0
    for height, shapes in parts:
        lines += [f'<g transform="translate(0 {top})">', *shapes, "</g>"]
        top += height
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{top}" '
        'font-family="sans-serif" font-size="13">\n'
        f'<rect width="{WIDTH}" height="{top}" fill="white"/>\n' + "\n".join(lines) + "\n</svg>\n"
    )


def pictures():
    drawn = {"two-seats": table(2), "nine-seats": table(9), "shuffler": shuffler()}
    drawn["coin-gate"] = [chip("74HC4538, with its notch at the top", HC4538, COIN_GATE)]
    return {FOLDER / f"{name}.svg": svg(parts) for name, parts in drawn.items()}


if __name__ == "__main__":
    for path, picture in pictures().items():
        path.write_text(picture, encoding="utf-8")
