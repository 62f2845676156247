"""A web server on a thread of its own, for a network whose other users cannot be trusted.

It holds what any of our sites needs: TLS, limits, the checks of Host and Origin, the content
policy and the files of `display/web`. A site adds its routes.
"""

import asyncio
import asyncio.sslproto
import gzip
import logging
import socket
import zlib
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import PurePath
from ssl import SSLContext
from threading import Thread
from typing import TypeVar

import msgspec
from aiohttp import web

from controller.web.addresses import Endpoint
from controller.web.limits import Connections, Peer, Rate

LARGEST_BODY = 2048
PATIENCE_SECONDS = 5
"""For a handshake, a request's body, or a client to read what it is sent."""
CONNECTIONS_A_SECOND, REQUESTS_A_SECOND, BURST = 30, 100, 300
"""From one address. The burst lets a full table load its pages from one machine."""

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Server": "Feltwork",
}
_log = logging.getLogger(__name__)
# The library logs each malformed request, with its bytes. Those can hold a key, or fill the log.
_unheard = logging.getLogger(f"{__name__}.protocol")
_unheard.disabled = True

# Each TLS connection would keep a buffer of 256 KB, and a phone opens up to six.
asyncio.sslproto.SSLProtocol.max_size = 16 * 1024

_Body = TypeVar("_Body")
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def listening_at(endpoint: Endpoint) -> socket.socket:
    family = socket.AF_INET6 if ":" in endpoint.host else socket.AF_INET
    return socket.create_server(endpoint, family=family)


def peer_of(request: web.Request) -> Peer:
    host, port, *_ = request.get_extra_info("peername") or ("", 0)
    return host, port


def static_file(name: str) -> Handler:
    """Only these are compressed. The size of a compressed secret tells of what is in it."""
    whole = files("display").joinpath("web", name).read_bytes()
    packed, version = gzip.compress(whole), f'"{zlib.crc32(whole):x}"'
    kept = {"ETag": f"W/{version}", "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    headers = {"Content-Type": _TYPES[PurePath(name).suffix], **kept}

    async def serve(request: web.Request) -> web.Response:
        if version in request.headers.get("If-None-Match", ""):
            return web.Response(status=304, headers=kept)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=packed, headers={**headers, "Content-Encoding": "gzip"})
        return web.Response(body=whole, headers=headers)

    return serve


def static_routes(folder: str = "") -> list[web.RouteDef]:
    """For the scripts, styles, fonts and pictures in `display/web`, or in one of its folders."""
    names = [folder + each.name for each in files("display").joinpath("web", folder).iterdir()]
    served = _TYPES.keys() - {".html"}
    return [
        web.get(f"/{name}", static_file(name)) for name in names if PurePath(name).suffix in served
    ]


async def read_body(request: web.Request, shape: type[_Body]) -> _Body:
    async with asyncio.timeout(PATIENCE_SECONDS):
        data = await request.read()
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise web.HTTPBadRequest(text=f"The request cannot be read: {error}") from None


class Server:
    def __init__(
        self,
        listener: socket.socket,
        hosts: Collection[str],
        tls: SSLContext | None,
        site: str = "table",
    ) -> None:
        """`hosts` are the names and addresses that a browser may call it by."""
        self._listener, self._tls, self._site = listener, tls, site
        self.scheme, self.port = "https" if tls else "http", listener.getsockname()[1]
        self._hosts = {str(Endpoint(host, self.port)) for host in hosts}
        self._hosts |= {each.removesuffix(":443" if tls else ":80") for each in self._hosts}
        self.connections = Connections()
        self.events = asyncio.new_event_loop()
        self._arrivals = Rate(CONNECTIONS_A_SECOND, BURST)
        self._requests = Rate(REQUESTS_A_SECOND, BURST)

    def start(self, routes: Iterable[web.RouteDef], largest_body: int = LARGEST_BODY) -> None:
        app = web.Application(middlewares=[self._check], client_max_size=largest_body)
        app.on_response_prepare.append(_add_headers)
        app.add_routes([*routes, *static_routes()])
        self._serving = self.events.create_task(self._serve(app))
        self._thread = Thread(target=self._run, name="web", daemon=True)
        self._thread.start()

    def call(self, job: Callable[..., object], *arguments: object) -> None:
        """From any thread. Nothing happens if the server has closed meanwhile."""
        with suppress(RuntimeError):
            self.events.call_soon_threadsafe(job, *arguments)

    def close(self) -> None:
        self.call(self._serving.cancel)
        self._thread.join()

    def _run(self) -> None:
        with self._listener, asyncio.Runner(loop_factory=lambda: self.events):
            with suppress(asyncio.CancelledError):
                self.events.run_until_complete(self._serving)
            self.connections.drop_all()
            self.events.run_until_complete(asyncio.sleep(0.01))  # Their readers close them.

    async def _serve(self, app: web.Application) -> None:
        runner = web.AppRunner(
            app,
            access_log=None,
            logger=_unheard,
            handler_cancellation=True,
            auto_decompress=False,
            keepalive_timeout=60,
            lingering_time=0,
        )
        await runner.setup()
        assert runner.server
        self._listener.setblocking(False)
        greet = partial(self._greet, runner.server)
        async with asyncio.TaskGroup() as handshakes:
            while True:
                if connection := await self._accept():
                    handshakes.create_task(greet(connection))
                # A flood of connections must leave the interpreter to the table.
                await asyncio.sleep(0.001)

    async def _accept(self) -> socket.socket | None:
        """Connections are counted here, since the library hears of none until its TLS is done."""
        try:
            connection, (host, port, *_) = await self.events.sock_accept(self._listener)
        except OSError:
            return None
        if self._arrivals.delay(host) is None:
            connection.close()
            return None
        self.connections.admit(connection, (host, port))
        return connection

    async def _greet(self, protocol: web.Server, connection: socket.socket) -> None:
        patience = PATIENCE_SECONDS if self._tls else None
        try:
            await self.events.connect_accepted_socket(
                protocol, connection, ssl=self._tls, ssl_handshake_timeout=patience
            )
        except OSError:  # Every phone hangs up once, to ask its owner about the certificate.
            connection.close()

    @web.middleware
    async def _check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        peer = peer_of(request)
        if (wait := self._requests.delay(peer[0], longest=1)) is None:
            self.connections.drop(peer)
            raise web.HTTPTooManyRequests
        if wait:
            await asyncio.sleep(wait)
        host = request.headers.get("Host", "").lower()
        if host not in self._hosts:
            raise web.HTTPMisdirectedRequest(text=f"Use the address that the {self._site} shows.")
        own = f"{self.scheme}://{host}"
        if request.headers.get("Origin", own if request.method == "GET" else "") != own:
            raise web.HTTPForbidden(text=f"Only the {self._site}'s own page may ask that.")
        try:
            return await handler(request)
        except web.HTTPException:
            raise
        except (TimeoutError, ConnectionError):
            self.connections.drop(peer)
            raise web.HTTPRequestTimeout from None
        except Exception:
            _log.exception("A request has failed")
            raise web.HTTPInternalServerError from None


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
