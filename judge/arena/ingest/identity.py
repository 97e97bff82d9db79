"""What makes two logs the same conversation, whatever their files are called."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from judge.arena.ingest.facts import first_model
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
    opening = own[0] if own else Step(index=0, role="user")
    # With an id, the time on a conversation's line may be that of its last change.
    time = str(opening.time or (None if run.id else run.labels.get("time")))
    who = run.id, run.user, run.task, run.trial, first_model(run)
    root = key.seal("trail", who, time, opening.text)[:_ROOT_BYTES]
    # An id with a start time settles it, even if a harness rewrites its last steps.
    links = () if run.id and opening.time else (link for step in own for link in _links(step))
    hashes = (hashlib.blake2b(link.encode(), digest_size=_LINK_BYTES, key=root) for link in links)
    whole = run.model_dump_json(include={"steps", "model", "labels"}).encode()
    size = sum(len(link) for step in run.steps for link in _links(step))
    content = hashlib.blake2b(whole, digest_size=_ROOT_BYTES, key=root).hexdigest()
    return Identity(root + b"".join(link.digest() for link in hashes), size, content)


def _links(step: Step) -> Iterator[str]:
    """In the order in which a log gains them."""
    if step.text:
        yield f"{step.role}: {step.text}"
    yield from (call.invocation for call in step.calls)
    yield from (call.result for call in step.calls if call.result is not None)
