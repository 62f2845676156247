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
def odds(ante: str | None, queens_up: str | None, config: Path | None, as_json: bool) -> None:
    """Work out the exact odds of Crazy 4 under the house rules."""
    # Listing the commands imports this file, and should not have to load numpy.
    from controller.commands.odds.sheet import figures, print_figures

    settings = load_settings(config)
    rules = settings.crazy4.rules(settings.money)
    sheet = figures(rules, *checked_bets(rules, ante, queens_up))
    if as_json:
        click.echo(json.dumps(sheet))
    else:
        print_figures(sheet, rules.currency)
