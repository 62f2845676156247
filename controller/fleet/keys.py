"""A member's key file. The password is only here, so no message about settings can quote it."""

from pathlib import Path
from typing import Literal

import msgspec

from controller.system.errors import UserError
from controller.system.outputs import Kind, output_file

Job = Literal["kiosk", "cashier", "viewer"]
_MOST_BYTES = 4096


class Key(msgspec.Struct, frozen=True):
    member: str  # It stays the same when the key is renewed, and no other floor has it.
    name: str
    job: Job
    number: int | None
    practice: bool
    login: str
    password: str

    def __repr__(self) -> str:
        return f"the key of {self.name}"


def read_key(path: Path) -> Key:
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES)
    try:
        return msgspec.json.decode(data.decode("utf-8-sig"), type=Key)
    except ValueError:
        raise UserError(f"{path} is not a key file from `feltwork fleet add`") from None


def write_key(path: Path, key: Key) -> None:
    with output_file(path, Kind("key file", private=True)) as file:
        file.write(msgspec.json.encode(key).decode() + "\n")
