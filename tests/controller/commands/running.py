"""Ways for a test to run the `feltwork` command."""

import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from controller.commands import main

CASES = Path(__file__).parents[2] / "cases"
FELTWORK = [sys.executable, "-c", "from controller.commands import main; main()"]
no_pins = pytest.mark.skipif(any(Path("/dev").glob("gpiochip*")), reason="this machine has pins")


def feltwork(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def table(folder, settings=""):
    """The options for a table with these settings."""
    (folder / "settings.toml").write_text(settings)
    return "--config", folder / "settings.toml", "--data", folder
