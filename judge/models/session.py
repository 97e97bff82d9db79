"""Run DSPy programs on a model, with a cache of accepted replies and a count of what they cost."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from judge.clock import off_the_clock
from judge.errors import ModelError, PromptTooLong
from judge.models.answer import is_only_thinking
from judge.models.cache import ReplyCache
from judge.models.chat import Body, Call, ChatModel, KeepsReplies, NoMessage, Reply
from judge.models.completion import excerpt
from judge.models.journal import journal
from judge.models.pacing.pacer import Pacer
from judge.models.truncation import truncated
from judge.usage import Usage

T = TypeVar("T")
_ROOM_TO_THINK = 32_768

# DSPy's modules import each other in circles, which is safe in only one thread at a time.
_importing = threading.Lock()


class _Rejected(Exception):
    """A program's replies came, but did not amount to an answer."""

    def __init__(self, reason: str, blamed: list[Call]) -> None:
        super().__init__(reason)
        self.blamed = blamed


class ChatSession:
    """One requirement's use of a model. `cache` is a folder that any number of runs may share."""

    def __init__(
        self, model: ChatModel, cache: Path | None = None, pacer: Pacer | None = None
    ) -> None:
        self.model = model
        self._send = partial(pacer.complete, model) if pacer else model.complete
        self.usage = Usage(cost=pacer.allowance.cost(model.name, 0, 0) if pacer else None)
        """Every call that the server answered, whether or not the reply was of use."""
        self.calls: list[Call] = []
        self.failed = False
        """Whether a program got no usable reply, for any cause but the length of its request."""
        self._context_tokens: int | None = None
        self._cache = None if cache is None else ReplyCache(cache, model.identity)
        self._counting = threading.Lock()
        self._journal = journal.get()

    @property
    def blind(self) -> bool:
        """Whether the latest request's pictures never reached the model."""
        return any(call.reply.blind for call in self.calls[-1:])

    def run(self, program: Any, accept: Callable[[Any], T], /, **inputs: object) -> T:
        """Call a `dspy.Module`, and return what `accept` makes of its prediction.

        `accept` raises `ModelError` or `ValueError` for a reply that is well-formed but wrong.
        Every unusable reply raises `ModelError` here, and is not cached.
        """
        try:
            return self._run(program, accept, inputs)
        except ModelError as error:
            self.failed |= not isinstance(error, PromptTooLong)
            raise

    def _run(self, program: Any, accept: Callable[[Any], T], inputs: Mapping[str, object]) -> T:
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
        # What an interrupted run paid for counts as it did then, though the cache has it too.
        if cache and not self._journal.holds(self.model, body) and (reply := cache.get(body)):
            self.calls.append(Call(body=body, reply=reply, cached=True))
            return self.calls[-1]
        reply = self._complete(body)
        if self._needs_room(body, reply):
            with suppress(ModelError):
                reply = self._complete({**body, "max_completion_tokens": _ROOM_TO_THINK})
        return Call(body=body, reply=reply)

    def _needs_room(self, body: Body, reply: Reply) -> bool:
        """Whether the server's own limit went on thinking. A batch is not worth another round."""
        ours = "max_completion_tokens" in body or "max_tokens" in body
        low = (reply.output_tokens or 0) <= _ROOM_TO_THINK // 2
        spent = reply.cut_off and is_only_thinking(reply.text)
        return spent and low and not ours and not isinstance(self.model, KeepsReplies)

    def _complete(self, body: Body) -> Reply:
        replayed = self._journal.holds(self.model, body)
        try:
            with off_the_clock():
                reply = self._journal.complete(self.model, body, self._send)
        except NoMessage as error:
            self._count(_cost(error.spent))
            raise
        self._count(_cost(reply), replayed)
        self.calls.append(Call(body=body, reply=reply))
        if read := truncated(body, reply, self._context_tokens):
            self._context_tokens = read
            raise PromptTooLong(
                f"{self.model.name}: the server read only {read:,} tokens of a longer request; "
                "raise its context length, or use a model with a longer one"
            )
        return reply

    def _keep(self, exchanges: list[Call]) -> None:
        fresh = [exchange for exchange in exchanges if not exchange.cached]
        self._count(Usage(cached_calls=len(exchanges) - len(fresh)))
        self._review(fresh, usable=True)
        if self._cache:
            for exchange in fresh:
                self._cache.put(exchange.body, exchange.reply)

    def _review(self, exchanges: list[Call], *, usable: bool) -> None:
        if isinstance(self.model, KeepsReplies):
            with off_the_clock():
                for exchange in exchanges:
                    self.model.review(exchange.body, exchange.reply, usable=usable)

    def _count(self, usage: Usage, replayed: bool = False) -> None:
        if not replayed:
            self._journal.charge(usage)
        with self._counting:
            self.usage += usage


def _cost(reply: Reply) -> Usage:
    return Usage(
        calls=1,
        input_tokens=reply.input_tokens or 0,
        output_tokens=reply.output_tokens or 0,
        unreported_calls=int(reply.input_tokens is None or reply.output_tokens is None),
        cost=reply.cost,
    )
