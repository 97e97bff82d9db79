"""Know the files that have not changed since they were last taken in, without opening them."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from judge.arena.privacy.pseudonyms import Key
from judge.folders import Location
from judge.store.database import Database
from judge.trajectories.source import real

_BYTES = 16


class Stamps:
    """The files under a path, as they were before the reading began.

    `settings` is whatever else decides what is made of them.
    """

    def __init__(self, path: Location, database: Database, key: Key, settings: str) -> None:
        self._database = database
        self._now = {
            file: (key.seal(str(file))[:_BYTES], key.seal(settings, _state(file))[:_BYTES])
            for file in _files(real(Path(path)))
        }
        self.files = set(self._now)

    def unchanged(self) -> set[Path]:
        """The files with nothing new in them."""
        query = "SELECT 1 FROM files WHERE path = ? AND stamp = ?"
        return {file for file, stamp in self._now.items() if self._database.rows(query, *stamp)}

    def keep(self, read: set[Path], troubled: set[Path]) -> None:
        """Stamp the files that were read. One with a trouble is not, so that it is named again."""
        clean = (f for f in read if troubled.isdisjoint((f, *f.parents)))
        with self._database.transaction() as db:
            db.executemany("REPLACE INTO files VALUES (?, ?)", map(self._now.__getitem__, clean))


def troubled_files(messages: Iterable[str]) -> set[Path]:
    """The files, archives or folders with whose names some messages begin."""
    return set(map(_named_in, messages))


def _files(path: Path) -> Iterator[Path]:
    if os.path.isfile(path):
        yield path
    for folder, _, names in os.walk(path):
        yield from (Path(folder, name) for name in names)


def _state(file: Path) -> list[tuple[int, ...]]:
    """Claude Code keeps a session's subagents in a folder that is named after it."""
    states: list[tuple[int, ...]] = []
    for part in (file, *sorted(_files(file.parent / file.name.split(".")[0] / "subagents"))):
        with suppress(OSError):
            status = part.stat()
            states.append((status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return states


def _named_in(message: str) -> Path:
    ends = [found.start() for found in re.finditer(r": |[/\\]|$", message)]
    starts = (message[:end] for end in reversed(ends))
    return real(Path(next(filter(os.path.lexists, starts), ".")))
