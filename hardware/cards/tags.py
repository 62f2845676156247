"""The ways in which readers, sketches and spreadsheets write one tag."""

import re
from functools import lru_cache, reduce
from operator import xor

_PREFIX = re.compile(r"\][A-Z][0-9A-Z]|[A-Z ]*\bUID[A-Z ]*[:=]\s*")  # Such as ]C0 or "Card UID:".
_BYTE = r"(?:0X)?[0-9A-F]"
_BYTES = re.compile(
    rf"{_BYTE}{{2}}([ :,-]+{_BYTE}{{2}})+|{_BYTE}{{1,3}}([ :,.-]+{_BYTE}{{1,3}}){{3,}}|0X[0-9A-F]+"
)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([,.' ][0-9]{3}){2,}")
_UID_BYTES = (4, 5, 7, 8, 10)
_SHORTEST_UID = 5  # Digits, without leading zeros. In a barcode, hex 10 must not pass for 16.
_CASCADE = b"\x88"  # A tag sends it before the first three bytes of a longer UID.


def plain_tag(tag: str) -> str:
    """One spelling for `04:a1:b2`, `0x04A1B2` and `4A1B2`: spreadsheets drop leading zeros."""
    tag = tag.strip().upper()
    if prefix := _PREFIX.match(tag):
        tag = tag[prefix.end() :] or tag
    if _BYTES.fullmatch(listed := tag.strip("[]{}() ")) or _THOUSANDS.fullmatch(listed):
        tag = "".join([part.zfill(2) for part in re.findall(r"\w+", listed.replace("0X", ""))])
    return tag.lstrip("0") or tag[:1]


def is_uid(tag: str) -> bool:
    return bool(re.fullmatch(f"[0-9A-F]{{{_SHORTEST_UID},}}", plain_tag(tag)))


def same_tag(one: str, other: str) -> bool:
    return plain_tag(one) in _spellings(other) or plain_tag(other) in _spellings(one)


@lru_cache(maxsize=1024)
def _spellings(tag: str) -> frozenset[str]:
    """Every way to write a hex UID: whole or in part, in either byte order, in hex or decimal."""
    plain = plain_tag(tag)
    size = next((size for size in _UID_BYTES if len(plain) <= 2 * size), 0)
    if not (size and is_uid(tag)):
        return frozenset([plain])
    uid = bytes.fromhex(plain.zfill(2 * size))
    # RC522 libraries give the tag's first answer, which ends in a check byte.
    answer = uid if size == 4 else _CASCADE + uid[:3]
    parts = [uid, uid[:4], answer, answer + bytes([reduce(xor, answer)])]
    spellings = set()
    for part in (*parts, *[part[::-1] for part in parts]):
        spellings.add(str(int.from_bytes(part)))
        for style in ("02X", "X", "02d", "d"):
            spellings.add("".join([format(byte, style) for byte in part]))
    return frozenset([plain, *map(plain_tag, spellings)])
