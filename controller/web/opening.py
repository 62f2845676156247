"""Opens the phones' site as the settings say. It is slow, so a table does it in the background."""

import errno
import os
import socket
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from controller.settings.phones import PhoneSettings
from controller.system.errors import UserError
from controller.web.addresses import Endpoint, own_addresses
from controller.web.phones import PhoneSite
from controller.web.server import Server, listening_at
from controller.web.tls import Tls, own_tls, supplied_tls

_EVERY_ADDRESS = ("0.0.0.0", "::")


class OpenSite(NamedTuple):
    server: Server
    site: PhoneSite
    endpoint: Endpoint
    url: str
    fingerprint: str


def open_site(
    endpoint: Endpoint,
    settings: PhoneSettings,
    folder: Path,
    tell_table: Callable[[object], object],
) -> OpenSite:
    tls = choose_tls(endpoint, settings.certificate, settings.key_file, folder)
    hosts = host_names(endpoint, settings.name)
    server = Server(listener(endpoint, "phones cannot join"), hosts, tls.context if tls else None)
    site = PhoneSite(server, tell_table)
    site.start()
    url = f"{server.scheme}://{Endpoint(hosts[0], server.port)}"
    return OpenSite(server, site, endpoint, url, tls.fingerprint if tls else "")


def host_names(endpoint: Endpoint, *names: str) -> list[str]:
    """What a browser may call the server, the best first."""
    hosts = [endpoint.host]
    if endpoint.host in _EVERY_ADDRESS:
        hosts = [address.host for address in own_addresses()]
    elif endpoint.is_loopback:
        hosts += ["localhost", "127.0.0.1"]
    return [host.lower() for host in (*names, *hosts) if host]


def choose_tls(endpoint: Endpoint, certificate: str, key_file: str, folder: Path) -> Tls | None:
    """Only a loopback address is ever served without."""
    if certificate:
        return supplied_tls(Path(certificate), Path(key_file))
    return None if endpoint.is_loopback else own_tls(folder)


def listener(endpoint: Endpoint, failure: str) -> socket.socket:
    try:
        return listening_at(endpoint)
    except OSError as error:
        causes = {
            errno.EADDRINUSE: "another program is using that port",
            errno.EADDRNOTAVAIL: "that is not an address of this machine",
            errno.EACCES: "ports below 1024 are kept for the system",
        }
        number = error.errno or 0
        cause = causes.get(number) or (os.strerror(number) if number > 0 else "the name is unknown")
        raise UserError(f"{failure} at {endpoint}: {cause}") from None
