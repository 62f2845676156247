"""The manual says what the product does."""

import re
import shlex
import shutil
import tomllib
from pathlib import Path

import click
import msgspec
import pytest
from click.testing import CliRunner

from controller.commands import main
from controller.settings import Settings
from engine.cards import DECK, format_cards
from engine.records.checked import convert
from engine.records.hand_file import referee
from tests.manual import MANUAL, PAGES, ROOT, examples

# Added to an example, to make it brief and harmless. Of two options alike, the later counts.
IN_BRIEF = {
    "install": [str(ROOT), "--dry-run"],
    "sim": ["--autoplay", "1", "--seed", "1", "--size", "320x320", "--no-panel"],
    "simulate": ["--hands", "10", "--jobs", "1"],
}


def command_lines(page):
    """The arguments of each `feltwork` in its shell blocks, with files in the current folder."""
    script = "".join(examples(page.read_text(encoding="utf-8"), "sh", ""))
    script = re.sub(r'make run(?: ARGS="(.*?)")?', r"feltwork \1", script)
    script = re.sub(r'make install(?: ARGS="(.*?)")?', r"feltwork install \1", script)
    return [
        [Path(word).name if word.startswith("/") else word for word in shlex.split(line)] or ["sim"]
        for line in re.findall(r"^(?:\$ )?feltwork\b([^#>&|\n]*)", script, re.MULTILINE)
    ]


def parse(words, command=main):
    while isinstance(command, click.Group):
        name, *words = words
        command = command.get_command(click.Context(command), name)
        assert command, f"there is no command {name}"
    return command.make_context(command.name, list(words)).params


def needs_equipment(words):
    scans = words[0] == "enrol" and "--csv" not in words
    return (
        scans
        or {"--fleet", "--phones"} & {*words}
        or words[0] in ("doctor", "flash", "fleet", "office", "run")
    )


def run(*words):
    result = CliRunner().invoke(main, words, input="2468\n2468\n", catch_exceptions=False)
    assert result.exit_code == 0, f"{shlex.join(words)}: {result.output}"


def commands(group=main, path="feltwork"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield f"{path} {name}", command
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")


def keys(table, path=""):
    """The dotted name of each value in nested dictionaries."""
    for key, value in table.items():
        yield from keys(value, f"{path}{key}.") if isinstance(value, dict) else [path + key]


def documented_keys(text):
    """Those in TOML examples, and those that head a row beneath a `[table]` in a Markdown table."""
    found = {key for block in examples(text, "toml") for key in keys(tomllib.loads(block))}
    path = ""
    for line in text.splitlines():
        if not line.startswith("|"):
            path = ""
        elif table := re.search(r"`\[([\w.]+)\]`", first_cell := line.split("|")[1]):
            path = f"{table[1]}."
        else:
            found |= {path + key for key in re.findall(r"`(\w+)`", first_cell)}
    return found


def undocumented_keys(text):
    """`game` is the tag that names a kind of rules, which nobody writes in the settings."""
    wanted = {key for key in keys(msgspec.to_builtins(Settings())) if not key.endswith(".game")}
    return wanted - documented_keys(text)


def test_every_setting_is_documented_under_its_own_table():
    assert undocumented_keys(MANUAL) == set()


def test_a_setting_that_is_only_mentioned_elsewhere_does_not_count():
    without_row = re.sub(r"^\| `scanner_baud` \|.*\n", "", MANUAL, flags=re.MULTILINE)
    assert "scanner_baud" in without_row  # A kiosk's cabinet has a key of the same name.
    assert undocumented_keys(without_row) == {"cards.scanner_baud"}


def test_every_command_and_option_is_in_the_manual():
    names = [name for name, _ in commands()]
    options = [(each.secondary_opts or each.opts)[0] for _, c in commands() for each in c.params]
    wanted = [*names, *[option for option in options if option.startswith("--")]]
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


@pytest.mark.usefixtures("own_home")
@pytest.mark.parametrize("page", list(filter(command_lines, PAGES)), ids=lambda page: page.name)
def test_example_commands_run_in_order_or_parse_if_they_need_equipment(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("red.csv").write_text("".join([f"tag{card},{format_cards([card])}\n" for card in DECK]))
    shutil.copytree(ROOT / "tests" / "cases", "tests/cases")
    lines = command_lines(page)
    kiosk = ["--kiosk"] if any("--kiosk" in words for words in lines) else []
    for words in lines:
        if needs_equipment(words):
            if "--config" in words:
                Path(words[words.index("--config") + 1]).touch()
            parse(words)
            continue
        words = [*words, *IN_BRIEF.get(words[0], [])]
        if "data" in parse(words) and words[0] != "sim":
            if not Path("played").exists():
                run("sim", *kiosk, *IN_BRIEF["sim"], "--data", "played")
            words += ["--data", "played"]
        run(*words)
