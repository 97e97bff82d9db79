"""The `memory` module. It stores sealed evidence; the judge decides what to trust."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from judge.context import Context
from judge.profile import Precedent
from judge.result import RequirementResult
from judge.shelf import Shelf
from judge.task import Requirement
from judge_modules.memory.precedents import nearest


@dataclass(frozen=True)
class _WithPrecedents:
    most_precedents: int = field(default=8, kw_only=True)

    def precedents(self, requirement: Requirement, context: Context) -> Sequence[Precedent]:
        return nearest(requirement, context, self.most_precedents)


@dataclass(frozen=True)
class DiskMemory(_WithPrecedents):
    """Keeps checked evidence in SQLite, in the cache folder, for later runs on the same work."""

    def recall(self, key: str, context: Context) -> str | None:
        entry = Shelf(context.cache, "memory").get([key]).get(key)
        return None if entry is None else entry.decode(errors="replace")

    def keep(self, key: str, entry: str, context: Context) -> None:
        Shelf(context.cache, "memory").put({key: entry.encode()})

    def quarantine(self, key: str, context: Context) -> None:
        shelf = Shelf(context.cache, "memory")
        Shelf(context.cache, "quarantine").put(shelf.get([key]))
        shelf.remove(key)


@dataclass(frozen=True)
class ProcessMemory(_WithPrecedents):
    """Keeps checked evidence for as long as its `Judge` lives, and writes none of it to disk."""

    entries: dict[str, str] = field(default_factory=dict, repr=False)

    def recall(self, key: str, context: Context) -> str | None:
        return self.entries.get(key)

    def keep(self, key: str, entry: str, context: Context) -> None:
        self.entries[key] = entry

    def quarantine(self, key: str, context: Context) -> None:
        self.entries.pop(key, None)


@dataclass(frozen=True)
class VerdictMemory(DiskMemory):
    """EXPERIMENTAL, and unsafe for grading: shows `check` the judge's earlier verdicts on the work.

    This is the memory of the original Agent-as-a-Judge. One wrong verdict can cause others, and
    the order of the requirements matters.
    """

    def learn(self, result: RequirementResult, context: Context) -> None:
        if result.verdict in ("pass", "fail"):
            verdict: Literal["pass", "fail"] = "pass" if result.verdict == "pass" else "fail"
            _heard(context).append(
                Precedent(
                    task=context.task,
                    requirement=result.text,
                    verdict=verdict,
                    note=result.reason,
                    by="judge",
                )
            )

    def precedents(self, requirement: Requirement, context: Context) -> Sequence[Precedent]:
        return [*_heard(context), *super().precedents(requirement, context)]


def _heard(context: Context) -> list[Precedent]:
    return context.once(VerdictMemory, list)
