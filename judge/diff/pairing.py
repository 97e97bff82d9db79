"""Which run on one side answers to which on the other, and likewise for their requirements."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from judge.errors import InputError
from judge.report.summary import agent_of, task_of
from judge.result import RequirementResult
from judge.store.entry import Entry, Results
from judge.text import listed

T = TypeVar("T")
Verdicts = tuple[RequirementResult, RequirementResult]


@dataclass(frozen=True)
class Line:
    """An entry, under the names by which it is paired."""

    entry: Entry
    task: str | None
    agent: str | None

    @property
    def verdicts(self) -> tuple[RequirementResult, ...]:
        """None at all if the line was not judged."""
        return self.entry.result.requirements if self.entry.result else ()


@dataclass(frozen=True)
class Matching(Generic[T]):
    """Pairs, and what is left of each side."""

    pairs: list[tuple[T, T]]
    removed: list[T]
    added: list[T]


def lines_of(results: Results, agent: str | None) -> list[Line]:
    """One agent's lines, or everyone's."""
    lines, others = [], {}
    for entry in results.entries():
        if (own := agent_of(entry)) == agent or agent is None:
            lines.append(Line(_trimmed(entry), task_of(entry), own))
        elif own:
            others[own] = True
    if agent is not None and not lines:
        known = f"the agents are {listed(others)}" if others else "no result names its agent"
        raise InputError(f"no run is by the agent {agent}; {known}")
    return lines


def pair_lines(before: Sequence[Line], after: Sequence[Line]) -> Matching[Line]:
    """By task and agent. Trials go one to one, which makes the sides interchangeable for a test."""
    alone = all(len(agents_in(side)) < 2 for side in (before, after))

    def work(line: Line) -> Hashable:
        return line.task, None if alone else line.agent

    def questions(line: Line) -> Hashable:
        # Two tasks may have one name.
        return work(line), frozenset(verdict.text for verdict in line.verdicts)

    keys: list[Callable[[Line], Hashable]] = [
        lambda line: (questions(line), line.entry.name),
        questions,
        lambda line: (work(line), line.entry.name),
        work,
    ]
    return _match(before, after, keys)


def agents_in(lines: Sequence[Line]) -> set[str | None]:
    """A line that is too damaged to name its agent is no sign of another one."""
    return {line.agent for line in lines if line.agent or line.entry.result}


def pair_requirements(before: Line, after: Line) -> Matching[RequirementResult]:
    """By wording before id, since a requirement that is put in renumbers those after it."""
    keys: list[Callable[[RequirementResult], Hashable]] = [
        lambda verdict: (verdict.id, verdict.text),
        wording,
        lambda verdict: verdict.id,
    ]
    return _match(before.verdicts, after.verdicts, keys)


def wording(verdict: RequirementResult) -> str:
    """A requirement's text, however its lines were broken."""
    return " ".join(verdict.text.split())


def _match(
    before: Sequence[T], after: Sequence[T], keys: Sequence[Callable[[T], Hashable]]
) -> Matching[T]:
    """Each key pairs what the ones before it left over. Equals are paired in order."""
    old, new, pairs = dict(enumerate(before)), dict(enumerate(after)), {}
    for key in keys:
        waiting = defaultdict[Hashable, deque[int]](deque)
        for at, item in old.items():
            waiting[key(item)].append(at)
        for at, item in list(new.items()):
            if equals := waiting[key(item)]:
                pairs[at] = old.pop(equals.popleft()), new.pop(at)
    return Matching([pairs[at] for at in sorted(pairs)], list(old.values()), list(new.values()))


def _trimmed(entry: Entry) -> Entry:
    """Both sides are held in memory, and most of a result is how its verdicts came about."""
    if entry.result is None:
        return entry
    bare = tuple(
        verdict.model_copy(update={"claims": (), "steps": ()})
        for verdict in entry.result.requirements
    )
    return entry.model_copy(
        update={"result": entry.result.model_copy(update={"requirements": bare})}
    )
