"""The tasks and workspaces behind the items, where the user names a set."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from judge.errors import InputError
from judge.jobs import Job, load_jobs
from judge.task import Requirement
from judge.workspace import Workspace
from judge_calibration.labels.label import Item
from judge_calibration.labels.matching import Matcher

_OPEN_WORKSPACES = 8


class Work:
    """Finds an item's job in a set. `hidden` files hold verdicts, and are never shown."""

    def __init__(self, set_file: Path, items: Sequence[Item], hidden: Sequence[Path]) -> None:
        self.jobs = load_jobs(set_file)
        listed = [
            (Item(job.task.name, requirement.id, job.agent or ""), (job, requirement))
            for job in self.jobs
            for requirement in job.task.requirements
        ]
        known, times = dict(listed), Counter(item for item, _ in listed)
        matcher = Matcher(known, items, lambda item: known[item][1].text)
        self.found: dict[Item, tuple[Job, Requirement]] = {
            item: known[match]
            for item in items
            if isinstance(match := matcher.match(item), Item) and times[match] == 1
        }
        if not self.found:
            cause = f"no line matches just one run by task and agent, such as {items[0]}"
            raise InputError(f'{set_file}: {cause}; give each line its "agent"')
        self._hidden = (*hidden, *{job.task_file for job in self.jobs})

    def workspace(self, item: Item) -> Workspace | None:
        """The files that an item is about, if the set lists them."""
        found = self.found.get(item)
        return _open(found[0].workspace, self._hidden) if found else None


@lru_cache(_OPEN_WORKSPACES)
def _open(root: Path, hidden: tuple[Path, ...]) -> Workspace:
    return Workspace(root, hidden)
