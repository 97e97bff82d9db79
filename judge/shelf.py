"""The one store for things that can be computed again. When it fails, only time is lost."""

import logging
import os
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
log = logging.getLogger("judge")
FORMAT = 1
_SCHEMA = "CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value BLOB NOT NULL)"
_warned: set[Path] = set()
# SQLite lets waiting writers sleep and retry, so threads are quicker taking turns here.
_turn = threading.Lock()
_MOST_OPEN = 8
_open: dict[tuple[object, ...], sqlite3.Connection] = {}


class Shelf:
    """Bytes by key, in a SQLite file that threads and processes may share.

    The format's version is in the file's name, so releases do not disturb each other's. With no
    folder, nothing is kept.
    """

    def __init__(self, folder: Path | None, name: str) -> None:
        self._file = folder / f"{name}-v{FORMAT}.sqlite" if folder else None

    def get(self, keys: Iterable[str]) -> dict[str, bytes]:
        """The values that are there, by key."""

        def select(db: sqlite3.Connection) -> dict[str, bytes]:
            query = "SELECT key, value FROM entries WHERE key = ? AND typeof(value) = 'blob'"
            return dict(row for key in keys for row in db.execute(query, (key,)))

        return self._use(select) or {}

    def put(self, values: Mapping[str, bytes]) -> None:
        """Keep some values, in place of any under the same keys."""
        self._use(lambda db: db.executemany("REPLACE INTO entries VALUES (?, ?)", values.items()))

    def remove(self, key: str) -> None:
        """Forget one value."""
        self._use(lambda db: db.execute("DELETE FROM entries WHERE key = ?", (key,)))

    def _use(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        if self._file is None:
            return None
        try:
            with _turn, _connection(self._file) as db, db:
                return work(db)
        except (OSError, sqlite3.Error) as error:
            if self._file not in _warned:
                _warned.add(self._file)
                log.warning(
                    "%s: going on without this cache (%s); it is safe to delete", self._file, error
                )
            return None


@contextmanager
def _connection(file: Path) -> Iterator[sqlite3.Connection]:
    """Opening costs more than a look-up, so a connection is kept until it fails or is stale."""
    if (db := _open.pop(_identity(file), None)) is None:
        file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        db = sqlite3.connect(file, timeout=1.5, check_same_thread=False)
        db.executescript(f"PRAGMA synchronous = OFF; {_SCHEMA}")
    yield db
    _open[_identity(file) or (file,)] = db
    if len(_open) > _MOST_OPEN:
        _open.pop(next(iter(_open))).close()


def _identity(file: Path) -> tuple[object, ...]:
    """It changes if the file is deleted, and in a fork, which must not use its parent's."""
    try:
        return file, os.getpid(), file.stat().st_ino
    except FileNotFoundError:
        return ()
