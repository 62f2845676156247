"""Where and how phones are served: the `[phones]` table of the settings."""

import re
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace


class PhoneSettings(Struct, frozen=True):
    address: str = "auto"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8443
    name: str = ""  # What phones call the table, if not its address.
    certificate: str = ""
    key_file: str = ""

    def __post_init__(self) -> None:
        for key, host in {"address": self.address, "name": self.name or "none"}.items():
            if not re.fullmatch(r"[\w.-]+|[\da-f]*:[\da-f]*:[\da-f:]*", host, re.A | re.I):
                raise ValueError(f"{key} must be only a name or an address, with no port or https")
        if not (self.certificate + self.key_file).isprintable():
            raise ValueError("certificate and key_file may hold only printable characters")
        if self.key_file and not self.certificate:
            raise ValueError("key_file needs certificate")

    def beside(self, settings_file: Path) -> "PhoneSettings":
        """Its files are looked for in the settings file's folder, wherever the command is run."""
        folder = settings_file.absolute().parent
        certificate = self.certificate and str(folder / self.certificate)
        key_file = str(folder / self.key_file) if self.key_file else certificate
        return replace(self, certificate=certificate, key_file=key_file)
