"""Compare two sets of results."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from judge.diff import causes
from judge.diff.pairing import (
    Line,
    Matching,
    Verdicts,
    agents_in,
    lines_of,
    pair_lines,
    pair_requirements,
    wording,
)
from judge.diff.report import Cause, Change, Diff, Edit, Finding, Kind, State, Unpaired
from judge.diff.scoring import Shift, comparisons, shift
from judge.errors import InputError
from judge.masking import mask, mask_json
from judge.report.summary import problem_of
from judge.result import RequirementResult, Result
from judge.store.entry import Results
from judge.text import listed

_JUDGES_OWN = {"model", "modules", "settings", "release"}


def diff_results(before: Results, after: Results, agents: tuple[str, str] | None = None) -> Diff:
    """What changed from `before` to `after`. `agents` keeps one agent's runs from each."""
    old, new = map(lines_of, (before, after), agents or (None, None))
    lines = pair_lines(old, new)
    if not lines.pairs and (not new or any(line.verdicts for line in new)):
        raise InputError(_nothing_shared(old, new))
    pairs = [
        _Pair(first, second, (first.entry.result, second.entry.result))
        for first, second in lines.pairs
        if first.entry.result and second.entry.result
    ]
    changes = [change for pair in pairs for change in pair.changes(before, after)]
    changes.sort(key=lambda c: (get_args(Kind).index(c.kind), c.after.verdict == "pass"))
    overall, each = comparisons([found for pair in pairs if (found := pair.shift())])
    return Diff(
        overall=overall,
        agents=each,
        changes=tuple(changes),
        unchanged=sum(len(pair.requirements.pairs) for pair in pairs) - len(changes),
        requirements=tuple(dict.fromkeys(edit for pair in pairs for edit in pair.edits())),
        lines=tuple(_unpaired(lines)),
        errors=sum(v.verdict == "error" for line in new for v in line.verdicts)
        + sum(line.entry.result is None for line in new),
        notes=tuple(_notes(pairs, changes)),
    )


@dataclass(frozen=True)
class _Pair:
    """Two runs that were both judged."""

    old: Line
    new: Line
    results: tuple[Result, Result]

    @cached_property
    def requirements(self) -> Matching[RequirementResult]:
        return pair_requirements(self.old, self.new)

    def shift(self) -> Shift | None:
        alike = (both for both in self.requirements.pairs if not _reworded(both))
        return shift(self.new.task or "", self.new.agent, alike)

    def changes(self, before: Results, after: Results) -> Iterator[Change]:
        for first, second in self.requirements.pairs:
            if first.verdict != second.verdict:
                yield Change(
                    task=self.new.task,
                    agent=self.new.agent,
                    line=mask(self.new.entry.name),
                    kind=_kind(first, second),
                    causes=tuple(self._causes(before, after, (first, second))),
                    before=_finding(first),
                    after=_finding(second),
                )

    def edits(self) -> Iterator[Edit]:
        task, found = self.new.task, self.requirements
        for first, second in filter(_reworded, found.pairs):
            yield Edit(task=task, id=second.id, before=mask(first.text), after=mask(second.text))
        yield from (
            Edit(task=task, id=r.id, before=mask(r.text), after=None) for r in found.removed
        )
        yield from (Edit(task=task, id=r.id, before=None, after=mask(r.text)) for r in found.added)

    def _causes(self, before: Results, after: Results, both: Verdicts) -> list[Cause]:
        first = before.dossier(self.old.entry, both[0].id)
        if first and (second := after.dossier(self.new.entry, both[1].id)):
            return causes.recorded(first.provenance, second.provenance)
        return causes.apparent(*self.results, _reworded(both))


def _reworded(both: Verdicts) -> bool:
    return wording(both[0]) != wording(both[1])


def _kind(first: RequirementResult, second: RequirementResult) -> Kind:
    verdicts = (first.verdict, second.verdict)
    if "error" in verdicts:
        return "error"
    if "unknown" in verdicts:
        return "unsettled"
    if _reworded((first, second)):
        return "reworded"
    return "regressed" if second.verdict == "fail" else "fixed"


def _finding(verdict: RequirementResult) -> Finding:
    shown = verdict.model_dump(mode="json", include=set(Finding.model_fields))
    return Finding.model_validate(mask_json(shown))


def _unpaired(lines: Matching[Line]) -> Iterator[Unpaired]:
    old = [*(first for first, second in lines.pairs if second.verdicts), *lines.removed]
    new = [*(second for _, second in lines.pairs), *lines.added]
    # A line that has no result may not say what its task is, and so is not known to be new or gone.
    states = (
        [line for line in new if not line.verdicts],
        [line for line in lines.removed if line.verdicts],
        [line for line in old if not line.verdicts],
        [line for line in lines.added if line.verdicts],
    )
    for state, own in zip(get_args(State), states, strict=True):
        for line in own:
            names = {"name": mask(line.entry.name), "task": line.task, "agent": line.agent}
            problem = None if line.verdicts else problem_of(line.entry)
            yield Unpaired.model_validate({**names, "state": state, "problem": problem})


def _notes(pairs: Sequence[_Pair], changes: Sequence[Change]) -> Iterator[str]:
    if any(pair.old.agent != pair.new.agent for pair in pairs):
        yield "Each side has one agent, so they are paired although their names differ."
    if max(Counter((p.new.task, p.new.agent) for p in pairs).values(), default=0) > 1:
        yield "Trials of a task are paired one to one, so a change between two may be luck."
    if any(_JUDGES_OWN.intersection(change.causes) for change in changes):
        yield "The judge differs between the sides, so a change may be its doing, not the agent's."


def _nothing_shared(old: Sequence[Line], new: Sequence[Line]) -> str:
    tasks = [dict.fromkeys(line.task for line in side if line.task) for side in (old, new)]
    if not tasks[0].keys() & tasks[1].keys():
        first, second = (listed(own, 3) or "none" for own in tasks)
        return f"the two sides share no task: the first has {first}, and the second has {second}"
    first, second = (listed(sorted(a or "no name" for a in agents_in(s)), 5) for s in (old, new))
    return (
        f"no agent did the same task on both sides: the first has {first}, and the second has "
        f"{second}; choose a pair with --agent OLD --agent NEW"
    )
