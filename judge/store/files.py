"""Results that were saved as files: one, a tree of them, a JSONL export, or a suite's `--json`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from judge.errors import InputError
from judge.recorder import Recorder
from judge.result import Result
from judge.saved import RESULT, TRACES, load_result
from judge.store.entry import Dossier, Entry
from judge.store.names import Names
from judge.task import Task
from judge.userfile import UserFile

MAX_MEGABYTES = 1_000
MAX_FOLDERS = 400_000
_NOT_RESULTS = "this holds no results; `judge suite --out` and `judge run --out` save them"


class _Saved:
    """Files hold results and screenshots, and nothing else of what stood behind a verdict."""

    def task(self, entry: Entry) -> Task | None:
        return None

    def dossier(self, entry: Entry, requirement: str) -> Dossier | None:
        return None

    def picture(self, entry: Entry, name: str) -> bytes | None:
        traces = entry.result and entry.result.traces
        return Recorder(Path(traces)).picture(name) if traces else None


class SavedTree(_Saved):
    """Every `result.json` in or below a folder. One that cannot be read costs only itself."""

    def __init__(self, folder: Path) -> None:
        self._files = sorted(_result_files(folder))
        if not self._files:
            raise UserFile(folder, "").error(_NOT_RESULTS)
        if len(self._files) == 1:
            load_result(self._files[0])

    def entries(self) -> Iterator[Entry]:
        """In the order of their paths."""
        names = Names()
        for file in self._files:
            try:
                yield _entry(load_result(file), names)
            except InputError as error:
                yield Entry(name=names.new(file.parent.name, None), problem=str(error))


class SavedFile(_Saved):
    """The results in one JSON or JSON Lines file."""

    def __init__(self, path: Path) -> None:
        file, names = UserFile.read(path, megabytes=MAX_MEGABYTES), Names()
        self._entries = [_read(file, *found, names) for found in _documents(file)]
        if not self._entries:
            raise file.error(_NOT_RESULTS)

    def entries(self) -> Iterator[Entry]:
        """In the file's order."""
        return iter(self._entries)


def as_document(entry: Entry) -> dict[str, Any]:
    """An entry's result as `judge run --json` prints it, or else why it has none."""
    if entry.result:
        return entry.result.model_dump(mode="json")
    about = {"format": 1, "task": entry.task, "agent": entry.agent}
    return about | {"score": None, "requirements": [], "error": entry.problem}


def _documents(file: UserFile) -> Iterator[tuple[str, dict[str, Any]]]:
    for line, value in file.json_values():
        place = f"line {line}"
        if not isinstance(value, dict) or "format" not in value:
            raise file.error(_NOT_RESULTS, place)
        if value["format"] != 1:
            cause = f"its format is {value['format']!r:.20}, and this release reads format 1"
            raise file.error(cause, place)
        listed = value.get("results")
        for number, one in enumerate(listed if isinstance(listed, list) else [value], 1):
            if not isinstance(one, dict) or not one.keys() & {"score", "result", "problem"}:
                raise file.error(_NOT_RESULTS, place)
            yield (place if one is value else f"result {number}"), one


def _read(file: UserFile, place: str, document: dict[str, Any], names: Names) -> Entry:
    """A document is a result, what `as_document` puts in the place of one, or an entry."""
    held = document if document.get("score") else document.get("result")
    try:
        if held:
            result = Result.model_validate(held)
            traces = result.traces and str(file.path.parent / result.traces)
            return _entry(result.model_copy(update={"traces": traces}), names)
        problem = document.get("problem") or document.get("error")
        found = Entry(
            name="", task=document.get("task"), agent=document.get("agent"), problem=problem
        )
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise file.error(f"not a valid result: {where}: {first['msg']}", place) from None
    return found.model_copy(update={"name": names.new(found.task, found.agent)})


def _entry(result: Result, names: Names) -> Entry:
    name = names.new(result.task, result.agent)
    return Entry(name=name, task=result.task, agent=result.agent, result=result)


def _result_files(root: Path) -> Iterator[Path]:
    for count, (folder, folders, files) in enumerate(os.walk(root)):
        if count > MAX_FOLDERS:
            cause = f"it holds more than the limit of {MAX_FOLDERS:,} folders"
            raise UserFile(root, "").error(f"{cause}; name the folder of the runs")
        passed_over = ("node_modules", TRACES if RESULT in files else "")
        folders[:] = [name for name in folders if name[0] != "." and name not in passed_over]
        if RESULT in files:
            yield Path(folder, RESULT)
