"""What the settings say a real table is."""

from pathlib import Path

from controller.errors import UserError
from controller.settings import Settings
from controller.store.folder import Owner
from hardware.cards.decks import Decks, load_decks


def owner(settings: Settings) -> Owner:
    return Owner.KIOSK if settings.mode == "kiosk" else Owner.TABLE


def data_folder(settings: Settings, given: Path | None) -> Path:
    return given or owner(settings).default_folder


def enrolled_decks(folder: Path) -> Decks:
    decks = load_decks(folder)
    if not decks.tags:
        raise UserError(
            f"The reader knows no deck in {folder} yet. Teach it one: `feltwork enrol`."
        )
    return decks
