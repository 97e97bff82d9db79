"""The page's server. It listens on loopback, and answers only the page that it served."""

import json
import secrets
import socketserver
import sys
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qsl

from judge.errors import InputError
from judge.pages import render
from judge.text import printable
from judge_calibration.labelling.desk import MAX_NOTE_CHARACTERS, Desk, Reply

_MAX_BODY_BYTES = 65_536
_Body = tuple[str, bytes]


class Server(socketserver.ThreadingTCPServer):
    """Other users of the machine lack the token; other sites fail the Host and Origin checks."""

    daemon_threads = True
    # On Windows this option would let two servers have one port.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64

    def __init__(self, desk: Desk, port: int = 0) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise InputError(f"--port {port}: {error.strerror}; choose another") from None
        self.desk = desk
        self.token = secrets.token_urlsafe(24)
        port = self.server_address[1]
        names = ("127.0.0.1", "localhost")
        self.hosts = {name if port == 80 else f"{name}:{port}" for name in names}
        self.url = f"http://127.0.0.1:{port}/{self.token}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A tab that closes in mid-reply is no fault."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_GET(self) -> None:
        self._respond(self._get)

    def do_POST(self) -> None:
        self._respond(self._post)

    def log_message(self, format: str, *args: Any) -> None:
        """Addresses hold the token, so they are not logged."""

    def _respond(self, handle: Callable[[str, dict[str, str]], _Body | None]) -> None:
        path, _, query = self.path.partition("?")
        token, _, route = path.removeprefix("/").partition("/")
        self._nonce = secrets.token_urlsafe(16)
        if not self._is_our_page(token):
            self._refuse(HTTPStatus.FORBIDDEN, "open the address that `judge label` printed last")
            return
        try:
            body = handle(route, dict(parse_qsl(query)))
        except (InputError, OSError) as error:
            self._refuse(HTTPStatus.CONFLICT, str(error))
        except (ValueError, KeyError):
            self._refuse(HTTPStatus.BAD_REQUEST, "the request is not one that the page makes")
        else:
            if body:
                self._send(HTTPStatus.OK, *body)
            else:
                self._refuse(HTTPStatus.NOT_FOUND, "there is no such page")

    def _is_our_page(self, token: str) -> bool:
        host, origin = self.headers["Host"], self.headers["Origin"]
        same_origin = origin == f"http://{host}" or (origin is None and self.command == "GET")
        has_token = secrets.compare_digest(token.encode(), self.server.token.encode())
        return host in self.server.hosts and same_origin and has_token

    def _get(self, route: str, query: dict[str, str]) -> _Body | None:
        desk = self.server.desk
        match route:
            case "":
                return "text/html; charset=utf-8", self._page().encode()
            case "item":
                return _json(desk.show(int(query["at"]) if "at" in query else None))
            case "files":
                return _json(desk.files(int(query["at"]), query.get("containing", "")))
            case "file":
                return _json(desk.file(int(query["at"]), query["path"], int(query.get("line", 1))))
            case "picture":
                picture = desk.picture(int(query["at"]), query["path"])
                return "image/png" if picture.startswith(b"\x89PNG") else "image/jpeg", picture
        return None

    def _post(self, route: str, query: dict[str, str]) -> _Body | None:
        if not 0 <= (length := int(self.headers["Content-Length"] or 0)) <= _MAX_BODY_BYTES:
            raise ValueError(length)
        body = self.rfile.read(length)
        if route != "answer":
            return None
        return _json(self.server.desk.answer(Reply.model_validate_json(body)))

    def _page(self) -> str:
        return render(
            "judge_calibration.labelling",
            "page.html",
            answers=self.server.desk.answers,
            root=f"/{self.server.token}/",
            nonce=self._nonce,
            policy=self._policy(),
            note_length=MAX_NOTE_CHARACTERS,
        )

    def _policy(self) -> str:
        return (
            f"default-src 'none'; script-src 'nonce-{self._nonce}'; style-src 'unsafe-inline'; "
            "connect-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
            "require-trusted-types-for 'script'"
        )

    def _refuse(self, status: HTTPStatus, cause: str) -> None:
        self._send(status, *_json({"error": printable(cause)}))

    def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        self.send_response(status)
        for name, value in {
            "Content-Type": kind,
            "Content-Length": str(len(body)),
            "Content-Security-Policy": f"{self._policy()}; frame-ancestors 'none'",
            "Cache-Control": "no-store",
            "Cross-Origin-Resource-Policy": "same-origin",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def _json(view: object) -> _Body:
    return "application/json", json.dumps(view).encode()
