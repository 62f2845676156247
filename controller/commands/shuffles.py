import sys

import click

from controller.table.shuffle import generator, shuffled
from engine.cards import format_cards


@click.command()
@click.argument("count", metavar="N", type=click.IntRange(min=0))
def shuffles(count: int) -> None:
    """Print N decks from the shuffle that real play uses."""
    chance = generator()
    sys.stdout.writelines(f"{format_cards(shuffled(chance))}\n" for _ in range(count))
