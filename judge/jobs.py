"""A set of workspaces to judge: JSON Lines, with paths that are relative to the file."""

import difflib
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from judge.errors import InputError
from judge.task import Task
from judge.tasks import load_task
from judge.tasks.fields import shown, suggestion
from judge.text import printable, split_lines
from judge.userfile import UserFile

MAX_MEGABYTES = 500
_PATHS = ("task", "workspace", "trajectory")
_KEYS = (*_PATHS, "agent", "select", "select_run")
_MOST_WARNINGS = 10


@dataclass(frozen=True)
class Job:
    """One agent's work on one task. `task_file` is no part of the work, wherever it lies."""

    task: Task
    task_file: Path
    workspace: Path
    trajectory: Path | None = None
    agent: str | None = None


@dataclass(frozen=True)
class Line:
    """What one line asks for, as far as it could be read. With no `problem` it has a task."""

    place: str
    task: Task | None = None
    task_file: Path | None = None
    workspace: Path | None = None
    trajectory: Path | None = None
    select_run: str | None = None
    agent: str | None = None
    problem: str | None = None


def load_jobs(path: str | os.PathLike[str]) -> tuple[Job, ...]:
    """Read a set and its tasks, so that a fault in any line shows before anything is judged."""
    file, jobs = UserFile(Path(path), ""), []
    for line in read_lines(path):
        if line.problem or not (line.task and line.task_file):
            raise InputError(line.problem)
        if line.workspace is None:
            raise file.error("workspace is missing", line.place)
        if line.select_run:
            raise file.error("only `judge suite` takes select_run", line.place)
        jobs.append(Job(line.task, line.task_file, line.workspace, line.trajectory, line.agent))
    return tuple(jobs)


def read_lines(path: str | os.PathLike[str]) -> list[Line]:
    """Every line that is not blank. A fault in one costs only that line."""
    file = UserFile.read(path, megabytes=MAX_MEGABYTES)
    reader = _Reader(file)
    if not (lines := [reader.line(place, value) for place, value in _values(file)]):
        raise file.error("it lists no workspace")
    return lines


class _Reader:
    def __init__(self, file: UserFile) -> None:
        self._file = file
        self._task_in = cache(_task_or_fault)
        self._passed_over: set[str] = set()

    def line(self, place: str, value: object) -> Line:
        if isinstance(value, InputError):
            return Line(place, problem=str(value))
        try:
            fields = self._fields(place, value)
        except InputError as error:
            return Line(place, problem=str(error))
        task_file, *work = (self._path(fields.get(key)) for key in _PATHS)
        task = self._task_in(task_file, fields.get("select"))
        line = Line(
            place,
            task if isinstance(task, Task) else None,
            task_file,
            workspace=work[0],
            trajectory=work[1],
            select_run=fields.get("select_run"),
            agent=fields.get("agent"),
        )
        fault = _fault(line) or (None if line.task else str(task))
        return replace(line, problem=str(self._file.error(fault, place))) if fault else line

    def _fields(self, place: str, value: object) -> dict[str, str]:
        if not isinstance(value, dict):
            raise self._file.error('write it as {"task": FILE, "workspace": FOLDER}', place)
        given = {key.strip().lower().replace("-", "_"): text for key, text in value.items()}
        fields = {}
        for key, text in given.items():
            if key not in _KEYS:
                self._pass_over(key, [name for name in _KEYS if name not in given], place)
            elif text is not None and not isinstance(text, str):
                raise self._file.error(f"{key} must be text", place)
            elif text and text.strip():
                fields[key] = text.strip()
        if "task" not in fields:
            raise self._file.error("task is missing", place)
        return fields

    def _pass_over(self, key: str, absent: list[str], place: str) -> None:
        """A harness may add what it likes, but a misspelt path would leave out half of the work."""
        paths = [name for name in absent if name in _PATHS]
        if difflib.get_close_matches(key[:100], paths, cutoff=0.88):
            raise self._file.error(f"unknown key {shown(key)}{suggestion(key, paths)}", place)
        if key not in self._passed_over and len(self._passed_over) < _MOST_WARNINGS:
            self._passed_over.add(key)
            self._file.warn(f"the key {shown(key)} is passed over{suggestion(key, absent)}", place)

    def _path(self, written: str | None) -> Path | None:
        if written is None:
            return None
        try:
            os.fsencode(written := written.replace("\0", "\\0"))
        except UnicodeError:
            written = printable(written)
        path = self._file.path.parent / os.path.expanduser(written)
        return path if os.path.exists(path) else Path(str(path).replace("\\", "/"))


def _task_or_fault(file: Path, select: str | None) -> Task | str:
    try:
        return load_task(file, select)
    except InputError as error:
        return str(error)


def _fault(line: Line) -> str | None:
    if line.workspace is None and line.trajectory is None:
        return "workspace is missing"
    if line.workspace and not os.path.isdir(line.workspace):
        return f"the workspace {line.workspace} is not a folder"
    if line.trajectory and not os.path.exists(line.trajectory):
        return f"the trajectory {line.trajectory} does not exist"
    return "select_run goes with a trajectory" if line.select_run and not line.trajectory else None


def _values(file: UserFile) -> Iterator[tuple[str, object]]:
    """Each value, or the error in its place. The file may also be one list, or indented."""
    try:
        values = file.json_values(as_typed=True)
    except InputError:
        values = list(_line_by_line(file))
        text = file.text.strip()
        if text[0] + text[-1] == "[]" or not any(isinstance(value, dict) for _, value in values):
            raise
    if len(values) == 1 and isinstance(values[0][1], list):
        return ((f"entry {number}", entry) for number, entry in enumerate(values[0][1], 1))
    return ((f"line {line}", entry) for line, entry in values)


def _line_by_line(file: UserFile) -> Iterator[tuple[int, object]]:
    for number, text in enumerate(split_lines(file.text), 1):
        try:
            values = UserFile(file.path, text, number).json_values(as_typed=True)
            yield from ((number, value) for _, value in values)
        except InputError as error:
            yield number, InputError(str(error).replace("the file ends", "the line ends"))
