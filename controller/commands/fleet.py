"""Each subcommand imports what it needs, so that the help works without psycopg."""

import json
import secrets
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from controller.commands.options import NEW_FILE, config_option, csv_option
from controller.kiosk.entries import Claim, Verdict
from controller.kiosk.vouchers import DIGITS, read_number
from controller.settings import load_settings
from controller.settings.fleet import FleetSettings, is_host, is_local
from controller.system.errors import UserError
from controller.system.outputs import is_standard_output
from engine.currency import USD

if TYPE_CHECKING:
    from controller.fleet.server import Connection, Job, MemberKey

_key_option = click.option("--key", type=NEW_FILE, help="The key file to write, if not NAME.key.")


@click.group()
def fleet() -> None:
    """Several kiosks as one floor, on one PostgreSQL database."""


@fleet.command()
@click.option("--practice", is_flag=True, help="A floor for simulated kiosks, and for no others.")
@config_option
def init(practice: bool, config: Path | None) -> None:
    """Make the floor's tables and views in an empty database, for the settings' currency."""
    from controller.fleet.members import create_floor

    currency = load_settings(config).money
    with _database(config, any_format=True) as db:
        create_floor(db, practice, currency)
        floor = "practice floor" if practice else "floor"
        click.echo(f"Made a {floor} in {db.info.dbname}, counting in {currency.code}", err=True)


@fleet.command()
@config_option
def upgrade(config: Path | None) -> None:
    """Bring a floor that an earlier version made up to this one's format."""
    from controller.fleet.members import upgrade_floor
    from controller.fleet.server import FORMAT_VERSION

    with _database(config, any_format=True) as db:
        found = upgrade_floor(db)
    news = "already has" if found == FORMAT_VERSION else f"had format {found}, and now has"
    click.echo(f"The floor {news} format {FORMAT_VERSION}", err=True)


@fleet.command()
@click.argument("name")
@click.option("--job", type=click.Choice(["kiosk", "cashier", "viewer"]), default="kiosk")
@click.option("--number", type=click.IntRange(1, 9999), help="The kiosk's, if not the next.")
@click.option("--host", help="The server's name as the new member will reach it.")
@_key_option
@config_option
def add(
    name: str,
    job: "Job",
    number: int | None,
    host: str | None,
    key: Path | None,
    config: Path | None,
) -> None:
    """Make a role and a key file for NAME, and print the lines for its settings."""
    from controller.fleet.members import add_member, check_name

    if number and job != "kiosk":
        raise UserError(f"only a kiosk has a number, and a {job} does not")
    name, own = check_name(name), load_settings(config).fleet
    file, host = key or Path(f"{name}.key"), _members_host(host, own)
    if is_standard_output(file):
        raise UserError("the key would be mixed with the settings: give --key a file's name")
    with _database(config) as db:
        made = add_member(db, name, job, number, file)
    values = {"host": host, "port": own.port, "database": own.database, "key_file": file.name}
    if not is_local(host):
        values["ca_file"] = "floor.crt"
    if made.number:
        click.echo(f"[kiosk]\nnumber = {made.number}\n")
    lines = [f"{each} = {json.dumps(value, ensure_ascii=False)}" for each, value in values.items()]
    click.echo("\n".join(["[fleet]", *lines]))
    _say_written(file, made)


@fleet.command()
@click.argument("name")
@config_option
def revoke(name: str, config: Path | None) -> None:
    """Shut NAME out at once. What it has reported stays."""
    from controller.fleet.members import check_name, revoke_member

    with _database(config) as db:
        revoke_member(db, check_name(name))
    click.echo(f"Revoked {name}", err=True)


@fleet.command()
@click.argument("name")
@_key_option
@config_option
def renew(name: str, key: Path | None, config: Path | None) -> None:
    """Replace NAME's key, and take the journal of whichever card gets the new one."""
    from controller.fleet.members import check_name, renew_member

    file = key or Path(f"{check_name(name)}.key")
    with _database(config) as db:
        made = renew_member(db, check_name(name), file)
    _say_written(file, made)


@fleet.command()
@click.argument("number", nargs=-1)
@click.option("--insist", is_flag=True, help="Pay one that is expired or in doubt.")
@click.option("--claim", metavar="TOKEN", help="Repeat a claim whose answer was lost.")
@config_option
def redeem(number: tuple[str, ...], insist: bool, claim: str | None, config: Path | None) -> None:
    """Pay a voucher at the counter. Without its NUMBER, it asks for one to be typed or scanned."""
    from controller.fleet.office import confirm_told, instruction, is_practice, redeem_voucher
    from controller.fleet.server import floor_currency

    digits = read_number("".join(number) or click.prompt("Voucher number", err=True))
    if digits is None:
        raise UserError(f"that number is misread: check all {DIGITS} digits")
    with _database(config) as db:
        warning = "Practice floor, no real money. " if is_practice(db) else ""
        currency = floor_currency(db)
        request = Claim(claim or secrets.token_hex(8), digits, True, insist)
        answer = redeem_voucher(db, request)
        click.echo(warning + instruction(answer, currency))
        if answer.verdict is not Verdict.GOOD:
            raise SystemExit(1)
        confirm_told(db, request)


@fleet.command()
@config_option
def status(config: Path | None) -> None:
    """Each kiosk's state, its meters for today, and its return."""
    from controller.fleet.office import print_status

    with _database(config) as db:
        print_status(db)


@fleet.command()
@csv_option
@click.option("--vouchers", is_flag=True, help="With --csv, the unpaid vouchers and not the books.")
@config_option
def report(csv: Path | None, vouchers: bool, config: Path | None) -> None:
    """The floor's books and its unpaid vouchers."""
    from controller.fleet.office import export_books, export_vouchers, print_books

    with _database(config) as db:
        if csv:
            (export_vouchers if vouchers else export_books)(db, csv)
        else:
            print_books(db)


def _database(
    config: Path | None, any_format: bool = False
) -> "AbstractContextManager[Connection]":
    from controller.fleet.server import connected

    return connected(load_settings(config).fleet, any_format)


def _members_host(given: str | None, own: FleetSettings) -> str:
    """A member needs a host name, because a socket checks system logins and ignores keys."""
    if not given:
        return own.host if own.host and not own.host.startswith("/") else "localhost"
    if given.startswith("/") or not is_host(given):
        raise UserError("--host must be the server's name or address, and not a folder or a URL")
    return given


def _say_written(file: Path, key: "MemberKey") -> None:
    click.echo(f"Wrote {file}. Move it to the folder of {key.name}'s settings file", err=True)
    if key.job == "kiosk" and key.currency != USD:
        click.echo(f'That file must start with currency = "{key.currency.code}"', err=True)
