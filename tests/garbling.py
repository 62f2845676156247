"""Spoils good input a little, for the fuzz tests."""

ODDITIES = [
    *[bytes([byte]) for byte in b"\0\t\n\r \"'#,-.09;=?[]{}\xff"],
    *[text.encode() for text in ("\ufeff", "²", "٣", "İ", "♠", "nan", "inf", "1e999", "9" * 30)],
]


def garbled(data, chance):
    for _ in range(chance.choice((1, 1, 2, 5))):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        pieces = (b"", chance.choice(ODDITIES), data[other : other + 3], b"%d" % (at % 10))
        data = data[:at] + chance.choice(pieces) + data[at + chance.randrange(3) :]
    return data
