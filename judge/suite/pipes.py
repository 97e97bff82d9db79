"""Let forks use their parent's books, so that a 429 or a wrong key reaches them all."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from judge.models.pacing.books import Books
from judge.suite.wire import Branch, Disconnected, Wire


def serve(books: Books, pipe: Connection) -> Branch:
    """The parent's end. It starts a thread, so every fork must have been made."""
    branch = Branch({"books": books}, _Sender(pipe))

    def listen() -> None:
        for request in _messages(pipe):
            branch.answer(request)
        branch.dismiss()

    threading.Thread(target=listen, daemon=True).start()
    return branch


def to_parent(pipe: Connection) -> Wire:
    """A fork's end."""
    return Wire(_Sender(pipe), _messages(pipe))


class _Sender:
    def __init__(self, pipe: Connection) -> None:
        self._pipe, self._lock = pipe, threading.Lock()

    def __call__(self, message: object) -> None:
        try:
            with self._lock:
                self._pipe.send(message)
        except OSError:
            raise Disconnected("one of the suite's processes is gone") from None


def _messages(pipe: Connection) -> Iterator[Any]:
    with suppress(EOFError, OSError):
        while True:
            yield pipe.recv()
