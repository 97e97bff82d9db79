"""A store's entries as the lines of a suite, so that they are run, kept and resumed as any are."""

import logging
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from judge.errors import InputError
from judge.fingerprints import digest
from judge.folders import is_inside
from judge.jobs import Line
from judge.judging import Judge
from judge.models.choice import LOCAL, RULES
from judge.preparation import Preparation, Work
from judge.rejudging.judging import DECIDING, Rejudge
from judge.rejudging.record import StoredWork, stored_case
from judge.store import load_results
from judge.store.entry import Entry, Provenance
from judge.store.reading import StoredResults
from judge.store.writing import Listed, Store
from judge.suite.inputs import Inputs
from judge.suite.run import SuiteRun
from judge.suite.settings import Item, Settings
from judge.task import Requirement, Task
from judge.workspace import Workspace

log = logging.getLogger("judge")
_ONLY_QUOTES = (
    "saved results hold only the quotes that decided each verdict, which is too little to judge "
    "again. Judge the work with `judge suite FILE --out DIR`, which stores all the evidence, and "
    "give DIR here"
)


@dataclass(frozen=True)
class _StoredLine(Line):
    entry: Entry = field(kw_only=True)
    """Its result has no verdicts."""


@dataclass(frozen=True)
class Appeal(Settings):
    """The settings of a suite whose `file` is an earlier store."""

    def judge(self, kind: type[Judge] = Rejudge) -> Judge:
        return super().judge(kind)

    def take_up(self, line: Line, made: Preparation, digest: str) -> tuple[Work, Inputs]:
        assert isinstance(line, _StoredLine) and line.task and line.entry.result
        with closing(_store(self.file)) as results:
            cases = {r.id: stored_case(results, line.entry, r) for r in line.task.requirements}
        work = StoredWork(Workspace(None), None, line.entry.result, cases)
        return work, _StoredInputs(line.task, work, made, digest)


class _StoredInputs(Inputs):
    def __init__(self, task: Task, work: StoredWork, made: Preparation, settings: str) -> None:
        # Confined to stored evidence, even the same model is another judge.
        super().__init__(task, work, made, digest(settings, "stored evidence")[:20])
        self._work = work

    @cached_property
    def whole(self) -> str:
        hashes = [stored.hashes for stored in self._work.cases.values()]
        return digest(self._task, self._hashes, hashes, self._work.first)[:20]

    def provenance(self, requirement: Requirement, *, trusted: bool = True) -> Provenance:
        own = super().provenance(requirement)
        hashes = own.hashes | dict(self._work.cases[requirement.id].hashes)
        modules = self._work.first.modules | {slot: own.modules[slot] for slot in DECIDING}
        return Provenance(model=own.model, modules=modules, hashes=hashes)


def open_appeal(appeal: Appeal) -> SuiteRun:
    """Read the earlier store, and enrol its entries in the new one. Raises `InputError`."""
    with closing(_store(appeal.file)) as results:
        _check(appeal, results.folder)
        if not (lines := list(_lines(results, appeal.file))):
            raise InputError(f"{appeal.file}: the store has no entries; run the suite again")
    _warn_if_thin(lines, appeal.judge())
    listing = [Listed(line.place, line.entry.task, line.agent) for line in lines]
    with closing(Store(appeal.out)) as store:
        entries = store.enrol(results.folder, listing)
    return SuiteRun(appeal, [Item(*pair) for pair in zip(lines, entries, strict=True)])


def _store(path: Path) -> StoredResults:
    if not isinstance(results := load_results(path), StoredResults):
        raise InputError(f"{path}: {_ONLY_QUOTES}")
    return results


def _check(appeal: Appeal, folder: Path) -> None:
    if is_inside(folder, appeal.out):
        raise InputError(f"{appeal.out}: --out must be outside {folder}, which is left as it is")
    if given := [key for key in ("execute", "traces") if appeal.keywords.get(key)]:
        raise InputError(f"rejudge takes no `{given[0]}`: nothing is gathered or run")
    if slots := [slot for slot in appeal.keywords.get("modules") or () if slot not in DECIDING]:
        raise InputError(f"--module {slots[0]}: nothing is gathered; choose only check or memory")


def _lines(results: StoredResults, path: Path) -> Iterator[_StoredLine]:
    tasks: dict[Task | None, Task | None] = {}
    for entry in results.entries():
        task, problem = None, entry.problem
        try:
            task = tasks.setdefault(task := results.task(entry), task)
        except InputError:
            problem = "its stored task is damaged"
        if task is None:
            problem = f"{path}, {entry.name}: nothing to judge again: {problem or 'it has no task'}"
        bare = entry.result and entry.result.model_copy(update={"requirements": (), "traces": None})
        entry = entry.model_copy(update={"result": bare})
        yield _StoredLine(entry.name, task, agent=entry.agent, problem=problem, entry=entry)


def _warn_if_thin(lines: list[_StoredLine], judge: Judge) -> None:
    models = {line.entry.result.model for line in lines if line.entry.result}
    if judge.preparation.backend.chat and models & {LOCAL, RULES}:
        log.warning(
            "this evidence was gathered for %s. A remote model gets more files where a requirement "
            "names none, and may ask for others, so expect more unknowns than from `judge suite`",
            min(models & {LOCAL, RULES}),
        )
