"""Verdicts on many workspaces: the SQLite store that a suite fills, and reading results back."""

import os
from contextlib import suppress
from pathlib import Path

from judge.folders import Location
from judge.store.entry import Results

_SQLITE = b"SQLite format 3\0"


def load_results(path: Location) -> Results:
    """The results in a suite's folder or store, a saved run, a tree of them, or a JSONL export.

    Raises `InputError`.
    """
    from judge.store.database import FILE, Database
    from judge.store.files import SavedFile, SavedTree
    from judge.store.reading import StoredResults

    place = Path(path)
    if os.path.isfile(place / FILE):
        place /= FILE
    if os.path.isdir(place):
        return SavedTree(place)
    return StoredResults(Database(place, writable=False)) if is_store(place) else SavedFile(place)


def is_store(path: Location) -> bool:
    """Whether a file is to be opened as SQLite's, and not read as text."""
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            return Path(path).suffix == ".sqlite" or file.read(len(_SQLITE)) == _SQLITE
    return False
