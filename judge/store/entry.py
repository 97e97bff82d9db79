"""What a store holds, as its readers see it."""

from collections.abc import Iterator
from typing import Protocol

from judge.case import Case
from judge.models.chat import Call
from judge.record import Record
from judge.result import Result
from judge.snapshot import Snapshot
from judge.task import Task


class Entry(Record):
    """One line of a suite: one agent's work on one task."""

    name: str
    """Unique in its store, fit to be a folder's name, and the same when other lines come or go."""
    task: str | None = None
    agent: str | None = None
    result: Result | None = None
    """None if the line could not be judged, or has not been finished."""
    problem: str | None = None
    """Why there is no result."""


class Provenance(Record):
    """What a verdict depends on. When none of it has changed, the verdict is not made again."""

    model: str
    modules: dict[str, str]
    hashes: dict[str, str]
    """By name: `requirement`, `workspace`, `trajectory`, `judge` (its source) and `settings`."""


class Dossier(Record):
    """What stands behind one verdict."""

    provenance: Provenance
    case: Case
    calls: tuple[Call, ...] = ()
    """Each picture in them is a name for `Results.picture`."""
    snapshot: Snapshot


class Results(Protocol):
    """A suite's store, or results that were saved as files. Only a store has more than entries."""

    def entries(self) -> Iterator[Entry]:
        """Every entry, in the suite's order, read one at a time."""

    def task(self, entry: Entry) -> Task | None:
        """The task as it was when the entry was judged."""

    def dossier(self, entry: Entry, requirement: str) -> Dossier | None:
        """What stands behind the verdict on the requirement with this id."""

    def picture(self, entry: Entry, name: str) -> bytes | None:
        """The PNG or JPEG that a piece of evidence names as its `screenshot`.

        A store also gives whatever a call names, or is attached to a snapshot.
        """
