"""The files that a harness writes near a log: its other parts, and its scores."""

import glob
import os
from collections.abc import Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from judge.errors import InputError
from judge.folders import is_inside
from judge.trajectories.log import Log
from judge.trajectories.values import listed, table

_LARGEST = 5_000_000

only_within: ContextVar[Sequence[Path]] = ContextVar("only_within", default=())
"""If set, the folders outside which no companion is read. One may lie above its log."""


def near(log: Log, file: Path, pattern: str) -> list[Log]:
    """The logs that a glob finds from the folder of one of this log's files."""
    way = file.parent.relative_to(log.path.parent).as_posix()
    return log.beside(pattern if way == "." else f"{glob.escape(way)}/{pattern}")


def companion(path: Path) -> dict[str, Any]:
    """The object in a small file; empty if there is none. A link is not followed."""
    if (folders := only_within.get()) and not any(is_inside(f, path.parent) for f in folders):
        return {}
    try:
        if os.path.islink(path) or not path.is_file() or path.stat().st_size > _LARGEST:
            return {}
        return table(Log(path).head[0])
    except (InputError, OSError):
        return {}


def swe_bench_reward(task: str | None, file: Path) -> float | None:
    """Whether SWE-bench's `results.json` has the task as resolved; None if it was not graded."""
    folder = file.absolute().parent
    # Newer harnesses give each task a folder, and the results stand above those.
    results = companion((folder.parent if folder.name == task else folder) / "results.json")

    def among(*keys: str) -> bool:
        return task is not None and any(task in listed(results.get(key)) for key in keys)

    if among("resolved_ids", "resolved"):
        return 1.0
    return 0.0 if among("unresolved_ids", "empty_patch_ids", "with_logs", "no_generation") else None
