"""Reads a picture of the screen with Tesseract, so that the test knows only what a person sees."""

import io
import os
import re
import subprocess
from collections import defaultdict
from functools import lru_cache
from itertools import combinations

import numpy as np
import pygame
from numpy.lib.stride_tricks import sliding_window_view

ENLARGEMENTS = (2.0, 1.5, 2.6)
"""A word that is misread at one size is seldom misread at another."""
_LONG_SIDE, _ACROSS = 800, (0,)
_STROKE, _LETTER = 7, 31  # At that size: wider than a letter's strokes, and taller than a letter.


def read(picture, enlargement):
    return _remembered(pygame.image.tobytes(picture, "RGB"), picture.size, enlargement)


@lru_cache(maxsize=32)
def _remembered(pixels, size, enlargement):
    """Most looks find the screen as it was."""
    return Page(pygame.image.frombytes(pixels, size, "RGB"), enlargement)


class Page:
    def __init__(self, picture, enlargement):
        usual = pygame.transform.smoothscale_by(picture, _LONG_SIDE / max(picture.size))
        enlarged = pygame.transform.smoothscale_by(_black_on_white(usual), enlargement)
        self._size = enlarged.size
        self._lines = _recognise(enlarged)

    def __repr__(self):
        return " | ".join(" ".join(word for word, _ in line) for line in self._lines)

    def __contains__(self, phrase):
        return self.find(phrase) is not None

    def find(self, phrase):
        """Where a phrase is, as shares of the width and height. Of several, the largest."""
        found = []
        for line in self._lines:
            for start, end in combinations(range(len(line) + 1), 2):
                words, boxes = zip(*line[start:end], strict=True)
                # A question's opening words would be taken for the button that answers it.
                opens_a_question = end < len(line) and line[-1][0].endswith("?")
                if _plain("".join(words)) == _plain(phrase) and not opens_a_question:
                    box = boxes[0].unionall(boxes)
                    found.append((box.height, box.center))
        if not found:
            return None
        (x, y), (width, height) = max(found)[-1], self._size
        return x / width, y / height


def _plain(text):
    return re.sub(r"\W", "", text)


def _black_on_white(picture):
    """The screen has light words on dark cloth and dark words on light buttons."""
    light = np.clip((pygame.surfarray.array_green(picture) - 80.0) / 90, 0, 1)
    solid = _spread(~_spread(light < 0.6, _STROKE), _STROKE)
    on_a_button = ~_spread(~_spread(solid, _LETTER), _LETTER)
    paper = (255 * np.where(on_a_button, light, 1 - light)).astype(np.uint8)
    # Tesseract passes over words with a line all round them, so long lines are rubbed out.
    paper[_spread(~_spread(paper > 200, _LETTER, _ACROSS), _LETTER, _ACROSS)] = 255
    return pygame.surfarray.make_surface(np.dstack([paper] * 3))


def _spread(mask, width, axes=(0, 1)):
    for axis in axes:
        padding = [(width // 2,) * 2 if each == axis else (0, 0) for each in (0, 1)]
        mask = sliding_window_view(np.pad(mask, padding, "edge"), width, axis).any(-1)
    return mask


def _recognise(picture):
    """Each line, as its words with their boxes."""
    file = io.BytesIO()
    pygame.image.save(picture, file, "bmp")
    scattered_text = ("--psm", "11", "-c", "tessedit_do_invert=0")
    table = subprocess.run(
        ("tesseract", "-", "-", *scattered_text, "tsv"),
        input=file.getvalue(),
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        capture_output=True,
        check=True,
    ).stdout.decode()
    lines = defaultdict(list)
    for row in table.splitlines()[1:]:
        _, _, block, paragraph, line, _, *box, _, word = row.split("\t")
        if word.strip():
            lines[block, paragraph, line].append((word, pygame.Rect(*map(int, box))))
    return list(lines.values())
