"""Stands in for `os`, because this MicroPython has no source of chance."""

from hashlib import sha256
from os import listdir, mkdir, remove, stat

__all__ = ["listdir", "mkdir", "remove", "stat", "urandom"]

_pool = [b"seed"]


def urandom(count):
    _pool[0] = sha256(_pool[0]).digest()
    return _pool[0][:count]
