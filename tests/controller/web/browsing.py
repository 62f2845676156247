"""A phone without a browser: the requests that the page makes, with the standard library."""

import json
import ssl
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from socket import SHUT_RDWR
from threading import Condition, Thread
from urllib.parse import urlsplit

PATIENCE = 20


def json_parts(thing, kind):
    """Every part of that kind in a scene as a phone gets it."""
    if isinstance(thing, dict) and thing.get("type") == kind:
        yield thing
    if isinstance(thing, dict | list):
        for inner in thing.values() if isinstance(thing, dict) else thing:
            yield from json_parts(inner, kind)


def lit_buttons(scene):
    front = scene.get("sheet") or [scene["table"], scene.get("own")]
    return {each["label"]: each for each in json_parts(front, "Button") if "target" in each}


class Client:
    def __init__(self, link, trusted=None, through=None, patience=PATIENCE):
        """`trusted` is a certificate's text. `through` is where to connect, if not to the link."""
        self.url, self._trusted, self._patience = urlsplit(link), trusted, patience
        self._address = through or (self.url.hostname, self.url.port)
        self.key, self.scenes, self.hello = "", [], {}
        self._news, self._stream = Condition(), None

    def connect(self):
        if self.url.scheme == "http":
            return HTTPConnection(*self._address, timeout=self._patience)
        context = ssl.create_default_context(cadata=self._trusted)
        context.check_hostname = False
        return HTTPSConnection(*self._address, timeout=self._patience, context=context)

    def headers(self, **changes):
        own = {"Host": self.url.netloc, "Origin": f"{self.url.scheme}://{self.url.netloc}"}
        own["Authorization"] = self.key and f"Bearer {self.key}"
        return {name: value for name, value in (own | changes).items() if value}

    def request(self, path, body=None, **headers):
        data = json.dumps(body) if isinstance(body, dict) else body
        with closing(self.connect()) as connection:
            method = "GET" if body is None else "POST"
            connection.request(method, path, data, self.headers(**headers))
            response = connection.getresponse()
            streams = response.getheader("Content-Type") == "text/event-stream"
            response.data = b"" if streams else response.read()
            return response

    def join(self, name="", code=None):
        body = {"code": code or self.url.fragment, "name": name}
        reply = json.loads(self.request("/join", body).data)
        self.key = reply.get("key", self.key)
        self.url = self.url._replace(fragment=reply.get("code", self.url.fragment))
        return reply

    def listen(self):
        self._listening = True
        Thread(target=self._read, daemon=True).start()

    def hang_up(self):
        self._listening = False
        with suppress(OSError, AttributeError):
            self._stream.shutdown(SHUT_RDWR)

    def wait_for(self, condition):
        with self._news:
            found = self._news.wait_for(lambda: self.scenes and condition(), self._patience)
        assert found, self.scenes[-1:]
        return found

    @property
    def scene(self):
        return self.scenes[-1]

    def tap_body(self, target, **more):
        self.hello["serial"] += 1
        return {**self.hello, "target": target, **more}

    def tap(self, target, **more):
        return self.request("/tap", self.tap_body(target, **more)).status

    def _read(self):
        with suppress(OSError, HTTPException):
            while self._listening and self._read_stream():
                pass

    def _read_stream(self):
        with closing(self.connect()) as connection:
            connection.request("GET", "/scenes", headers=self.headers())
            self._stream, response, event = connection.sock, connection.getresponse(), b""
            for line in response:
                with self._news:
                    if event == b"event: hello\n":
                        self.hello = json.loads(line.removeprefix(b"data: "))
                    elif event == b"event: scene\n":
                        self.scenes.append(json.loads(line.removeprefix(b"data: ")))
                        self._news.notify_all()
                event = line
            return response.status == 200
