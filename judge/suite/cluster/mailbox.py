"""A queue of Python objects, on the scheduler."""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from distributed import Client, Queue

from judge.suite.wire import Disconnected


class Mailbox:
    """Any client that opens the same name has the same queue."""

    def __init__(self, client: Client, name: str) -> None:
        self._queue = Queue(name, client)

    def put(self, message: object) -> None:
        """Raises `Disconnected`."""
        data = pickle.dumps(message)
        try:
            self._queue.put(data)
        except Exception as error:
            raise Disconnected(f"the connection to the scheduler broke ({error!r})") from None

    def messages(self) -> Iterator[Any]:
        """Each message, until the mailbox is hung up or the connection breaks."""
        with suppress(Exception):
            while (message := pickle.loads(self._queue.get())) is not None:
                yield message

    def hang_up(self) -> None:
        """End the wait for messages."""
        with suppress(Disconnected):
            self.put(None)

    def close(self) -> None:
        with suppress(Exception):
            self._queue.close()
