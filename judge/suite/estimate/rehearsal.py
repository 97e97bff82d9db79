"""Judge a line as far as its first requests, and measure them in place of sending them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from judge.errors import ModelError
from judge.hearing import Sitting
from judge.models.chat import Body, ChatModel, Reply
from judge.models.pacing.pacer import Pacer
from judge.models.tokens import Traffic, request_chars
from judge.preparation import Work
from judge.result import Result
from judge.store.preview import Preview
from judge.store.writing import Enrolled
from judge.suite.clerk import Clerk
from judge.suite.settings import Item, Settings
from judge.task import Task


@dataclass(frozen=True)
class Trial:
    """What one line has left to do. `requests` holds a model's name and the tokens sent to it."""

    size: int
    verdicts: int
    requests: tuple[tuple[str, int], ...]
    seconds: float
    problem: str | None


@dataclass(frozen=True)
class _Listener(Pacer):
    heard: list[tuple[str, int]] = field(default_factory=list)

    def complete(self, model: ChatModel, body: Body) -> Reply:
        self.heard.append((model.name, Traffic.of(request_chars(body)).estimate(Traffic())))
        # Unlike a stop, a failure lets a panel's other members and a cascade's strong judge ask.
        raise ModelError("this is a dry run")


class Rehearsal(Clerk):
    """A clerk that finds what stands as a real one does, but never runs the work."""

    def __init__(self, settings: Settings, store: Preview) -> None:
        super().__init__(settings, store)
        idle = {**settings.keywords, "execute": False, "sandbox": True}
        self._idle = replace(settings, keywords=idle).judge()
        made = self._idle.preparation
        self._listener = _Listener(made.pacer.allowance, made.pacer.books)
        self._idle.preparation = replace(made, pacer=self._listener)

    def rehearse(self, item: Item) -> Trial:
        """For one line at a time. Raises `RunStopped`."""
        self._listener.heard.clear()
        started = time.monotonic()
        outcome = self.judge_line(item)
        if outcome.stop:
            raise outcome.stop
        seconds, heard = time.monotonic() - started, tuple(self._listener.heard)
        problem = outcome.errors[0] if outcome.state == "bad" else None
        return Trial(item.size, outcome.made, heard, seconds, problem)

    def _hear(self, task: Task, work: Work, sitting: Sitting) -> Result:
        return self._idle.hear(task, work, replace(sitting, record=None))

    @contextmanager
    def _claim(self, entry: Enrolled) -> Iterator[bool]:
        yield True
