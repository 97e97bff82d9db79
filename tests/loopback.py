"""A Chat Completions server on 127.0.0.1, for tests and benchmarks.

with Loopback(lambda body: '{"verdict": "pass"}', delay=0.5) as server:
    model = Endpoint("m", server.url)
"""

import atexit
import json
import socket
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

Body = dict[str, Any]


@dataclass(frozen=True)
class Raw:
    """A response to send as it is. A body that is not text or bytes is sent as JSON."""

    status: int = 200
    body: object = ""
    headers: Mapping[str, str] = field(default_factory=dict)


HANG_UP = Raw(status=0)
"""Close the connection without a response."""


@dataclass(frozen=True)
class Request:
    """What the server was sent. Header names are in lower case."""

    path: str
    headers: Mapping[str, str]
    body: Body


def prompt_of(body: Body) -> str:
    """All the text in a request's messages."""
    contents = [message["content"] for message in body["messages"]]
    return "\n".join(
        c if isinstance(c, str) else "\n".join(part.get("text", "") for part in c) for c in contents
    )


def completion(text: str | None, finish_reason: str = "stop", input_tokens: int = 10) -> Body:
    """The body of a successful response, at four characters a token."""
    message = {"role": "assistant", "content": text}
    return {
        "object": "chat.completion",
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": input_tokens, "completion_tokens": len(text or "") // 4 + 1},
    }


def error(status: int, message: str, code: str | None = None, **headers: str) -> Raw:
    """An error in OpenAI's form. Write `retry_after="1"` for the header `Retry-After`."""
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Raw(status, {"error": {"message": message, "code": code}}, named)


def closed_url() -> str:
    """The base URL of a server that is down. Its port is held, so that no other server gets it."""
    held = socket.socket()
    held.bind(("127.0.0.1", 0))
    atexit.register(held.close)
    return f"http://127.0.0.1:{held.getsockname()[1]}/v1"


class Loopback(ThreadingHTTPServer):
    """Answers each request with `answer(body)`, after `delay` seconds."""

    request_queue_size = 256

    def __init__(self, answer: Callable[[Body], str | Raw], delay: float = 0.0) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests: list[Request] = []
        self.input_tokens = 0
        """The totals reported for replies given as text. Input counts the response schema too."""
        self.output_tokens = 0
        self._answer, self._delay = answer, delay
        self._counting = threading.Lock()
        self._closing = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._closing.set()
        self.shutdown()
        self.server_close()

    def server_bind(self) -> None:
        # The inherited method looks the address up in DNS.
        self.socket.bind(self.server_address)
        self.server_port = self.socket.getsockname()[1]

    def respond(self, request: Request) -> Raw:
        """Record a request, and work out its response."""
        self.requests.append(request)
        if self._closing.wait(self._delay):
            return HANG_UP
        answer = self._answer(request.body)
        if isinstance(answer, Raw):
            return answer
        schema = json.dumps(request.body.get("response_format", ""), separators=(",", ":"))
        body = completion(answer, input_tokens=len(prompt_of(request.body) + schema) // 4)
        with self._counting:
            self.input_tokens += body["usage"]["prompt_tokens"]
            self.output_tokens += body["usage"]["completion_tokens"]
        return Raw(200, body)


class _Handler(BaseHTTPRequestHandler):
    server: Loopback

    def do_POST(self) -> None:
        sent = self.rfile.read(length := int(self.headers["Content-Length"]))
        if len(sent) < length:  # The client was killed.
            return
        body = json.loads(sent)
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.respond(Request(self.path, headers, body))
        if response is not HANG_UP:
            with suppress(ConnectionError):
                self._send(response)

    def _send(self, response: Raw) -> None:
        body = (
            response.body if isinstance(response.body, str | bytes) else json.dumps(response.body)
        )
        data = body.encode() if isinstance(body, str) else body
        self.send_response(response.status)
        usual = {"Content-Type": "application/json", "Content-Length": str(len(data))}
        for name, value in {**usual, **response.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: object) -> None:
        pass
