"""Where a floor's database is: the `[fleet]` table of the settings. It holds no password."""

import re
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace


class FleetSettings(Struct, frozen=True):
    host: str = ""
    port: Annotated[int, Meta(ge=1, le=65535)] = 5432
    database: str = "feltwork"
    key_file: str = ""
    ca_file: str = ""

    def __post_init__(self) -> None:
        """No value is quoted: a URL put here by mistake may have a password in it."""
        if not is_host(self.host):
            raise ValueError("host must be only the server's name or address, and not a URL")
        if not re.fullmatch(r"[\w.-]+", self.database):
            raise ValueError("database must be only the database's name, and not a URL")
        if not (self.key_file + self.ca_file).isprintable():
            raise ValueError("key_file and ca_file may hold only printable characters")
        if not (self.is_local or self.ca_file):
            raise ValueError("a server on another machine needs ca_file, the certificate to trust")

    @property
    def is_local(self) -> bool:
        return is_local(self.host)

    @property
    def key_path(self) -> Path:
        return Path(self.key_file)

    def beside(self, settings_file: Path) -> "FleetSettings":
        """Its files are looked for in the settings file's folder, wherever the command is run."""
        names = {"key_file": self.key_file, "ca_file": self.ca_file}
        folder = settings_file.absolute().parent
        return replace(self, **{key: str(folder / name) for key, name in names.items() if name})


def is_host(text: str) -> bool:
    """A name, an address or a socket folder."""
    return bool(re.fullmatch(r"[\w.:-]*|/[\w./ -]*", text))


def is_local(host: str) -> bool:
    return host in ("", "localhost", "127.0.0.1", "::1") or host.startswith("/")
