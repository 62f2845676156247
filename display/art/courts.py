"""The jack, queen and king: busts on a field of 60 by 80, told apart by their outlines."""

from functools import lru_cache

from pygame import Surface

from display.art.shapes import ink, svg
from display.geometry import Size
from display.theme import INK, PAPER, Colour
from engine.cards import JACK, KING, QUEEN

_GILT, _SKIN, _AUBURN, _SILVER = (222, 168, 52), (246, 214, 178), (142, 78, 38), (168, 172, 182)
_ROBE = None  # Takes the colour of the suit.

_SHOULDERS = ("M0 80V76Q2 62 20 58H40Q58 62 60 76V80Z", _ROBE)
_FACE = ("M18 26H42V42Q42 56 30 57Q18 56 18 42Z", _SKIN)
_PUPIL = "a1.7 1.9 0 1 0 3.4 0a1.7 1.9 0 1 0-3.4 0"
_EYES = (f"M23 38{_PUPIL}M33.6 38{_PUPIL}", INK)
_SMILE = ("M25.5 47Q30 49 34.5 47Q30 53 25.5 47Z", (190, 60, 60))

_FIGURES: dict[int, tuple[tuple[str, Colour | None], ...]] = {
    JACK: (
        _SHOULDERS,
        ("M26 60H34V80H26Z", _GILT),
        ("M15 26H45L47 47Q44 52 38 50H22Q16 52 13 47Z", _AUBURN),
        ("M20 54L13 64L25 68L30 61L35 68L47 64L40 54Z", _SILVER),
        _FACE,
        _EYES,
        _SMILE,
        ("M36 22Q37 4 58 2Q57 20 36 22Z", _GILT),
        ("M16 30Q4 24 13 18Q30 9 45 18Q52 24 44 29Z", _ROBE),
        ("M16 27L44 25V30L16 32Z", _GILT),
    ),
    QUEEN: (
        ("M16 25H44Q49 40 52 52Q55 64 42 66H18Q5 64 8 52Q11 40 16 25Z", _AUBURN),
        _SHOULDERS,
        ("M16 59Q30 88 44 59Z", _GILT),
        ("M25 52H35V57L40 59Q30 79 20 59L25 57Z", _SKIN),
        _FACE,
        ("M17 38Q27 35 30 28Q33 35 43 38V25H17Z", _AUBURN),
        _EYES,
        _SMILE,
        ("M16 27L12 14Q21 22 23 18L30 8L37 18Q39 22 48 14L44 27Q30 23 16 27Z", _GILT),
        ("M27 6a3 3 0 1 0 6 0a3 3 0 1 0-6 0M30 15L33 19L30 23L27 19Z", _ROBE),
    ),
    KING: (
        _SHOULDERS,
        ("M10 62L20 57L30 70L40 57L50 62L37 80H23Z", _GILT),
        ("M14 26H46L49 50Q46 56 40 54H20Q14 56 11 50Z", _SILVER),
        _FACE,
        ("M17 40Q21 47 30 43Q39 47 43 40Q46 62 30 72Q14 62 17 40Z", _SILVER),
        ("M26 50Q30 47 34 50Q30 53 26 50Z", PAPER),
        _EYES,
        ("M13 30L8 6L20 16L30 1L40 16L52 6L47 30Z", _GILT),
        ("M12.2 25H47.8L47 30H13ZM30 12L33.5 17L30 22L26.5 17Z", _ROBE),
    ),
}


@lru_cache(maxsize=48)
def court(rank: int, size: Size, robe: Colour) -> Surface:
    paths = [f'<path d="{outline}" {ink(colour or robe)}/>' for outline, colour in _FIGURES[rank]]
    return svg("".join(paths), size, (60, 80))
