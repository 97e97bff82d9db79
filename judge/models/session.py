"""Run DSPy programs on a model, with a cache of accepted replies and a count of what they cost."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from judge.clock import off_the_clock
from judge.errors import ModelError
from judge.models.cache import ReplyCache
from judge.models.chat import Body, Call, ChatModel, KeepsReplies, NoMessage, Reply
from judge.models.completion import excerpt
from judge.usage import Usage

T = TypeVar("T")

# DSPy's modules import each other in circles, which is safe in only one thread at a time.
_importing = threading.Lock()


class _Rejected(Exception):
    """A program's replies came, but did not amount to an answer."""

    def __init__(self, reason: str, blamed: list[Call]) -> None:
        super().__init__(reason)
        self.blamed = blamed


class ChatSession:
    """One requirement's use of a model. `cache` is a folder that any number of runs may share."""

    def __init__(self, model: ChatModel, cache: Path | None = None) -> None:
        self.model = model
        self.usage = Usage()
        """Every call that the server answered, whether or not the reply was of use."""
        self.calls: list[Call] = []
        self._cache = None if cache is None else ReplyCache(cache, model.identity)
        self._counting = threading.Lock()

    def run(self, program: Any, accept: Callable[[Any], T], /, **inputs: object) -> T:
        """Call a `dspy.Module`, and return what `accept` makes of its prediction.

        `accept` raises `ModelError` or `ValueError` for a reply that is well-formed but wrong.
        Every unusable reply raises `ModelError` here, and is not cached.
        """
        try:
            try:
                return self._attempt(program, accept, inputs, self._cache)
            except _Rejected as rejection:
                # A reply that an older `accept` let through must not fail every later run.
                if not any(exchange.cached for exchange in rejection.blamed):
                    raise
            return self._attempt(program, accept, inputs, None)
        except _Rejected as rejection:
            self._review(rejection.blamed, usable=False)
            raise ModelError(f"{self.model.name}: the reply {rejection}") from None

    def _attempt(
        self,
        program: Any,
        accept: Callable[[Any], T],
        inputs: Mapping[str, object],
        cache: ReplyCache | None,
    ) -> T:
        exchanges: list[Call] = []
        prediction = self._predict(program, inputs, cache, exchanges)
        try:
            answer = accept(prediction)
        except (ModelError, ValueError) as error:
            raise _Rejected(f"was rejected: {excerpt(str(error))}", exchanges) from None
        self._keep(exchanges)
        return answer

    def _predict(
        self,
        program: Any,
        inputs: Mapping[str, object],
        cache: ReplyCache | None,
        exchanges: list[Call],
    ) -> Any:
        with off_the_clock(), _importing:
            from judge.models.engine import Unusable, predict

        def ask(request: Body) -> str:
            exchange = self._exchange({"model": self.model.name, **request}, cache)
            exchanges.append(exchange)
            self.calls.append(exchange)
            if exchange.reply.defect:
                raise _Rejected(exchange.reply.defect, [exchange])
            return exchange.reply.text

        try:
            return predict(program, ask, inputs)
        except Unusable as error:
            said = excerpt(exchanges[-1].reply.text)
            reason = f"{excerpt(str(error))}; run again, or try another model. It was: {said}"
            raise _Rejected(reason, exchanges[-1:]) from None

    def _exchange(self, body: Body, cache: ReplyCache | None) -> Call:
        if cache and (text := cache.get(body)):
            return Call(body=body, reply=Reply(text=text), cached=True)
        try:
            with off_the_clock():
                reply = self.model.complete(body)
        except NoMessage as error:
            self._count(_cost(error.spent))
            raise
        self._count(_cost(reply))
        return Call(body=body, reply=reply)

    def _keep(self, exchanges: list[Call]) -> None:
        fresh = [exchange for exchange in exchanges if not exchange.cached]
        self._count(Usage(cached_calls=len(exchanges) - len(fresh)))
        self._review(fresh, usable=True)
        if self._cache:
            for exchange in fresh:
                self._cache.put(exchange.body, exchange.reply.text)

    def _review(self, exchanges: list[Call], *, usable: bool) -> None:
        if isinstance(self.model, KeepsReplies):
            with off_the_clock():
                for exchange in exchanges:
                    self.model.review(exchange.body, exchange.reply, usable=usable)

    def _count(self, usage: Usage) -> None:
        with self._counting:
            self.usage += usage


def _cost(reply: Reply) -> Usage:
    return Usage(
        calls=1,
        input_tokens=reply.input_tokens or 0,
        output_tokens=reply.output_tokens or 0,
        unreported_calls=int(reply.input_tokens is None or reply.output_tokens is None),
    )
