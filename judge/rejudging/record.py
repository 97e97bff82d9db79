"""All that a store holds of one entry's work, read back."""

from collections.abc import Mapping
from dataclasses import dataclass

from judge.case import Budget, Case
from judge.errors import InputError
from judge.fingerprints import digest
from judge.preparation import Work
from judge.result import Result
from judge.snapshot import Snapshot
from judge.snapshot.restored import Restored
from judge.store.entry import Entry, Results
from judge.task import Requirement

_LOST = "its stored evidence is damaged; restore a copy of the store, or judge the work again"


@dataclass(frozen=True)
class StoredCase:
    """One requirement's evidence. It has none if it was `lost`, which then says why."""

    case: Case
    work: Restored
    hashes: Mapping[str, str]
    """Of the evidence, and of the workspace and the trajectory that it came from."""
    lost: str | None = None


@dataclass(frozen=True)
class StoredWork(Work):
    """Stands for the work. `first` is its earlier result, less the verdicts."""

    first: Result
    cases: Mapping[str, StoredCase]


def stored_case(results: Results, entry: Entry, requirement: Requirement) -> StoredCase:
    """What stands behind a verdict. Damage to it costs no other."""
    try:
        return _read(results, entry, requirement)
    except (InputError, ValueError, LookupError):
        case = Case(requirement=requirement, claims=(), budget=Budget(), slots=())
        return StoredCase(case, Restored(Snapshot()), {"evidence": "lost"}, _LOST)


def _read(results: Results, entry: Entry, requirement: Requirement) -> StoredCase:
    def attached(name: str) -> bytes:
        if (content := results.picture(entry, name)) is None:
            raise LookupError(name)
        return content

    if (dossier := results.dossier(entry, requirement.id)) is None:
        raise LookupError(requirement.id)
    parts = {name: attached(name) for name in dossier.snapshot.attachments}
    work = Restored(dossier.snapshot.model_copy(update={"attached": parts}))
    # A verdict is kept when only its weight or its prerequisites change, so the task's are newer.
    changes = {"requirement": requirement, "decision": None, "precedents": ()}
    case = dossier.case.model_copy(update=changes)
    evidence = case.model_dump_json(exclude={"requirement"}), dossier.snapshot.model_dump_json()
    earlier = dossier.provenance.hashes
    hashes = {name: earlier[name] for name in ("workspace", "trajectory")}
    return StoredCase(case, work, hashes | {"evidence": digest(evidence)[:20]})
