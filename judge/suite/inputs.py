"""Hashes of all that a verdict depends on. None holds a path or a time."""

import hashlib
import inspect
import os
import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from judge.fingerprints import digest, source_digest, workspace_digest
from judge.judging import Judge
from judge.preparation import Preparation, Work
from judge.store.entry import Provenance
from judge.task import Requirement, Task
from judge.workspace import Workspace

# These cannot change a verdict, or count by what `Preparation` made of them. Any other counts.
_SET_ASIDE = frozenset(
    """model base_url modules profile budget execute sandbox limits batch wait cache concurrency
    time_limit allowance panel cascade""".split()  # noqa: SIM905
)
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_LETTERS = 20
_NOT_JUDGED = {"source", "warnings", "labels"}


def settings_digest(made: Preparation, keywords: Mapping[str, Any]) -> str:
    """A hash of a judge: its model and endpoint, its modules' source, its profile and budget."""
    names = made.modules.names
    models = [member.chat.identity if member.chat else member.name for member in made.court.members]
    modules = [_module_mark(name, getattr(made.modules, slot)) for slot, name in names.items()]
    usual = inspect.signature(Judge).parameters
    unusual = {key: value for key, value in keywords.items() if value != usual[key].default}
    others = sorted(pair for pair in unusual.items() if pair[0] not in _SET_ASIDE)
    running = made.running if made.running.on else None
    judge = (made.court.name, models, modules, made.profile, made.budget, running)
    return digest(judge, others)[:_LETTERS]


class Inputs:
    """One line's inputs, as they were when its work was opened."""

    def __init__(self, task: Task, work: Work, made: Preparation, settings: str) -> None:
        self._task, self._made, self.workspace = task, made, work.workspace
        # Before the content is hashed, so that no write can fall between the two.
        self._stamps = _stamps(work.workspace)
        log = work.trajectory and work.trajectory.model_dump(exclude=_NOT_JUDGED)
        # A profile's precedents are chosen by the task's name.
        asked = (task.instruction, made.running.on and task.app, made.profile and task.name)
        self._asked = digest(asked)
        self._hashes = {
            "workspace": digest(work.workspace.given, workspace_digest(work.workspace))[:_LETTERS],
            "trajectory": digest(log)[:_LETTERS],
            "judge": (source_digest("judge") or "")[:_LETTERS],
            "settings": settings,
        }

    @cached_property
    def whole(self) -> str:
        """A hash of all that the line's result depends on."""
        return digest(self._task, self._hashes)[:_LETTERS]

    @property
    def changed(self) -> bool:
        """Whether a file has been written since the work was opened."""
        return _stamps(self.workspace) != self._stamps

    def provenance(self, requirement: Requirement, *, trusted: bool = True) -> Provenance:
        """What a verdict depends on. Weights, prerequisites and sources are only passed on."""
        own = digest(requirement.model_dump(exclude={"weight", "needs", "sources"}), self._asked)
        hashes = {"requirement": own[:_LETTERS], **self._hashes}
        if not trusted:
            hashes["workspace"] = "changed while it was judged"
        modules = dict(self._made.modules.names)
        return Provenance(model=self._made.court.name, modules=modules, hashes=hashes)


def _module_mark(name: str, module: object) -> object:
    if module is None:
        return None
    source = source_digest(type(module).__module__.partition(".")[0])
    state = _ADDRESS.sub("", repr(module))
    # As in `check=reward:model.json`, a module may be given a file.
    given = Path(name.partition(":")[2])
    content = hashlib.sha256(given.read_bytes()).hexdigest() if os.path.isfile(given) else None
    return source, state, content


def _stamps(workspace: Workspace) -> int:
    return hash(tuple(map(workspace.stamp, workspace.files)))
