import sys
import unicodedata
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from itertools import chain, islice
from pathlib import Path
from sqlite3 import Connection

import click

from controller.commands.options import GAME, NEW_FILE, data_option, opened_store
from controller.cores import on_every_core
from controller.errors import UserError
from controller.hand_export import PLAYED, write_hands
from controller.hand_files import hand_text
from controller.home.nights import nights, numbered_night
from controller.present.words import local_time
from controller.progress import progress_bar
from controller.store import queries
from controller.store.entries import Mended, Undone
from controller.store.queries import FinishedHand
from engine.records.hand_file import all_actions, hand_table, shown_actions
from engine.records.story import tell
from engine.rules import Crazy4Rules, signed_dollars
from engine.words import counted

_COUNT = click.IntRange(1, 999_999_999)


@click.command()
@click.option("--game", type=GAME, help="Only this game.")
@click.option("--player", metavar="NAME", help="Only hands with this player.")
@click.option("--night", type=click.IntRange(min=1), metavar="N", help="Only this night.")
@click.option("--last", type=_COUNT, metavar="N", help="Only the latest N of them.")
@click.option("--hand", type=_COUNT, metavar="N", help="Tell this one.")
@click.option("--export", type=NEW_FILE, help="Write them to a hand file.")
@click.option("--all-cards", is_flag=True, help="Include the cards that were never shown.")
@data_option
def history(
    game: str | None,
    player: str | None,
    night: int | None,
    last: int | None,
    hand: int | None,
    export: Path | None,
    all_cards: bool,
    data: Path | None,
) -> None:
    """List the finished hands, or export them."""

    def wanted(each: FinishedHand) -> bool:
        names = [seat.name.casefold() for seat in each.start.players]
        right_player = player is None or _typed_name(player) in names
        return right_player and game in (None, each.start.setup.rules.game)

    with opened_store(data) as db:
        numbers = range(hand, hand + 1) if hand else _numbers(db, night)
        hands = _chosen(db, numbers, wanted, last)
        if export:
            with progress_bar("Exporting") as progress:
                hands = _reported(hands, numbers, progress)
                write_hands(export, PLAYED, on_every_core(partial(_exported, all_cards), hands))
            click.echo(f"Wrote {export}", err=True)
        elif hand:
            click.echo(_story(next(hands, None), hand, all_cards))
            for entry in queries.hand_entries(db, hand):
                if isinstance(entry, Undone):
                    click.echo(f"(The host took back {counted(entry.actions, 'action')}.)")
                elif isinstance(entry, Mended):
                    click.echo(f"(The host mended {entry.wrong} to {entry.right}.)")
        elif first := next(hands, None):
            sys.stdout.writelines(map(_line, chain([first], hands)))
        else:
            click.echo("No finished hand fits.", err=True)


def _typed_name(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split())).casefold()


def _numbers(db: Connection, night: int | None) -> range:
    if night is None:
        return range(1, queries.last_hand_number(db) + 1)
    return numbered_night(nights(db), night).hands


def _chosen(
    db: Connection, numbers: range, wanted: Callable[[FinishedHand], bool], last: int | None
) -> Iterator[FinishedHand]:
    first, end = numbers.start, numbers.stop - 1
    if last:
        latest = filter(wanted, queries.finished_hands(db, first, end, newest_first=True))
        first = min((each.number for each in islice(latest, last)), default=end + 1)
    return filter(wanted, queries.finished_hands(db, first, end))


def _reported(
    hands: Iterator[FinishedHand], of: range, progress: Callable[[int, int], None]
) -> Iterator[FinishedHand]:
    for each in hands:
        progress(each.number - of.start, len(of))
        yield each


def _exported(all_cards: bool, hand: FinishedHand) -> str:
    table = hand_table(hand.replayed(), hand.names, all_cards=all_cards)
    time = datetime.fromtimestamp(hand.time).astimezone()
    return hand_text(str(hand.number), table | {"time": time})


def _line(hand: FinishedHand) -> str:
    setup = hand.start.setup
    write = signed_dollars if isinstance(setup.rules, Crazy4Rules) else _signed_chips
    results = [
        f"{name} {write(after - before)}"
        for name, before, after in zip(hand.names, setup.stacks, hand.stacks, strict=True)
    ]
    outcome = "misdeal" if hand.actions.endswith("void") else ", ".join(results)
    return f"{hand.number:>6}  {local_time(hand.time)}  {setup.rules.title:<13}  {outcome}\n"


def _signed_chips(count: int) -> str:
    return f"{count:+,}" if count else "0"


def _story(finished: FinishedHand | None, number: int, all_cards: bool) -> str:
    if finished is None:
        raise UserError(f"there is no finished hand {number} that fits")
    hand = finished.replayed()
    actions = all_actions(hand) if all_cards else shown_actions(hand)
    return _line(finished).lstrip() + "\n".join(tell(hand.setup, actions, finished.names))
