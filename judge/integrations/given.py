"""A task as other tools' users give it: a file, or requirements written where they are used."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from judge.folders import Location
from judge.task import Task
from judge.tasks import native
from judge.tasks.fields import Fields
from judge.userfile import UserFile

Given = Task | Location | Sequence[str | Mapping[str, object]] | Mapping[str, object]
"""A task, its file, a list of requirements, or the keys of a task file. Text is a file's name."""


def as_task(given: Given, instruction: str = "") -> Task | Location:
    """What `Judge.run` takes. A file stays a file, so that it is hidden from the work."""
    if isinstance(given, Task | str | PathLike):
        return given
    if isinstance(given, Sequence):
        given = {"instruction": instruction, "requirements": list(given)}
    return native.read(Fields(UserFile(Path("task"), ""), given))
