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
    tls = _tls(endpoint, settings, folder)
    hosts = [endpoint.host]
    if endpoint.host in _EVERY_ADDRESS:
        hosts = [address.host for address in own_addresses()]
    elif endpoint.is_loopback:
        hosts += ["localhost", "127.0.0.1"]
    hosts = [host.lower() for host in (settings.name, *hosts) if host]
    server = Server(_listener(endpoint), hosts, tls.context if tls else None)
    site = PhoneSite(server, tell_table)
    site.start()
    url = f"{server.scheme}://{Endpoint(hosts[0], server.port)}"
    return OpenSite(server, site, endpoint, url, tls.fingerprint if tls else "")


def _tls(endpoint: Endpoint, settings: PhoneSettings, folder: Path) -> Tls | None:
    if settings.certificate:
        return supplied_tls(Path(settings.certificate), Path(settings.key_file))
    return None if endpoint.is_loopback else own_tls(folder)


def _listener(endpoint: Endpoint) -> socket.socket:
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
        raise UserError(f"phones cannot join at {endpoint}: {cause}") from None
