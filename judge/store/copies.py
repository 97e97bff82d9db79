"""Each entry's result as a file beside the store, where commands that take saved runs find it."""

from contextlib import suppress
from pathlib import Path

import orjson

from judge.atomic import replace_file
from judge.recorder import Recorder
from judge.saved import RESULT, TRACES
from judge.store.database import StoreError

_INDENTED = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE


def save_copy(folder: Path, result: bytes) -> None:
    """Write a result as `judge run --out` does."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        replace_file(folder / RESULT, orjson.dumps(orjson.loads(result), option=_INDENTED))
    except OSError as error:
        raise unwritable(folder, error) from None


def remove_copy(folder: Path) -> None:
    """Take away a result and its traces. Files that someone else put there stay."""
    with suppress(OSError):
        (folder / RESULT).unlink()
        Recorder.afresh(folder / TRACES)
    for emptied in (folder / TRACES / "screens", folder / TRACES, folder):
        with suppress(OSError):
            emptied.rmdir()


def unwritable(folder: Path, error: OSError) -> StoreError:
    """The error to raise when a store's folder takes no more."""
    return StoreError(f"{folder}: cannot be written in ({error.strerror}). What is stored is safe")
