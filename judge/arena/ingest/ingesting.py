"""Go through the logs, and say what came of them."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from judge.arena.ingest import facts
from judge.arena.ingest.intake import Intake
from judge.arena.ingest.reading import Reading
from judge.arena.ingest.report import Ingested
from judge.arena.ingest.sourcing import Sources
from judge.arena.ingest.stamps import Stamps, troubled_files
from judge.arena.privacy import mask_personal
from judge.arena.store import ArenaStore
from judge.errors import InputError
from judge.fingerprints import digest
from judge.folders import Location
from judge.trajectories import load_trajectories
from judge.trajectories.parsing import SALVAGED
from judge.trajectories.readers import readers
from judge.trajectory import Trajectory

_REPORTED_EVERY = 5_000
_log = logging.getLogger("judge")


def ingest(
    logs: Location | Iterable[Location],
    store: Location,
    *,
    assignments: Sequence[Location] = (),
    table: Location | None = None,
    served_by: str | None = None,
    user: str | None = None,
    category: str | None = None,
    propensity: float | None = None,
    reading: Reading | None = None,
    format: str | None = None,
) -> Ingested:
    """Add the conversations in some logs to a store, which is made if there is none.

    The keywords are `judge arena ingest`'s options. Raises `InputError`, and `WaitingForBatch`
    once every request is written.
    """
    paths = [logs] if isinstance(logs, str | os.PathLike) else list(logs)
    if propensity is not None and not 0 < propensity <= 1:
        raise InputError(f"--propensity {propensity:g}: a probability lies in (0, 1]")
    defaults = {"model": served_by, "user": user, "category": category, "propensity": propensity}
    readers(format)
    if not any(map(os.path.lexists, paths)):
        raise InputError(f"{paths[0]}: no such file" if paths else "name at least one log")
    rows, reading = facts.read_side_table(table) if table else {}, reading or Reading()
    with ArenaStore(store, writable=True) as opened, _masked_warnings():
        sources = Sources(opened.key(), rows, assignments, facts.given(defaults))
        return _Round(opened, sources, reading, format).through(paths)


class _Round:
    """One ingest."""

    def __init__(
        self, store: ArenaStore, sources: Sources, reading: Reading, format: str | None
    ) -> None:
        self._reading, self._asked = reading, reading.digest
        self._store, self._format, self._redo, self._key = store, format, reading.redo, sources.key
        self._settings = digest(sources.digest, reading.digest, format)
        self._intake = Intake(store, sources, reading)
        self._seen: set[Path] = set()
        self._unchanged: set[Path] = set()
        self._positions: Counter[str | None] = Counter()
        self._taken = 0
        self._troubles: list[str] = []
        self._unreadable: list[str] = []
        self._log_warnings: list[str] = []

    def through(self, paths: Iterable[Location]) -> Ingested:
        read = [self._read(path) for path in paths]
        self._intake.flush()
        # A file is stamped only once all that came from it is safe.
        troubled = troubled_files([*self._troubles, *self._intake.unfinished])
        # A reading that had to do without its encoder is not the one that the stamps name.
        for stamps, files in read if self._reading.digest == self._asked else ():
            stamps.keep(files, troubled)
        if self._intake.waiting:
            raise self._intake.waiting
        return Ingested(
            **{str(name): count for name, count in self._intake.filing.outcomes.items()},
            unchanged_files=len(self._unchanged),
            stored=len(self._store),
            unreadable=tuple(dict.fromkeys(self._unreadable)),
            skipped=tuple(self._intake.skipped),
            warnings=(*self._intake.warnings(), *_misfits(self._store)),
            log_warnings=tuple(self._log_warnings),
        )

    def _read(self, path: Location) -> tuple[Stamps, set[Path]]:
        stamps = Stamps(path, self._store.database, self._key, self._settings)
        unchanged = set() if self._redo else stamps.unchanged() - self._seen
        self._unchanged |= unchanged
        self._seen |= unchanged
        opened = stamps.files - self._seen
        for run in self._runs(path):
            # Its id and its user may be still to come, and it would then be stored twice.
            if any(SALVAGED in warning for warning in run.warnings):
                self._failed(InputError(f"{run.source}: it is cut off, and left out until whole"))
            else:
                self._take(run)
        return stamps, opened & self._seen

    def _runs(self, path: Location) -> Iterator[Trajectory]:
        try:
            yield from load_trajectories(path, self._failed, format=self._format, seen=self._seen)
        except InputError as error:
            self._failed(error)

    def _failed(self, error: InputError) -> None:
        self._troubles.append(str(error))
        self._unreadable.append(mask_personal(str(error)))

    def _take(self, run: Trajectory) -> None:
        self._positions[run.source] += 1
        self._log_warnings += [mask_personal(f"{run.source}: {cause}") for cause in run.warnings]
        self._intake.take(run, self._positions[run.source])
        self._taken += 1
        if not self._taken % _REPORTED_EVERY:
            _log.getChild("progress").info("%s conversations read", f"{self._taken:,}")


def _misfits(store: ArenaStore) -> list[str]:
    if not store.database.rows("SELECT 1 FROM conversations WHERE propensity LIMIT 1"):
        return []
    from judge.arena.ranking import share_warnings

    return share_warnings(store.observations())


@contextmanager
def _masked_warnings() -> Iterator[None]:
    """The readers' warnings name files and quote logs, and may end in a scheduler's own log."""

    def masked(record: logging.LogRecord) -> bool:
        record.msg, record.args = mask_personal(record.getMessage()), None
        return True

    _log.addFilter(masked)
    try:
        yield
    finally:
        _log.removeFilter(masked)
