"""Sort a log's messages and requests into runs.

An agent sends the whole conversation with each request, so a request that carries an earlier one
on belongs to its run. Any other begins a run.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from judge.trajectories.draft import Run, Turn
from judge.trajectories.formats.api.exchange import Exchange, exchange
from judge.trajectories.formats.api.labels import labels
from judge.trajectories.formats.messages import choice, content, tools
from judge.trajectories.log import Log
from judge.trajectories.values import integer, listed, score, table, text

_OPEN_RUNS = 32
_OPEN_BYTES = 16_000_000
_COMPARED = 3

Add = Callable[[dict[str, Any]], Turn | None]
"""Adds a message to a run. Returns the agent's step, if it went to one."""
Dialect = Callable[[Run], Add]


class _Conversation:
    """A run, and enough of its last request to know the next."""

    def __init__(self, run: Run, dialect: Dialect) -> None:
        self.run, self._add = run, dialect(run)
        self.opening = self.response_id = ""
        self.seen_at = self._length = 0
        self._ending: list[str] = []
        self._reply: list[str] = []
        self._first = Exchange({}, [], {})
        self._model: str | None = None

    def add(self, message: object) -> Turn | None:
        if isinstance(message, dict):
            return self._add(message)
        self.run.unknown["not an object"] += 1
        return None

    def begin(self, first: Exchange) -> None:
        run, body = self.run, first.body
        own_id = None if first.response else body.get("id")
        run.labels, self._first = labels(body), first
        named, self._model = run.labels.pop("conversation", None), run.labels.pop("model", None)
        run.id = text(body.get("custom_id") or named or body.get("trace_id") or own_id)
        run.task = text(body.get("task_id", body.get("instance_id")))
        run.trial, run.user = integer(body.get("trial")), run.labels.pop("user", None)
        run.reward = score(body.get("reward"))
        if prompt := content(first.option("system") or first.option("instructions")):
            run.add(Turn("system", prompt))
        self.opening = _opening(first.messages)

    def fit(self, later: Exchange) -> int:
        """0 unless the request carries this one on; more if it also repeats the reply."""
        messages, length = later.messages, self._length
        retried = not self._reply and (later.response or later.body.keys() & {"error", "error_str"})
        if len(messages) < length + (not retried) or self._ending != _marks(messages, length):
            return 0
        if _are_two(self._first, later):
            return 0
        echo = _marks(messages, length + len(self._reply))[-1:]
        return 2 * length + (echo == self._reply[-1:])

    def carry_on(self, later: Exchange, repeats: bool) -> None:
        messages, reply = later.messages, later.reply
        start = self._length if repeats else 0
        while repeats and start < min(len(messages), self._length + len(self._reply)):
            if not _is_the_models(table(messages[start])):
                break
            start += 1
        for message in messages[start:]:
            self.add(message)
        if made := [turn for turn in map(self.add, reply) if turn]:
            later.describe(made[-1])
        self._note(later)
        self._length, self._ending = len(messages), _marks(messages, len(messages))
        self._reply, self.response_id = list(map(_mark, reply)), str(later.response.get("id"))

    def _note(self, later: Exchange) -> None:
        run, response = self.run, later.response
        known = {tool.name for tool in run.tools}
        run.tools += [tool for tool in tools(later.option("tools")) if tool.name not in known]
        run.tools = run.tools or tools(later.option("functions"))
        run.model = run.model or text(
            response.get("model") or later.body.get("model") or self._model
        )
        cut = table(response.get("incomplete_details")).get("reason")
        run.ended = text(
            choice(response).get("finish_reason") or response.get("stop_reason") or cut
        )


