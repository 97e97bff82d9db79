"""Throw-away copies of a workspace, which hold what the judge would see and nothing else."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from judge.errors import InputError
from judge.folders import Location, is_inside
from judge.jobs import Job
from judge.workspace import Workspace
from judge_calibration.experiments.running import seen_files

MAX_MEGABYTES = 2_000


def to_copy(job: Job, hide: Sequence[Location]) -> Workspace:
    """The files that a copy holds. Raises `InputError` if they cannot be copied."""
    workspace = seen_files(job, hide)
    if sum(workspace.files.values()) > MAX_MEGABYTES * 1_000_000:
        raise InputError(f"{job.workspace}: probes copy at most {MAX_MEGABYTES:,} MB of workspace")
    if is_inside(job.workspace, Path(tempfile.gettempdir())):
        raise InputError(f"{job.workspace}: copies would be made inside it; set TMPDIR elsewhere")
    return workspace


@contextmanager
def copied(job: Job, files: Workspace) -> Iterator[Job]:
    """The same job on a copy. It has no links, so nothing written there can land elsewhere."""
    with tempfile.TemporaryDirectory(prefix="judge-probe-") as folder:
        try:
            _fill(Path(folder), files)
        except OSError as error:
            raise InputError(f"{job.workspace}: cannot be copied ({error})") from error
        yield replace(job, workspace=Path(folder))


def _fill(root: Path, files: Workspace) -> None:
    for folder in sorted(files.folders):
        (root / folder).mkdir(parents=True, exist_ok=True)
    for path in files.files:
        # What the judge could not have read is no loss.
        with (
            suppress(PermissionError, FileNotFoundError),
            files.open(path) as original,
            (root / path).open("wb") as copy,
        ):
            shutil.copyfileobj(original, copy)
