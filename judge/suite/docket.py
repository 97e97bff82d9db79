"""One line's verdicts: those that the store already holds, and the new ones as they are made."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from judge.case import Case
from judge.context import Context
from judge.fingerprints import files_digest
from judge.hearing import Docket, Hearing
from judge.models.journal import journal
from judge.recorder import Recorder
from judge.result import RequirementResult
from judge.snapshot import take_snapshot
from judge.snapshot.attachments import attachment, detached
from judge.store.entry import Dossier, Provenance
from judge.store.reading import Filed
from judge.store.writing import Enrolled, Store, key_of
from judge.suite.inputs import Inputs
from judge.suite.ledger import Account, Ledger
from judge.suite.turnstile import Turnstile
from judge.task import Requirement, Task
from judge.trace import Trace

log = logging.getLogger("judge")


class StoreDocket(Docket):
    """The docket of one entry in a store."""

    def __init__(
        self,
        store: Store,
        entry: Enrolled,
        task: Task,
        inputs: Inputs,
        turnstile: Turnstile,
        account: Account,
    ) -> None:
        self._store, self._entry, self._inputs = store, entry, inputs
        self._turnstile, self._account = turnstile, account
        self.behind: dict[str, Provenance] = {r.id: inputs.provenance(r) for r in task.requirements}
        self.settled = True
        """Whether the verdicts will all stand for as long as `inputs.whole` does."""
        self._known: dict[str, RequirementResult] = {}
        self._ledgers: dict[str, Ledger] = {}

    def open(self, context: Context) -> None:
        """Find the verdicts that stand, and put back the traces that they quote."""
        for id, provenance in self.behind.items():
            filed = self._store.known(self._entry, provenance)
            if filed and filed.unlisted == self._hashed(filed.unlisted):
                self._known[id] = filed.result
                self.settled &= not filed.unlisted
                for trace in filter(None, map(self._store.attached, filed.traces)):
                    self._put_back(Trace.model_validate_json(trace), context.traces)

    def known(self, requirement: Requirement) -> RequirementResult | None:
        result = self._known.get(requirement.id)
        sources = tuple(source.masked() for source in requirement.sources)
        passed_on = {"weight": requirement.weight, "needs": requirement.needs, "sources": sources}
        return result and result.model_copy(update=passed_on)

    @contextmanager
    def attend(self, requirement: Requirement) -> Iterator[None]:
        key = key_of(self.behind[requirement.id])
        ledger = Ledger(self._store, self._entry, key, self._turnstile, self._account)
        self._ledgers[requirement.id] = ledger
        token = journal.set(ledger)
        try:
            yield
        finally:
            journal.reset(token)

    def enter(self, hearing: Hearing) -> None:
        result, case, context = hearing.result, hearing.case, hearing.context
        snapshot, unlisted = take_snapshot(case, context), self._hashed(_paths(case))
        if changed := self._inputs.changed:
            log.warning("%s changed while it was judged", context.workspace.root)
            self.behind[result.id] = self._inputs.provenance(case.requirement, trusted=False)
        if changed or unlisted or result.verdict == "error":
            self.settled = False
        if result.verdict == "error":
            self._ledgers[result.id].give_up()
        provenance, traces = self.behind[result.id], _traces(case, context)
        calls, shown = detached(hearing.calls)
        dossier = Dossier(provenance=provenance, case=case, calls=calls, snapshot=snapshot)
        ran = dict(map(attachment, traces))
        filed = Filed(result=result, dossier=dossier, traces=tuple(ran), unlisted=unlisted)
        pictures = filter(None, map(context.traces.picture, _pictures(traces)))
        attached = snapshot.attached | shown | ran
        self._store.keep(self._entry, filed, {*pictures, *attached.values()})
        with self._account.lock:
            self._account.made += 1

    def _put_back(self, trace: Trace, recorder: Recorder) -> None:
        for picture in filter(None, map(self._store.attached, _pictures([trace]))):
            recorder.keep_picture(picture)
        recorder.keep(trace)

    def _hashed(self, paths: Iterable[str]) -> dict[str, str]:
        """The workspace's hash leaves out folders of dependencies, but a requirement may not."""
        workspace = self._inputs.workspace
        unlisted = filter(workspace.is_unlisted, paths)
        return {path: files_digest(workspace, [path])[:20] for path in unlisted}


def _paths(case: Case) -> set[str]:
    named = (path for match in case.matches for path in (match.path, match.named))
    return {*filter(None, named), *(item.source for item in case.evidence if item.step is None)}


def _traces(case: Case, context: Context) -> tuple[Trace, ...]:
    quoted = {item.source for item in case.evidence if item.observed}
    return tuple(trace for trace in context.traces.all() if trace.name in quoted)


def _pictures(traces: Iterable[Trace]) -> set[str]:
    return {step.screenshot for trace in traces for step in trace.steps if step.screenshot}
