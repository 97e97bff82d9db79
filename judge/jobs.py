"""A set of workspaces to judge: JSON Lines, with paths that are relative to the file."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from judge.errors import InputError
from judge.task import Task
from judge.tasks import load_task
from judge.tasks.fields import shown, suggestion
from judge.userfile import UserFile

MAX_MEGABYTES = 10
_KEYS = ("task", "workspace", "trajectory", "agent", "select")


@dataclass(frozen=True)
class Job:
    """One agent's work on one task. `task_file` is no part of the work, wherever it lies."""

    task: Task
    task_file: Path
    workspace: Path
    trajectory: Path | None = None
    agent: str | None = None


def load_jobs(path: str | os.PathLike[str]) -> tuple[Job, ...]:
    """Read a set and its tasks, so that a fault in any line shows before anything is judged."""
    file = UserFile.read(path, megabytes=MAX_MEGABYTES)
    task_in = cache(load_task)
    jobs = []
    for place, entry in _entries(file):
        fields = _fields(file, place, entry)
        paths = {key: _path(file, fields[key]) for key in _KEYS[:3] if key in fields}
        if not paths["workspace"].is_dir():
            raise file.error(f"the workspace {paths['workspace']} is not a folder", place)
        if "trajectory" in paths and not paths["trajectory"].exists():
            raise file.error(f"the trajectory {paths['trajectory']} does not exist", place)
        try:
            task = task_in(paths["task"], fields.get("select"))
        except InputError as error:
            raise file.error(str(error), place) from None
        trajectory, agent = paths.get("trajectory"), fields.get("agent")
        jobs.append(Job(task, paths["task"], paths["workspace"], trajectory, agent))
    if not jobs:
        raise file.error("it lists no workspace")
    return tuple(jobs)


def _entries(file: UserFile) -> list[tuple[str, object]]:
    values = file.json_values(as_typed=True)
    if len(values) == 1 and isinstance(values[0][1], list):
        return [(f"entry {number}", entry) for number, entry in enumerate(values[0][1], 1)]
    return [(f"line {line}", entry) for line, entry in values]


def _fields(file: UserFile, place: str, entry: object) -> dict[str, str]:
    if not isinstance(entry, dict):
        raise file.error('write it as {"task": FILE, "workspace": FOLDER}', place)
    fields = {}
    for written, value in entry.items():
        if (key := written.strip().lower()) not in _KEYS:
            raise file.error(f"unknown key {shown(written)}{suggestion(key, _KEYS)}", place)
        if value is not None and not isinstance(value, str):
            raise file.error(f"{key} must be text", place)
        if value and value.strip():
            fields[key] = value.strip()
    for key in ("task", "workspace"):
        if key not in fields:
            raise file.error(f"{key} is missing", place)
    return fields


def _path(file: UserFile, written: str) -> Path:
    path = file.path.parent / os.path.expanduser(written)
    return path if os.path.exists(path) else file.path.parent / written.replace("\\", "/")
