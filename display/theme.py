"""The colours, and the few measures that every layout shares.

Measures are in units: a pixel of an 800x480 panel. Larger screens have larger units.
"""

Colour = tuple[int, int, int] | tuple[int, int, int, int]

FELT = (13, 94, 61)
FELT_EDGE = (5, 48, 33)
LEATHER = (48, 40, 36)
TRIM = (150, 120, 68)
ROOM = (11, 13, 14)
PLATE = (19, 24, 25)
PLATE_EDGE = (66, 78, 77)
KEY = (42, 58, 56)
SHADE = (0, 0, 0, 70)
SCRIM = (4, 8, 8, 210)

CREAM = (247, 240, 220)
SAGE = (184, 212, 194)
LOGO = (170, 214, 186)
GREY = (146, 158, 155)
PRINT = (247, 240, 220, 120)
FAINT = (247, 240, 220, 30)
GOLD = (243, 202, 104)
RED = (172, 40, 44)
ROSE = (255, 186, 176)
SKY = (140, 200, 255)
INK = (20, 22, 26)
PAPER = (253, 251, 245)
WHITE = (255, 255, 255)
BLACK = (0, 0, 0)

SHORT_SIDE, LONG_SIDE = 480, 800
FINGER = 56
"""Ten millimetres on a 7-inch panel."""
SMALLEST_TYPE = 10
GAP = 6
