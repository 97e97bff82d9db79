"""Write drafts as task files, and never over one that somebody has changed."""

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Literal

from judge.arena.mining.merging import Claim, Draft, fullest
from judge.atomic import replace_file
from judge.errors import InputError
from judge.fingerprints import digest
from judge.task import MAX_REQUIREMENTS, Requirement, Source, Task
from judge.tasks import task_yaml

Outcome = Literal["written", "unchanged", "edited"]
MOST_SOURCES = 50
_SEAL = "# Mined by `judge arena mine`, which leaves this file alone once it is edited. Seal: "
_NAME_LETTERS = 40


def task_of(draft: Draft) -> Task:
    """Its name is safe for a file, and is the same whenever the request is."""
    about = f"standing {draft.label}" if draft.standing else draft.instruction
    slug = "-".join(re.findall("[a-z0-9]+", about[:200].lower()))[:_NAME_LETTERS].strip("-")
    mark = digest(draft.standing, draft.instruction, draft.label)[:10]
    groups = list(draft.claims.values())[:MAX_REQUIREMENTS]
    return Task(
        name=f"{slug or 'task'}-{mark}",
        instruction=draft.instruction,
        requirements=tuple(_requirement(n, claims) for n, claims in enumerate(groups, 1)),
    )


def _requirement(number: int, claims: Sequence[Claim]) -> Requirement:
    demand, places = fullest(claims), {(c.conversation.id, c.step): c for c in claims}
    sources = (
        Source(quote=c.demand.quote, conversation=id, step=step, model=c.conversation.model)
        for (id, step), c in list(places.items())[:MOST_SOURCES]
    )
    return Requirement(
        id=f"R{number}", text=demand.text, negate=demand.negate, sources=tuple(sources)
    )


def save(task: Task, file: Path) -> Outcome:
    """The first line holds a hash of the rest, so the file itself tells whether it was edited."""
    text = _sealed(task_yaml(task))
    before = _untouched(file)
    if before is None and os.path.lexists(file):
        return "edited"
    if before == text:
        return "unchanged"
    try:
        replace_file(file, text)
    except OSError as error:
        raise InputError(f"{file}: cannot be written ({error.strerror})") from error
    return "written"


def left_over(folder: Path, current: Collection[str]) -> list[str]:
    """The files of an earlier mining that this one did not make."""
    others = (file for file in sorted(folder.glob("*.yaml")) if file.name not in current)
    return [str(file) for file in others if _untouched(file)]


def _sealed(body: str) -> str:
    return f"{_SEAL}{digest(body)[:16]}\n{body}"


def _untouched(file: Path) -> str | None:
    if file.is_symlink() or not file.is_file():
        return None
    try:
        text = file.read_bytes().decode()
    except (OSError, UnicodeDecodeError):
        return None
    return text if text == _sealed(text.partition("\n")[2]) else None
