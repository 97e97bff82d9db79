"""Keep each reply from the moment that it is paid for until its verdict is stored."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from judge.errors import ModelError
from judge.models.chat import Body, ChatModel, Reply, fingerprint
from judge.models.journal import Journal
from judge.store.writing import Enrolled, Store
from judge.suite.turnstile import Turnstile, may_pass
from judge.usage import Usage


@dataclass
class Account:
    """What one line has cost and yielded in this round."""

    paid: Usage = field(default_factory=Usage)
    made: int = 0
    worth_retrying: bool = False
    lock: threading.Lock = field(default_factory=threading.Lock)


class Ledger(Journal):
    """One requirement's calls, in the store under its verdict's `key`."""

    def __init__(
        self, store: Store, entry: Enrolled, key: str, turnstile: Turnstile, account: Account
    ) -> None:
        self._store, self._verdict, self._turnstile, self._account = (
            store,
            (entry, key),
            turnstile,
            account,
        )
        self._earlier = store.replies(entry, key)
        self._answered: Counter[str] = Counter()
        self._interrupted = False

    def holds(self, model: ChatModel, body: Body) -> bool:
        return bool(self._earlier) and self._next(_request(model, body)) in self._earlier

    def complete(self, model: ChatModel, body: Body, send: Callable[[Body], Reply]) -> Reply:
        request = _request(model, body)
        name = self._next(request)
        reply = self._earlier.get(name) or self._ask(model.identity, name, lambda: send(body))
        self._answered[request] += 1
        return reply

    def charge(self, usage: Usage) -> None:
        with self._account.lock:
            self._account.paid += usage

    def give_up(self) -> None:
        """After an `error` that is not the server's, the same replies would only repeat it."""
        if not self._interrupted:
            self._store.drop_replies(*self._verdict)

    def _ask(self, server: str, name: str, send: Callable[[], Reply]) -> Reply:
        with self._turnstile.passage(server):
            try:
                reply = send()
            except ModelError as error:
                if may_pass(error):
                    self._interrupted = self._account.worth_retrying = True
                raise
            self._store.keep_reply(*self._verdict, name, reply)
        return reply

    def _next(self, request: str) -> str:
        """The same request may be made twice, and answered differently."""
        return f"{request} {self._answered[request]}"


def _request(model: ChatModel, body: Body) -> str:
    return fingerprint([model.identity, body])
