"""What a remote model is to the judge: a Chat Completions body goes in, and a reply comes out."""

import hashlib
import json
from typing import Any, Protocol, runtime_checkable

from judge.errors import ModelError
from judge.record import Record

Body = dict[str, Any]

FILTERS = ("content_filter", "safety", "recitation", "prohibited_content", "blocklist", "sensitive")
_CUT_OFF = "was cut off by the token limit; raise the server's limit on output or context"
_BROKEN_OFF = "was broken off by the server; run again"
_BAD_ENDINGS = {
    "length": _CUT_OFF,
    "max_tokens": _CUT_OFF,
    "model_length": _CUT_OFF,
    "abort": _BROKEN_OFF,
    "error": _BROKEN_OFF,
    "timeout": _BROKEN_OFF,
    "insufficient_system_resource": _BROKEN_OFF,
    **dict.fromkeys(FILTERS, "was stopped by the provider's content filter; try another model"),
    "refusal": "is a refusal; try another model",
}


class Reply(Record):
    """What a model said. Token counts are the server's, or None where it gave none."""

    text: str
    finish_reason: str = "stop"
    """As the server gave it, or "refusal" where the model declined."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None
    """At the user's prices, which the judge applies."""
    cached_tokens: int = 0
    """Prompt tokens that the server had cached. Some count them in `input_tokens`, and some not."""
    blind: bool = False
    """The server would not take the request's pictures, so the model never saw them."""

    @property
    def cut_off(self) -> bool:
        """Whether a token limit ended it."""
        return self.defect == _CUT_OFF

    @property
    def defect(self) -> str | None:
        """Why this cannot be an answer, whatever its text says, to follow "the reply"."""
        if self.finish_reason in _BAD_ENDINGS:
            return _BAD_ENDINGS[self.finish_reason]
        return None if self.text.strip() else "is empty; run again, or try another model"


class Call(Record):
    """A request and its reply, whether or not the reply was of use."""

    body: Body
    reply: Reply
    cached: bool = False


class NoMessage(ModelError):
    """The server answered, and may have charged, but sent no message."""

    def __init__(self, message: str, spent: Reply | None = None) -> None:
        super().__init__(message)
        self.spent = spent or Reply(text="")


class ChatModel(Protocol):
    """A model that many threads may call at once."""

    @property
    def name(self) -> str:
        """The model's name, as its server knows it."""

    @property
    def identity(self) -> str:
        """The name and where it is served, for cache keys. It holds no credentials."""

    def complete(self, body: Body) -> Reply:
        """Answer one request, or raise `ModelError` or `RunStopped`."""


@runtime_checkable
class KeepsReplies(Protocol):
    """A model that would give the same reply again, and so must hear whether it was of use."""

    def review(self, body: Body, reply: Reply, *, usable: bool) -> None:
        """Take note of what became of a reply."""


def fingerprint(value: object) -> str:
    """A hash of a JSON value that is the same in every process."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]
