"""The SQLite file behind a store. Whatever goes wrong with it is a `StoreError`."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from judge.errors import InputError, RunStopped

FILE = "store.sqlite"
FORMAT = 1
_PATIENCE_SECONDS = 60
_SCHEMA = """
CREATE TABLE parts (hash TEXT PRIMARY KEY, base TEXT, data BLOB NOT NULL);
CREATE TABLE listings (
    source TEXT, place INTEGER, entry TEXT NOT NULL, PRIMARY KEY (source, place)
);
CREATE TABLE entries (
    id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE, task TEXT, agent TEXT,
    problem TEXT, inputs TEXT, task_part TEXT, verdict_keys TEXT, result BLOB
);
CREATE TABLE verdicts (
    key TEXT, entry TEXT, requirement TEXT NOT NULL, verdict TEXT NOT NULL, model TEXT NOT NULL,
    modules TEXT NOT NULL, hashes TEXT NOT NULL, part TEXT NOT NULL, PRIMARY KEY (key, entry)
);
CREATE TABLE replies (
    entry TEXT, key TEXT, request TEXT, reply BLOB NOT NULL, PRIMARY KEY (entry, key, request)
);
"""
_DAMAGED = "the store is damaged ({}); restore a copy of it, or move it away to start afresh"
_NO_ROOM = "the store cannot be used ({}); check the disk's free space. What it holds is safe"
_ADVICE = {
    "NOTADB": "this is not a store, or it is damaged ({}); move it away, or name another",
    "BUSY": "another program keeps the store locked ({}); close it, and run this again",
    "CANTOPEN": "the store cannot be opened ({}); check its folder's permissions and free space",
    "READONLY": "the store cannot be written ({}); check its permissions",
    "FULL": _NO_ROOM,
    "IOERR": _NO_ROOM,
}


class StoreError(InputError, RunStopped):
    """A store cannot be read or written, so no further call should be paid for."""


class StoreDamaged(StoreError):
    """Some of a store's content is not as it was written."""


@dataclass(frozen=True)
class Layout:
    """One kind of store: how its files are known, and what to say of one that is not in order."""

    mark: bytes
    format: int
    tables: str
    foreign: str
    empty: str
    lock: str = ".lock"
    """The file beside it that is held while it is made. `{}` stands for the store's name."""


_SUITE = Layout(
    b"JUDG",
    FORMAT,
    _SCHEMA,
    foreign="this is not a store that `judge suite` made; name another folder",
    empty="the store is empty; run the suite again",
)


class Database:
    """One connection, at which threads take turns. Processes on one host may share the file."""

    def __init__(self, path: Path, *, writable: bool, layout: Layout = _SUITE) -> None:
        self.path, self._layout, self._mark = path, layout, int.from_bytes(layout.mark)
        self._turn = threading.RLock()
        with self._explained():
            self._db = self._for_writing() if writable else self._for_reading()

    def rows(self, query: str, *values: object) -> list[Any]:
        """The rows of one statement."""
        with self._turn, self._explained():
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        """For reading, which waits for no writer."""
        with self._turn, self._explained():
            yield self._db

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Changes that are kept together or not at all."""
        with self._turn, self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def check(self) -> None:
        """Go through the whole file, so that damage shows before anything is added to it."""
        if (found := self.rows("PRAGMA quick_check(1)")[0][0]) != "ok":
            raise self.damaged(found.splitlines()[-1])

    def damaged(self, cause: object) -> StoreDamaged:
        """The error to raise for content that is not as it was written."""
        return StoreDamaged(f"{self.path}: {_DAMAGED.format(cause)}")

    def close(self) -> None:
        """The last connection to close folds the write-ahead log into the file."""
        with self._turn:
            self._db.close()

    def _for_writing(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        lock = self.path.parent / self._layout.lock.format(self.path.name)
        with FileLock(lock, timeout=_PATIENCE_SECONDS):
            db = self._connect("mode=rwc")
            if self._is_blank(db):
                db.execute("PRAGMA journal_mode = WAL")
                db.executescript(
                    f"BEGIN; PRAGMA application_id = {self._mark};"
                    f"PRAGMA user_version = {self._layout.format}; {self._layout.tables} COMMIT;"
                )
        # A killed process loses nothing, and a power cut only the last moments.
        db.execute("PRAGMA synchronous = NORMAL")
        return db

    def _for_reading(self) -> sqlite3.Connection:
        # SQLite would make a log beside the file, which a read-only folder does not allow.
        frozen = not os.access(self.path.parent, os.W_OK) and not os.path.exists(f"{self.path}-wal")
        db = self._connect("immutable=1" if frozen else "mode=rw")
        db.execute("PRAGMA query_only = ON")
        if self._is_blank(db):
            raise StoreError(f"{self.path}: {self._layout.empty}")
        return db

    def _connect(self, how: str) -> sqlite3.Connection:
        uri = f"{self.path.absolute().as_uri()}?{how}"
        return sqlite3.connect(
            uri, _PATIENCE_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )

    def _is_blank(self, db: sqlite3.Connection) -> bool:
        """Raises for anything but a blank file or a store of our format."""
        mark, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        known = self._layout.format
        if (mark, version) == (self._mark, known) or not (mark or version or tables):
            return not mark
        db.close()
        newer = f"its format is {version}, and this release reads format {known}; upgrade judge"
        raise StoreError(f"{self.path}: {newer if mark == self._mark else self._layout.foreign}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            kind = getattr(error, "sqlite_errorname", "SQLITE_").split("_")[1]
            raise StoreError(f"{self.path}: {_ADVICE.get(kind, _DAMAGED).format(error)}") from None
        except OSError as error:
            cause = error.strerror or "its lock is held"
            raise StoreError(f"{self.path}: {_ADVICE['CANTOPEN'].format(cause)}") from None
