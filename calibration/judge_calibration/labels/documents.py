"""The JSON documents in a file, or in a tree of folders."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from judge.errors import InputError
from judge.text import printable
from judge.userfile import UserFile
from judge_calibration.labels.oddities import Tally

MAX_MEGABYTES = 100
MAX_ENTRIES = 400_000
_SUFFIXES = (".json", ".jsonl", ".ndjson")
_DEPENDENCIES = ("node_modules", "site-packages", "__pycache__", "__MACOSX")


class Found(NamedTuple):
    """A JSON object, its file, and its place below what the user named."""

    document: dict[str, Any]
    path: Path
    place: str


def is_json(path: Path) -> bool:
    """Whether a file is JSON, by its name or else by its first characters."""
    if path.suffix.lower() in _SUFFIXES:
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(200).translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    except (OSError, ValueError):
        return False
    return start.startswith((b'{"', b'[{"'))


def in_file(path: Path) -> Iterator[Found]:
    """A file's one document, or those on its lines, in its list or under its `results`."""
    values = UserFile.read(path, megabytes=MAX_MEGABYTES).json_values()
    for line, value in values:
        place = f"{path.name}: line {line}" if len(values) > 1 else path.name
        listed = value.get("results") if isinstance(value, dict) else value
        if isinstance(listed, list):
            entries = [(f"{place}: entry {at}", entry) for at, entry in enumerate(listed, 1)]
        else:
            entries = [(place, value)]
        yield from (Found(entry, path, at) for at, entry in entries if isinstance(entry, dict))


def in_tree(root: Path, tally: Tally) -> Iterator[Found]:
    """The document of each JSON file. One that is damaged counts only if it held verdicts."""
    for path in _files(root, tally):
        place, text = printable(path.relative_to(root).as_posix()), ""
        try:
            text = UserFile.read(path, megabytes=MAX_MEGABYTES).text
            if '"requirements"' in text or path.name == "result.json":
                document = json.loads(text)
                if isinstance(document, dict):
                    yield Found(document, path, place)
        except InputError as error:
            if path.name == "result.json":
                tally.add("unreadable file", place, str(error).removeprefix(f"{path}: "))
        except (ValueError, RecursionError) as error:
            tally.add("unreadable file", place, f"not valid JSON: {error}")


def _files(root: Path, tally: Tally) -> list[Path]:
    def unlisted(error: OSError) -> None:
        tally.add("unreadable file", str(error.filename), str(error.strerror))

    files: list[Path] = []
    visited, seen = set(), 0
    for folder, folders, names in os.walk(root, onerror=unlisted, followlinks=True):
        if (real := os.path.realpath(folder)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(n for n in folders if n[0] != "." and n not in _DEPENDENCIES)
        files += (Path(folder, n) for n in sorted(names) if n[0] != "." and n.endswith(".json"))
        if (seen := seen + len(names) + 1) > MAX_ENTRIES:
            cause = f"it holds more than the limit of {MAX_ENTRIES:,} files and folders"
            raise UserFile(root, "").error(f"{cause}; name the folder of the runs")
    return files
