"""Goes to the top of the board's drive, where MicroPython runs it at power-on."""

from firmware.pico import run

run()
