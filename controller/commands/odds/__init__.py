import json
from pathlib import Path

import click

from controller.commands.options import (
    ante_option,
    checked_bets,
    config_option,
    json_option,
    queens_up_option,
)
from controller.settings import load_settings


@click.command()
@ante_option
@queens_up_option
@config_option
@json_option
def odds(ante: int | None, queens_up: int | None, config: Path | None, as_json: bool) -> None:
    """Work out the exact odds of Crazy 4 under the house rules."""
    # Listing the commands imports this file, and should not have to load numpy.
    from controller.commands.odds.sheet import figures, print_figures

    rules = load_settings(config).crazy4.rules()
    sheet = figures(rules, *checked_bets(rules, ante, queens_up))
    if as_json:
        click.echo(json.dumps(sheet))
    else:
        print_figures(sheet)
