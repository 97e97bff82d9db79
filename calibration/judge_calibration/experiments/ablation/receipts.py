"""Beside each result, a record of what it came from and what it cost, so that it can be reused."""

import hashlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal

from judge.cli.console import save
from judge.fingerprints import digest, workspace_digest
from judge.folders import Location
from judge.jobs import Job
from judge.record import Record
from judge.result import Result
from judge.saved import RESULT
from judge.trajectories import load_trajectory
from judge_calibration.experiments.meter import Cost
from judge_calibration.experiments.running import save_result, seen_files

RECEIPT = ".receipt"


class Receipt(Record):
    """Hashes of everything behind a result and of the result itself, and its cost."""

    format: Literal[1] = 1
    inputs: str
    result: str
    cost: Cost


def store(folder: Path, inputs: str, result: Result, cost: Cost) -> None:
    """Save a result, and then its receipt."""
    save_result(folder, result)
    receipt = Receipt(inputs=inputs, result=digest(result.model_dump_json()), cost=cost)
    save(folder / RECEIPT, receipt.model_dump_json(indent=2) + "\n")


def stored(folder: Path, inputs: str) -> tuple[Result, Cost] | None:
    """The result of exactly these inputs, if it is there, intact, and nothing broke in it."""
    try:
        receipt = Receipt.model_validate_json((folder / RECEIPT).read_bytes())
        result = Result.model_validate_json((folder / RESULT).read_bytes())
    except (OSError, ValueError):
        return None
    same = (receipt.inputs, receipt.result) == (inputs, digest(result.model_dump_json()))
    broke = (r.verdict == "error" or any(s.failure for s in r.steps) for r in result.requirements)
    return (result, receipt.cost) if same and not any(broke) else None


def job_digest(job: Job, hide: Sequence[Location]) -> str:
    """A hash of all that a judge is shown. Raises `InputError` if some of it cannot be read."""
    workspace = seen_files(job, hide)
    trajectory = job.trajectory and load_trajectory(job.trajectory)
    return digest(job.task, job.agent, workspace_digest(workspace), trajectory)


def code_digest(packages: Iterable[str]) -> str:
    """A hash of the source and the fitted weights in some imported packages, and in the judge."""
    homes = (getattr(sys.modules.get(name), "__file__", None) for name in {"judge", *packages})
    return digest(sorted(_home_digest(Path(home)) for home in homes if home))


def _home_digest(home: Path) -> str:
    return digest([hashlib.sha256(file.read_bytes()).digest() for file in sorted(_files(home))])


def _files(home: Path) -> Iterator[Path]:
    if home.stem != "__init__":
        yield home
        return
    for pattern in ("*.py", "*.json"):
        yield from home.parent.rglob(pattern)
