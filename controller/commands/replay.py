import json
import sys
from pathlib import Path

import click

from controller.commands.options import EXISTING_FILE, json_option
from controller.hand_files import read_hands
from engine.records.hand_file import Ruling, all_actions, referee
from engine.records.story import tell


@click.command()
@click.argument("file", type=EXISTING_FILE)
@json_option
def replay(file: Path, as_json: bool) -> None:
    """Referee a hand file and tell each hand in words."""
    hands = wrong = 0
    for name, table in read_hands(file):
        ruling = referee(table)
        hands, wrong = hands + 1, wrong + bool(ruling.error)
        print(_as_json(name, ruling) if as_json else _in_words(name, ruling))
    sys.stdout.flush()
    if not (as_json and hands):
        click.echo(f"Hands: {hands:,}. Wrong: {wrong:,}.", err=True)
    if wrong:
        raise SystemExit(1)


def _as_json(name: str, ruling: Ruling) -> str:
    line: dict[str, object] = {"hand": name}
    if ruling.action is not None:
        line["action"] = ruling.action
    elif ruling.hand:
        line["finishing_stacks"] = ruling.hand.stacks
    if ruling.error:
        line["error"] = ruling.error
    return json.dumps(line)


def _in_words(name: str, ruling: Ruling) -> str:
    hand = ruling.hand
    lines = [f"Hand {name}: {hand.setup.rules.title}" if hand else f"Hand {name}"]
    if hand:
        lines += tell(hand.setup, all_actions(hand), ruling.players)
        if ruling.action is None:
            lines.append(f"Finishing stacks: {hand.stacks}")
    if ruling.error:
        where = f" at action {ruling.action}" if ruling.action else ""
        lines.append(f"Wrong{where}: {ruling.error}")
    return "\n  ".join(lines) + "\n"
