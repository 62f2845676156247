"""The manual says what the product does."""

import re
import tomllib
from pathlib import Path

import click
import msgspec
import pytest

from controller.commands import main
from controller.settings import Settings
from engine.records.checked import convert
from engine.records.hand_file import referee

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def examples(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def commands(group=main, path="feltwork"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield f"{path} {name}", command
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")


def keys(shape):
    for field in msgspec.structs.fields(shape):
        yield field.name
        if isinstance(field.type, msgspec.StructMeta):
            yield from keys(field.type)


def test_every_command_option_and_key_is_in_the_manual():
    names = [name for name, _ in commands()]
    options = [(each.secondary_opts or each.opts)[0] for _, c in commands() for each in c.params]
    wanted = [*names, *[option for option in options if option.startswith("--")], *keys(Settings)]
    assert [word for word in wanted if not re.search(rf"{word}\b", MANUAL)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^):]+)\)", page.read_text(encoding="utf-8"))
    for path, _, heading in [link.partition("#") for link in links]:
        target = page.parent / path if path else page
        assert target.exists()
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


def test_every_toml_example_is_a_legal_hand_file_or_settings_file():
    files = list(map(tomllib.loads, examples(MANUAL, "toml")))
    hands = [table for file in files for table in file.values() if "actions" in str(table)]
    settings = [convert(file, Settings) for file in files if "actions" not in str(file)]
    assert {referee(hand).error for hand in hands} == {""}
    assert Settings() in settings  # The page of defaults.