def conversations(log: Log, dialect: Dialect) -> Iterator[Run]:
    """The runs, in the order in which they begin. Bare messages make one."""
    bare: _Conversation | None = None
    begun: list[_Conversation] = []
    in_requests = any(map(exchange, log.head))
    for record in log.records():
        if bare and isinstance(record, dict) and "role" in record:
            bare.add(record)
        elif found := exchange(record):
            with log.one_of_many():
                _take(found, begun, log, dialect)
            yield from _over(begun, log)
        elif (begun or in_requests) and not bare and not _is_said(table(record)):
            log.pass_over(record, "a request, a response or a message")
        else:
            bare = bare or (begun.pop() if begun else _Conversation(log.new_run(), dialect))
            bare.add(record)
    yield from (conversation.run for conversation in [*begun, *filter(None, [bare])])


def _is_said(record: dict[str, Any]) -> bool:
    """Whether it is a message, or one of the Responses API's items that have no role."""
    kind = str(record.get("type"))
    return "role" in record or kind == "reasoning" or kind.endswith(("_call", "_output"))


def _take(found: Exchange, begun: list[_Conversation], log: Log, dialect: Dialect) -> None:
    # The Responses API can keep the conversation itself, and a request then sends only the news.
    link = found.option("previous_response_id")
    linked = next((c for c in begun if c.response_id == link), None) if link else None
    repeated = None if linked else _carried_on(found, begun)
    if not (conversation := linked or repeated):
        conversation = _Conversation(log.new_run(), dialect)
        conversation.begin(found)
    conversation.carry_on(found, repeats=repeated is not None)
    conversation.seen_at = log.bytes_read
    if not (linked or repeated):
        begun.append(conversation)


def _carried_on(found: Exchange, begun: list[_Conversation]) -> _Conversation | None:
    if "custom_id" in found.body:
        return None
    opening = _opening(found.messages)
    fits = [(c.fit(found), n) for n, c in enumerate(begun) if c.opening == opening]
    fit, number = max(fits, default=(0, 0))
    return begun[number] if fit else None


def _are_two(first: Exchange, later: Exchange) -> bool:
    """Whether the log tells two conversations apart, though one begins with all of the other."""
    one, other = (labels(e.body) | {"id": str(e.body.get("id"))} for e in (first, later))
    # Each request has an id of its own, and may go to another model. A whole conversation is none.
    whole = any(
        not e.response and _is_the_models(table(e.messages[-1]))
        for e in (first, later)
        if e.messages
    )
    telling = ("conversation", "user", *(("id", "model") if whole else ()))
    return any(one[key] != other[key] for key in telling if key in one and key in other)


def _over(begun: list[_Conversation], log: Log) -> Iterator[Run]:
    """The runs that have been silent for so long that they are taken to have ended."""
    while len(begun) > 1:
        oldest = min(begun, key=lambda conversation: conversation.seen_at)
        if len(begun) <= _OPEN_RUNS and log.bytes_read - oldest.seen_at <= _OPEN_BYTES:
            return
        begun.remove(oldest)
        yield oldest.run


def _opening(messages: Sequence[Any]) -> str:
    """A system prompt may change from one request to the next, with the time in it."""
    said = (m for m in messages if table(m).get("role") not in ("system", "developer"))
    return _mark(next(said, None))


def _marks(messages: Sequence[Any], end: int) -> list[str]:
    return [_mark(message) for message in messages[max(0, end - _COMPARED) : end]]


def _mark(message: object) -> str:
    """What stays the same when a message is sent again: cache marks and empty fields do not."""
    given = table(message)
    said = given.get("content")
    parts = [*map(table, [*listed(said), *listed(given.get("tool_calls"))]), given]
    ids = (p.get("call_id") or p.get("tool_use_id") or p.get("tool_call_id") for p in parts)
    made = (p.get("id") for p in parts[:-1])
    words = [said] if isinstance(said, str) else [p.get("text") for p in parts]
    return " ".join(map(str, filter(None, (given.get("role"), *ids, *made, *words))))


def _is_the_models(message: dict[str, Any]) -> bool:
    if "role" in message:
        return bool(message["role"] == "assistant")
    return not str(message.get("type")).endswith(("_output", "_result", "_response"))
