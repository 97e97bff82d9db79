"""Read conversations from a store, or from logs by way of a store that is not kept."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from judge.arena.ingest import Reading, ingest
from judge.arena.store import ArenaStore, is_store
from judge.errors import InputError
from judge.folders import Location

_log = logging.getLogger("judge")


@contextmanager
def as_store(source: Location, reading: Reading) -> Iterator[ArenaStore]:
    """Logs are masked and cut exactly as a store's conversations were."""
    if is_store(source):
        with ArenaStore(source) as store:
            yield store
        return
    with TemporaryDirectory() as folder:
        file = Path(folder, "arena.sqlite")
        done = ingest(source, file, served_by="unknown", reading=reading)
        troubles = [*done.unreadable, *(f"{s.conversation}: {s.cause}" for s in done.skipped)]
        if not done.stored:
            raise InputError(troubles[0] if troubles else f"{source}: it holds no conversation")
        for trouble in troubles:
            _log.warning("left out %s", trouble)
        with ArenaStore(file) as store:
            yield store
