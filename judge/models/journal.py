"""Where a session reports its calls, so that a suite can ration them and pay for none twice."""

from collections.abc import Callable
from contextvars import ContextVar

from judge.models.chat import Body, ChatModel, Reply
from judge.usage import Usage


class Journal:
    """One requirement's calls. This one lets them all through, and remembers none."""

    def holds(self, model: ChatModel, body: Body) -> bool:
        """Whether an interrupted run paid for the reply, when it came to this same request."""
        return False

    def complete(self, model: ChatModel, body: Body, send: Callable[[Body], Reply]) -> Reply:
        """The reply that it holds, or else the one that `send` gets."""
        return send(body)

    def charge(self, usage: Usage) -> None:
        """Take note of what a call has just cost."""


journal: ContextVar[Journal] = ContextVar("journal", default=Journal())  # noqa: B039
"""The journal of the requirement that this thread works for."""
