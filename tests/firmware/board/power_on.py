"""What a Pico does by itself: run main.py, then offer the raw REPL that mpremote uses."""

import os
import sys

import chip
import seeded_os

sys.modules["machine"] = sys.modules["utime"] = chip
sys.modules["os"] = seeded_os
BANNER = b"raw REPL; CTRL-B to exit\r\n>"
say = sys.stdout.buffer.write


def raw_repl():
    names, code = {}, b""
    while True:
        byte = sys.stdin.buffer.read(1)
        if byte == b"\x01":
            say(b"R\x00" if code == b"\x05A" else BANNER)
        elif byte == b"\x04" and not code:
            say(b"OK\r\nMPY: soft reboot\r\n" + BANNER)
        elif byte == b"\x04":
            say(b"OK")
            try:
                exec(code, names)
                say(b"\x04\x04>")
            except Exception as error:
                say(b"\x04")
                sys.print_exception(error, sys.stdout)
                say(b"\x04>")
        code = b"" if byte in b"\x01\x02\x03\x04" else code + byte


while True:
    try:
        if "main.py" in os.listdir():
            with open("main.py") as main:
                exec(main.read(), {})
        raw_repl()
    except chip.Reset:
        pass
