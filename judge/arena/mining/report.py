"""What a mining made, and what it could not use."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from judge.arena.mining.files import Outcome
from judge.record import Record
from judge.task import Requirement, Source
from judge.text import counted, listed
from judge.usage import Usage

_SHOWN = 10


class MinedRequirement(Requirement):
    """A requirement, with how many stand behind it in its task."""

    conversations: int
    users: int


class MinedTask(Record):
    """One task file."""

    file: str
    outcome: Outcome
    """`edited` means that the file was left as it is, and so differs from this."""
    standing: bool
    instruction: str
    requirements: tuple[MinedRequirement, ...]


class Mined(Record):
    """What `judge arena mine --json` prints."""

    format: Literal[1] = 1
    model: str
    conversations: int
    """Those that pass the filters."""
    complaints: int
    """Their turns that complain or correct."""
    uncheckable: tuple[Source, ...]
    """Those of the turns that gave no requirement."""
    superseded: int
    rare: int
    """Requirements that were made in too few conversations."""
    contested: tuple[str, ...]
    unsupported: int = 0
    """A model's requirements whose quote, names or numbers are not in the conversation."""
    failed: int = 0
    """Conversations that the rules mined, since the model gave no usable reply."""
    tasks: tuple[MinedTask, ...]
    left_over: tuple[str, ...]
    usage: Usage = Usage()

    def lines(self) -> Iterator[str]:
        """For a terminal."""
        yield (
            f"Complaints and corrections: {self.complaints:,}, in "
            f"{counted(self.conversations, 'conversation')}. Mined by {self.model}."
        )
        yield from (f"  {count:,} {cause}" for cause, count in self._losses().items() if count)
        yield from self._tasks() if self.tasks else ["No task was written."]
        if edited := [task.file for task in self.tasks if task.outcome == "edited"]:
            yield f"Edited, so left alone: {listed(edited)}"
        if self.contested:
            yield f"Not standing, since as many users ask otherwise: {listed(self.contested)}"
        if self.left_over:
            yield f"From an earlier mining, and not made by this one: {listed(self.left_over, 3)}"

    def _losses(self) -> dict[str, int]:
        return {
            "gave no requirement (--json lists them)": len(self.uncheckable),
            "superseded by a later correction": self.superseded,
            "below --min-count": self.rare,
            "of the model's dropped: the conversation does not bear them out": self.unsupported,
        }

    def _tasks(self) -> Iterator[str]:
        for task in self.tasks[:_SHOWN]:
            yield from ("", task.file)
            for r in task.requirements[:_SHOWN]:
                yield f"  {r.conversations:>4,}x  {'Must be false: ' * r.negate}{r.text}"
        outcomes = Counter(task.outcome for task in self.tasks)
        total = sum(len(task.requirements) for task in self.tasks)
        yield ""
        yield (
            f"{counted(total, 'requirement')} in {counted(len(self.tasks), 'task')}: "
            f"{', '.join(f'{count:,} {outcome}' for outcome, count in outcomes.items())}. "
            "Read them, then use `judge run FILE -w WORKSPACE`."
        )
