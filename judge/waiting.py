"""Write every request that is ready before waiting for a batch's replies."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from multiprocessing.pool import ThreadPool
from typing import TypeVar

from judge.errors import WaitingForBatch
from judge.models.batch import Batch
from judge.models.chat import ChatModel

Q = TypeVar("Q")
T = TypeVar("T")
_AT_ONCE = 8


def all_that_are_ready(works: Iterable[Callable[[], T]], what: str | None = "runs") -> list[T]:
    """What each call gives. If any must wait, the rest are made first, and `what` is counted."""
    tried = list(map(_tried, works))
    waits = [outcome for outcome in tried if isinstance(outcome, WaitingForBatch)]
    if what and len(waits) > 1:
        count = f"{len(waits)} of {len(tried)} {what}"
        raise WaitingForBatch(f"{count} are waiting. In the first, {waits[0]}")
    return [_ready(outcome) for outcome in tried]


def ask_each(
    model: ChatModel, questions: Sequence[Q], ask: Callable[[ChatModel, Q], T]
) -> Iterator[T]:
    """The answers in order, several asked at once. A batch gets every request before any wait."""
    hasty = model.without_waiting() if isinstance(model, Batch) else model

    def in_the_end(question: Q, outcome: T | WaitingForBatch) -> T:
        again = isinstance(outcome, WaitingForBatch) and hasty is not model
        return ask(model, question) if again else _ready(outcome)

    # This pool's threads are daemons, so Ctrl-C does not wait for a reply.
    with ThreadPool(max(1, min(_AT_ONCE, len(questions)))) as pool:
        outcomes = pool.imap(_tried, [partial(ask, hasty, question) for question in questions])
        for at, outcome in enumerate(outcomes):
            if isinstance(outcome, WaitingForBatch):
                rest = zip(questions[at:], [outcome, *outcomes], strict=True)
                yield from pool.imap(lambda pair: in_the_end(*pair), rest)
                return
            yield outcome


def _tried(work: Callable[[], T]) -> T | WaitingForBatch:
    try:
        return work()
    except WaitingForBatch as waiting:
        return waiting


def _ready(outcome: T | WaitingForBatch) -> T:
    if isinstance(outcome, WaitingForBatch):
        raise outcome
    return outcome
