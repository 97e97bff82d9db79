"""Hashes that change whenever something that evidence depends on changes."""

import hashlib
import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from judge.workspace import Workspace

_HASHED_FILE_BYTES = 16 * 2**20
_HASHED_TOTAL_BYTES = 256 * 2**20
_NAME_CHARS = 60
ASIDE = frozenset(
    """__init__.py arena capabilities clarify cli diff examples integrations miniset pages partner
    profiling report""".split()  # noqa: SIM905
)
"""The parts of this package that no verdict depends on, so that a change to one outdates none."""


def digest(*parts: object) -> str:
    """A hash of values whose `repr` is stable."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def as_folder_name(text: str) -> str:
    """The text if any file system takes it, or else what it can of it and a hash."""
    safe = re.sub(r"[^A-Za-z0-9@._-]+", "-", text)[:_NAME_CHARS].strip(".-")
    return safe if safe and safe == text else f"{safe or 'x'}-{digest(text)[:8]}"


def workspace_digest(workspace: Workspace) -> str:
    """A hash of every name in the workspace, and of what each file holds."""
    listing = (sorted(workspace.folders), workspace.skipped, workspace.unlisted)
    return digest(listing, files_digest(workspace, workspace.files))


def files_digest(workspace: Workspace, paths: Iterable[str]) -> str:
    """A hash of some files' content.

    Hashing gigabytes of weights and data would cost more than memory saves, so past the limits a
    file counts by its size and its change time, which a write cannot leave as it was.
    """
    room = _HASHED_TOTAL_BYTES
    marks: list[object] = []
    for path in paths:
        try:
            with workspace.open(path) as file:
                status = os.fstat(file.fileno())
                if status.st_size <= min(room, _HASHED_FILE_BYTES):
                    room -= status.st_size
                    marks.append((path, hashlib.sha256(file.read()).digest()))
                else:
                    marks.append((path, status.st_size, status.st_ino, status.st_ctime_ns))
        except OSError:
            marks.append(path)
    return digest(marks)


def module_digest(module: object) -> str | None:
    """A hash of a module's settings and source, and the judge's; None if it is not repeatable."""
    if module is None:
        return digest(None)
    source = source_digest(type(module).__module__.partition(".")[0])
    if source is None or getattr(module, "repeatable", False) is not True:
        return None
    return digest(module, source, source_digest("judge"))


@cache
def source_digest(package: str) -> str | None:
    """A hash of an imported package's or file's Python source, less the judge's `ASIDE`."""
    home = getattr(sys.modules.get(package), "__file__", None)
    if home is None:
        return None
    start = Path(home)
    files = sorted(start.parent.rglob("*.py")) if start.stem == "__init__" else [start]
    if package == "judge":
        files = [file for file in files if file.relative_to(start.parent).parts[0] not in ASIDE]
    return digest([hashlib.sha256(file.read_bytes()).digest() for file in files])
