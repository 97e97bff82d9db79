"""Keep a page up to date with a store, and the store with its logs."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from judge.arena.ingest import Ingested
from judge.arena.page import as_empty_page, as_page
from judge.arena.privacy import mask_personal
from judge.arena.ranking import Board
from judge.arena.store import ArenaStore
from judge.errors import InputError
from judge.store.database import StoreError
from judge.text import counted

_FASTEST_RELOAD = 3
_log = logging.getLogger("judge")
_State = dict[Path, tuple[int, int]]


class Watch:
    """Each `look` does only what the changes since the last one call for.

    `inputs` are all that `take`, an ingest into `store`, reads. The store is watched apart from
    them, since another program may add to it or forget a user.
    """

    def __init__(
        self,
        inputs: Sequence[Path],
        take: Callable[[], Ingested] | None,
        store: Path,
        rank: Callable[[], Board],
        page: Path,
        save: Callable[[Path, str], None],
    ) -> None:
        self._inputs, self._take, self._rank, self._page = inputs, take, rank, page
        self._save = save
        self._store = [store, store.with_name(f"{store.name}-wal")]
        self._own = {path.resolve() for path in (*self._store, Path(f"{store}-shm"), page)}
        self._taken: _State | None = None
        self._ranked: _State | None = None
        self._shown: Board | str | None = None
        self._said: set[str] = set()

    def look(self, every: float) -> None:
        """A fault is raised the first time. Later it is told once, and the work is tried again."""
        with self._each_warning_once():
            for step in (self._ingest, lambda: self._show(max(every, _FASTEST_RELOAD))):
                try:
                    step()
                except InputError as error:
                    if self._shown is None:
                        raise
                    _log.warning("%s", error)

    def finish(self) -> None:
        """Leave a page that no longer says that it updates."""
        if self._shown is not None:
            self._write(self._shown, None)

    def _ingest(self) -> None:
        now = {f: state for f, state in _states(self._inputs).items() if f not in self._own}
        if self._take is None or now == self._taken:
            return
        done, self._taken = self._take(), now
        skipped = [f"skipped: {s.source}: {s.conversation}: {s.cause}" for s in done.skipped]
        for trouble in (*done.unreadable, *skipped, *done.warnings):
            _log.warning("%s", trouble)
        if done.added or done.updated:
            _log.getChild("progress").info("%s", next(done.lines()))

    def _show(self, reload_every: float) -> None:
        if (now := _states(self._store)) == self._ranked and self._page.exists():
            return
        if (found := self._board()) != self._shown or not self._page.exists():
            self._write(found, reload_every)
            self._shown = found
            _log.getChild("progress").info("%s: %s", self._page, _summary(found))
        self._ranked = now

    def _board(self) -> Board | str:
        """Or why there is none. The old page must go then too: it may quote a forgotten user."""
        # A store that is missing, or is none, is a slip and nothing to wait for.
        ArenaStore(self._store[0]).close()
        try:
            return self._rank()
        except StoreError:
            raise
        except InputError as error:
            return mask_personal(str(error))

    def _write(self, found: Board | str, every: float | None) -> None:
        text = as_empty_page(found, every) if isinstance(found, str) else as_page(found, every)
        self._save(self._page, text)

    @contextmanager
    def _each_warning_once(self) -> Iterator[None]:
        def is_new(record: logging.LogRecord) -> bool:
            known = record.getMessage() in self._said
            self._said.add(record.getMessage())
            return not known

        _log.addFilter(is_new)
        try:
            yield
        finally:
            _log.removeFilter(is_new)


def _summary(found: Board | str) -> str:
    if isinstance(found, str):
        return "waiting for conversations"
    size = f"{counted(found.conversations, 'conversation')}, {counted(len(found.ranked), 'model')}"
    return f"{size} ranked, {'randomized' if found.causal else 'observational'}"


def _states(paths: Sequence[Path]) -> _State:
    """Empty files do not count: SQLite makes one whenever a store is read."""
    found = {}
    for path in map(Path.resolve, paths):
        below = (Path(folder, name) for folder, _, names in os.walk(path) for name in names)
        for file in below if path.is_dir() else [path]:
            with suppress(OSError):
                if (status := file.stat()).st_size:
                    found[file] = (status.st_size, status.st_mtime_ns)
    return found
