"""The one store for things that can be computed again. When it fails, only time is lost."""

import logging
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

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
        query = "SELECT key, value FROM entries WHERE key = ? AND typeof(value) = 'blob'"
        return dict(self._rows(query, [(key,) for key in keys]))

    def put(self, values: Mapping[str, bytes]) -> None:
        """Keep some values, in place of any under the same keys."""
        self._rows("REPLACE INTO entries VALUES (?, ?)", values.items())

    def remove(self, key: str) -> None:
        """Forget one value."""
        self._rows("DELETE FROM entries WHERE key = ?", [(key,)])

    def _rows(self, query: str, each: Iterable[tuple[object, ...]]) -> list[Any]:
        """No cursor may outlive the turn: freeing it resets a statement that others share."""
        if self._file is None:
            return []
        try:
            with _turn, _connection(self._file) as db, db:
                return [row for values in each for row in db.execute(query, values).fetchall()]
        except (OSError, sqlite3.Error) as error:
            if self._file not in _warned:
                _warned.add(self._file)
                log.warning(
                    "%s: going on without this cache (%s); it is safe to delete", self._file, error
                )
            return []


@contextmanager
def _connection(file: Path) -> Iterator[sqlite3.Connection]:
    """Opening costs more than a look-up, so a connection is kept until it fails or is stale."""
    if (db := _open.pop(_identity(file), None)) is None:
        file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        db = sqlite3.connect(file, timeout=1.5, check_same_thread=False)
        db.executescript(f"PRAGMA synchronous = OFF; {_SCHEMA}")
    try:
        yield db
    except BaseException:
        db.close()
        raise
    _open[_identity(file) or (file,)] = db
    if len(_open) > _MOST_OPEN:
        _open.pop(next(iter(_open))).close()


def _identity(file: Path) -> tuple[object, ...]:
    """It changes if the file is deleted."""
    try:
        return file, file.stat().st_ino
    except FileNotFoundError:
        return ()


def _before_a_fork() -> None:
    """A fork may neither use nor close its parent's connections, and could not end a turn."""
    _turn.acquire()
    while _open:
        _open.popitem()[1].close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_a_fork, after_in_parent=_turn.release, after_in_child=_turn.release
    )
