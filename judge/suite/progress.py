"""Tell the user how far a suite has got, and how long the rest will take."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from judge.cli.console import say
from judge.masking import mask
from judge.suite.settings import Item, Outcome
from judge.text import counted

_MOST_COMPLAINTS = {"bad": 50, "judged": 5}
_ENOUGH_VERDICTS = 100
_SHORTEST_GAP, _LONGEST_GAP = 5.0, 300.0


class Progress:
    """Counts outcomes. A line that is judged again counts once."""

    def __init__(self, items: Sequence[Item], clock: Callable[[], float] = time.monotonic) -> None:
        self._total, self._left = len(items), sum(item.size for item in items)
        self._clock, self._started = clock, clock()
        self._errors: dict[str, int] = {}
        self._made = 0
        self._said: set[str] = set()
        self._complaints: Counter[str] = Counter()

    @property
    def done(self) -> int:
        """How many lines have been dealt with."""
        return len(self._errors)

    @property
    def seconds(self) -> float:
        """The time since the start."""
        return self._clock() - self._started

    def note(self, outcome: Outcome) -> None:
        """Count an outcome, and pass on what went wrong in it unless that is old news."""
        item = outcome.item
        if outcome.state in ("taken", "stopped"):
            return
        self._left -= item.size * (item.entry.id not in self._errors)
        self._errors[item.entry.id] = len(outcome.errors)
        self._made += item.size if outcome.state == "waiting" else outcome.made
        for error in outcome.errors:
            self._complain(outcome, error)

    @property
    def counts(self) -> str:
        """As in "12 of 40 lines, 1 error"."""
        errors = sum(self._errors.values())
        lines = f"{self.done:,} of {counted(self._total, 'line')}"
        return f"{lines}, {counted(errors, 'error')}" if errors else lines

    def __str__(self) -> str:
        # Verdicts that were already stored say nothing of the pace, and nor do the first few.
        if not self._left or self._made < min(_ENOUGH_VERDICTS, self._left / 10):
            return self.counts
        return f"{self.counts}, about {duration(self.seconds * self._left / self._made)} left"

    def _complain(self, outcome: Outcome, error: str) -> None:
        most, count = _MOST_COMPLAINTS[outcome.state], self._complaints[outcome.state]
        if error not in self._said and count <= most:
            self._said.add(error)
            self._complaints[outcome.state] += 1
            where = "" if outcome.state == "bad" else f"{outcome.item.line.place}: "
            rest = "there are more like these; --json and `judge report` list them all"
            say(f"warning: {mask(where + error) if count < most else rest}")


@contextmanager
def shown(items: Sequence[Item]) -> Iterator[Callable[[Outcome], None]]:
    """Yield a function to call with each outcome: a bar on a terminal, else ever rarer lines."""
    progress = Progress(items)
    with _bar(progress, len(items)) if sys.stderr.isatty() else _lines(progress) as redraw:

        def note(outcome: Outcome) -> None:
            progress.note(outcome)
            redraw()

        yield note


@contextmanager
def _lines(progress: Progress) -> Iterator[Callable[[], None]]:
    due = _SHORTEST_GAP

    def redraw() -> None:
        nonlocal due
        if progress.done and progress.seconds >= due:
            due = progress.seconds + min(max(_SHORTEST_GAP, progress.seconds / 5), _LONGEST_GAP)
            say(f"Judged {progress}")

    yield redraw
    if progress.done:
        say(f"Went through {progress.counts}, in {duration(progress.seconds)}")


@contextmanager
def _bar(progress: Progress, total: int) -> Iterator[Callable[[], None]]:
    from rich import progress as bars
    from rich.console import Console

    columns = (bars.SpinnerColumn(), "Judging", bars.BarColumn(), "{task.description}")
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        job = bar.add_task(str(progress), total=total)
        yield lambda: bar.update(job, completed=progress.done, description=str(progress))


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, seconds):.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
