"""What makes two logs the same conversation, whatever their files are called."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from judge.arena.privacy.pseudonyms import Key
from judge.trajectory import Step, Trajectory

_ROOT_BYTES = 16
_LINK_BYTES = 6


class Identity(NamedTuple):
    """Keyed hashes, which give nothing of the conversation away."""

    trail: bytes
    """It begins with the trail of each earlier state of the same conversation."""
    size: int
    """Of two states with one trail, the larger is the later."""
    content: str
    """It changes with anything in the steps."""


def identify(run: Trajectory, key: Key) -> Identity:
    """An id alone is not enough: logs number from 1, and a benchmark's id is its task's."""
    own = [step for step in run.steps if not step.depth and step.role != "system"]
    start = next((step.time for step in own if step.time), None)
    root = key.seal("trail", run.id, run.task, run.trial, str(start), _opening(run, own))
    # An id with a start time settles it, even if a harness rewrites its last steps.
    links = () if run.id and start else (link for step in own for link in _links(step))
    hashes = (hashlib.blake2b(link.encode(), digest_size=_LINK_BYTES, key=root) for link in links)
    whole = run.model_dump_json(include={"steps", "model", "labels"}).encode()
    return Identity(
        trail=root[:_ROOT_BYTES] + b"".join(link.digest() for link in hashes),
        size=sum(map(_size, run.steps)),
        content=hashlib.blake2b(whole, digest_size=_ROOT_BYTES, key=root).hexdigest(),
    )


def _opening(run: Trajectory, own: list[Step]) -> tuple[str | None, ...]:
    """What else a log has from its start. In a trace, the user and the words may come last."""
    if run.format == "otel" and run.id:
        return ()
    # A model that the steps name may change or come late, so it is one of their links.
    model = None if any(step.model for step in own) else run.model
    # With an id, the time on a conversation's line may be that of its last change.
    time = None if run.id else run.labels.get("time")
    return run.user, model, time, own[0].text if own else None


def _links(step: Step) -> Iterator[str]:
    """In the order in which a log gains them. Results come in any order, and are left out."""
    if step.model:
        yield step.model
    if step.text:
        yield f"{step.role}: {step.text}"
    yield from (call.invocation for call in step.calls)


def _size(step: Step) -> int:
    return sum(map(len, _links(step))) + sum(len(call.result or "") for call in step.calls)
