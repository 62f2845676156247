"""A floor on a temporary server, for the fleet's two benchmarks."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace
from psycopg.rows import dict_row

from controller.fleet.members import add_member, create_floor
from controller.fleet.server import connected
from controller.fleet.temporary_server import Postgres
from controller.settings import Settings
from controller.settings.fleet import FleetSettings
from controller.settings.kiosk import KioskSettings


class Floor:
    def __init__(self, server: Postgres, folder: Path, practice: bool = True) -> None:
        self.postgres, self.folder, self.database = server, folder, server.new_database()
        self.office = FleetSettings(str(server.folder), server.port, self.database)
        with connected(self.office, any_format=True) as db:
            create_floor(db, practice)

    def add(self, name: str) -> Settings:
        """Returns the new kiosk's settings."""
        file = self.folder / f"{name}.key"
        with connected(self.office) as db:
            number = add_member(db, name, "kiosk", None, file).number
        fleet = replace(self.office, host="127.0.0.1", key_file=str(file))
        return Settings(kiosk=KioskSettings(number=number), fleet=fleet)

    def rows(self, view: str) -> list[dict[str, Any]]:
        with self.postgres.connect(self.database) as db:
            return db.cursor(row_factory=dict_row).execute(f"TABLE feltwork.{view}").fetchall()
