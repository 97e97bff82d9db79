"""What `judge miniset next` says. It loads no table library, since it is run for every task."""

from judge.miniset.newcomers import Rank
from judge.miniset.steering import Step, Steps
from judge.text import counted, printable

_REASONS = {
    "size": "done, with as many results as were wanted",
    "width": "done, with an interval as narrow as was wanted",
    "nothing left": "done, with no task left",
}


def as_text(steps: Steps) -> str:
    """A line for each agent, and under it what to do."""
    return "\n".join(printable(line) for step in steps.agents for line in _lines(step))


def place(rank: Rank) -> str:
    """As in "12 of 135 (4 to 31)"."""
    return f"{rank.value} of {rank.of} ({rank.low} to {rank.high})"


def _lines(step: Step) -> list[str]:
    standing = f"{step.score.text('percent')}, rank {place(step.rank)}"
    to_do = [_REASONS[step.reason]] if step.reason else [f"next: {task}" for task in step.batch]
    head = f"{step.agent}: {standing}, from {counted(step.results, 'result')}"
    return [head, *(f"  {line}" for line in to_do)]
