"""A floor on a temporary server, for the fleet's two benchmarks."""

import sys
from pathlib import Path
from typing import Any

import rtoml
from msgspec import to_builtins
from msgspec.structs import replace
from psycopg.rows import dict_row

from controller.fleet.members import add_member, create_floor
from controller.fleet.office.desk import Desk
from controller.fleet.office.staff import set_person
from controller.fleet.server import connected
from controller.fleet.temporary_server import Postgres
from controller.settings import Settings
from controller.settings.fleet import FleetSettings
from controller.settings.kiosk import KioskSettings
from engine.currency import USD

FELTWORK = Path(sys.executable).with_name("feltwork")


class Floor:
    def __init__(self, server: Postgres, folder: Path, practice: bool = True) -> None:
        self.postgres, self.folder, self.database = server, folder, server.new_database()
        self.office = FleetSettings(str(server.folder), server.port, self.database)
        with connected(self.office, any_format=True) as db:
            create_floor(db, practice)
        self.settings_file = folder / f"{self.database}.toml"
        self.settings_file.write_text(rtoml.dumps({"fleet": to_builtins(self.office)}))

    def hire(self, name: str, password: str) -> str:
        """Returns the new manager's id as a member."""
        with connected(self.office) as db:
            set_person(Desk(db, USD), name, "manager", password, "2468")
            ((member,),) = db.execute(
                "SELECT id FROM feltwork_private.members WHERE name = %s", (name,)
            )
        return str(member)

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
