import json
import sys
from functools import partial
from pathlib import Path

import click

from controller.commands.hand_files import read_hands
from controller.commands.options import EXISTING_FILE, json_option
from controller.system.errors import printable
from controller.system.processes import on_every_core
from engine.records.hand_file import Refereed, all_actions, referee
from engine.records.story import tell


@click.command()
@click.argument("file", type=EXISTING_FILE)
@json_option
def replay(file: Path, as_json: bool) -> None:
    """Referee a hand file and tell each hand in words."""
    hands = misdeals = wrong = 0
    for text, misdealt, is_wrong in on_every_core(partial(_judge, as_json), read_hands(file)):
        hands, misdeals, wrong = hands + 1, misdeals + misdealt, wrong + is_wrong
        print(text)
    sys.stdout.flush()
    if not (as_json and hands):
        aside = f" Misdeals: {misdeals:,}." if misdeals else ""
        click.echo(f"Hands: {hands - misdeals:,}.{aside} Wrong: {wrong:,}.", err=True)
    if wrong:
        raise SystemExit(1)


def _judge(as_json: bool, hand: tuple[str, object]) -> tuple[str, bool, bool]:
    """What to print, whether the hand was misdealt, and whether it is wrong."""
    name, ruling = hand[0], referee(hand[1])
    text = (_as_json if as_json else _in_words)(name, ruling)
    return text, bool(ruling.hand and ruling.hand.void), bool(ruling.error)


def _as_json(name: str, ruling: Refereed) -> str:
    line: dict[str, object] = {"hand": name}
    if ruling.action is not None:
        line["action"] = ruling.action
    elif ruling.hand:
        line["finishing_stacks"] = ruling.hand.stacks
    if ruling.error:
        line["error"] = ruling.error
    return json.dumps(line)


def _in_words(name: str, ruling: Refereed) -> str:
    hand = ruling.hand
    lines = [f"Hand {name}: {hand.setup.rules.title}" if hand else f"Hand {name}"]
    if hand:
        lines += tell(hand.setup, all_actions(hand), ruling.players)
        if ruling.action is None:
            lines.append(f"Finishing stacks: {hand.stacks}")
    if ruling.error:
        where = f" at action {ruling.action}" if ruling.action else ""
        lines.append(f"Wrong{where}: {ruling.error}")
    return "\n  ".join(map(printable, lines)) + "\n"
