"""What a run asks of a model, whoever paid for the replies.

A result's `usage` is the bill: a reply from the cache costs nothing there. An experiment needs
the price, which is the same for the first configuration to ask a question and for the last.
"""

import threading
from collections.abc import Iterable
from pathlib import Path

from judge.models.cache import ReplyCache
from judge.models.chat import Body, Call, ChatModel, Reply, fingerprint
from judge.models.session import ChatSession
from judge.models.tokens import Traffic, request_chars
from judge.record import Record
from judge.shelf import Shelf


class Cost(Record):
    """Every call that a run needs, and the time that it took."""

    calls: int = 0
    sent: Traffic = Traffic()
    received: Traffic = Traffic()
    seconds: float = 0
    warm_runs: int = 0
    """Runs that a cache may have shortened."""

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(**{name: count + getattr(other, name) for name, count in self})


def total(costs: Iterable[Cost]) -> Cost:
    """The sum of some costs."""
    return sum(costs, Cost())


class Meter:
    """Opens sessions whose calls it adds up. `replies` is the folder of their reply cache."""

    def __init__(self, model: ChatModel, replies: Path | None) -> None:
        self.model, self.replies = model, replies
        # The reply cache keeps no token counts, so they are kept beside it.
        self._counts = Shelf(replies, "tokens")
        self._cost = Cost()
        self._lock = threading.Lock()

    def session(self) -> ChatSession:
        """A session for one requirement."""
        return _MeteredSession(self)

    def take(self) -> Cost:
        """The cost since this was last asked."""
        with self._lock:
            cost, self._cost = self._cost, Cost()
        return cost

    def note(self, body: Body, reply: Reply) -> None:
        """Add one call."""
        sent, received = self._tokens(body, reply)
        cost = Cost(
            calls=1,
            sent=Traffic.of(request_chars(body), sent),
            received=Traffic.of(len(reply.text), received),
        )
        with self._lock:
            self._cost += cost

    def _tokens(self, body: Body, reply: Reply) -> tuple[int, int]:
        key = fingerprint([self.model.identity, body, reply.text])
        if reply.input_tokens and reply.output_tokens:
            self._counts.put({key: f"{reply.input_tokens} {reply.output_tokens}".encode()})
            return reply.input_tokens, reply.output_tokens
        sent, _, received = self._counts.get([key]).get(key, b"").partition(b" ")
        return (int(sent), int(received)) if sent.isdigit() and received.isdigit() else (0, 0)


class _MeteredSession(ChatSession):
    def __init__(self, meter: Meter) -> None:
        super().__init__(meter.model, meter.replies)
        self._meter = meter

    def _exchange(self, body: Body, cache: ReplyCache | None) -> Call:
        exchange = super()._exchange(body, cache)
        self._meter.note(body, exchange.reply)
        return exchange
