"""Read a store."""

import logging
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from judge.record import Record
from judge.result import RequirementResult, Result
from judge.store.database import Database, StoreDamaged
from judge.store.entry import Dossier, Entry
from judge.store.parts import R, content_of, record_in
from judge.task import Task

log = logging.getLogger("judge")
RUNS = "runs"
_UNFINISHED = "it has not been judged yet; run the suite again"
_DAMAGED = "its stored result is damaged; run the suite again"


class Filed(Record):
    """One verdict, as the store holds it."""

    result: RequirementResult
    dossier: Dossier
    traces: tuple[str, ...] = ()
    """The attachments that hold what was run for it, with the plans that a snapshot leaves out."""
    unlisted: dict[str, str] = {}  # noqa: RUF012
    """The hash of each file that it looked at in a folder of dependencies."""


class StoredResults:
    """The `Results` in a store, which a suite may be adding to."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.folder = database.path.parent

    def entries(self) -> Iterator[Entry]:
        """Every entry, in the suite's order, read one at a time."""
        rows = self._database.rows("SELECT entry FROM listings ORDER BY source, place")
        return filter(None, (self.entry(id) for (id,) in dict.fromkeys(rows)))

    def entry(self, id: str) -> Entry | None:
        """The entry that was enrolled under this id, unless it has left since."""
        query = "SELECT name, task, agent, problem, result FROM entries WHERE id = ?"
        for name, task, agent, problem, held in self._database.rows(query, id):
            result = self._result(name, held) if held else None
            problem = None if result else problem or (_DAMAGED if held else _UNFINISHED)
            return Entry(name=name, task=task, agent=agent, result=result, problem=problem)
        return None

    def task(self, entry: Entry) -> Task | None:
        """The task as it was when the entry was judged, masked."""
        part = self._first("SELECT task_part FROM entries WHERE name = ?", entry.name)
        return record_in(self._database, Task, part) if part else None

    def dossier(self, entry: Entry, requirement: str) -> Dossier | None:
        """What stands behind the verdict on the requirement with this id."""
        query = """SELECT part FROM entries, json_each(verdict_keys) AS own, verdicts
            WHERE name = ? AND own.key = ? AND verdicts.key = own.value AND entry = entries.id"""
        part = self._first(query, entry.name, requirement)
        filed = self._sound(Filed, part) if part else None
        return filed.dossier if filed else None

    def picture(self, entry: Entry, name: str) -> bytes | None:
        """The PNG or JPEG that a piece of evidence names as its `screenshot`."""
        return self.attached(name)

    def attached(self, name: str) -> bytes | None:
        """A picture or a trace, whoever's it is: its name holds its hash."""
        return content_of(self._database, PurePosixPath(name).stem)

    def folder_of(self, name: str) -> Path:
        """Where an entry's result and traces are saved as files."""
        return self.folder / RUNS / name

    def close(self) -> None:
        """Let go of the file."""
        self._database.close()

    def _result(self, name: str, held: bytes) -> Result | None:
        result = self._sound(Result, held)
        if result is None or result.traces is None:
            return result
        traces = self.folder_of(name).absolute() / result.traces
        return result.model_copy(update={"traces": str(traces)})

    def _sound(self, kind: type[R], held: str | bytes) -> R | None:
        """A record that is damaged costs only itself."""
        try:
            return record_in(self._database, kind, held)
        except StoreDamaged:
            log.warning("%s: a record is damaged, and is left out", self._database.path)
            return None

    def _first(self, query: str, *values: object) -> Any:
        return next((row[0] for row in self._database.rows(query, *values)), None)
