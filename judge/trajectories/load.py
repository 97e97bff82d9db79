"""Read the runs in a file, a folder or an archive."""

import logging
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from judge.errors import InputError
from judge.trajectories.reading import Loader, S
from judge.trajectories.reading import Sink as Sink
from judge.trajectories.selection import selected
from judge.trajectories.source import Source, real
from judge.trajectories.walk import OnError as OnError
from judge.trajectories.walk import Walk
from judge.trajectory import Step, Trajectory

_log = logging.getLogger("judge")


def stream_trajectories(
    path: str | os.PathLike[str],
    sink: Callable[[], S],
    on_error: OnError | None = None,
    *,
    format: str | None = None,
    seen: set[Path] | None = None,
) -> Iterator[tuple[Trajectory, S]]:
    """Each run with no steps in it, and the sink that its steps went to.

    Calls that share the set `seen` read each log once, however their paths overlap.
    """
    loader, seen = Loader(sink, format), set() if seen is None else seen
    yield from Walk(loader, on_error or _warn, seen).runs(_source(path))
    seen |= loader.claimed


def load_trajectories(
    path: str | os.PathLike[str],
    on_error: OnError | None = None,
    *,
    format: str | None = None,
    seen: set[Path] | None = None,
) -> Iterator[Trajectory]:
    """Every run in a file, a folder or an archive, one at a time.

    A file that fails inside a folder or an archive goes to `on_error`, or else gives a warning.
    `format` names the reader, where the log's shape should not decide. Files in `seen` are passed
    over, and those that are read are added to it.
    """
    for run, steps in stream_trajectories(path, _Kept, on_error, format=format, seen=seen):
        yield run.model_copy(update={"steps": tuple(steps)})


def load_trajectory(
    path: str | os.PathLike[str], select: str | None = None, *, format: str | None = None
) -> Trajectory:
    """Read one run of an agent. Raises `InputError`, which names the file, place and cause.

    Among several runs, `select` is one's id, its task, `task/trial`, or `#N` for its position.
    """
    run = selected(load_trajectories(path, format=format), select, _source(path))
    if not run.steps:
        raise _source(path).error("the run has no steps")
    return run


class _Kept(list[Step]):
    add = list.append


def _source(path: str | os.PathLike[str]) -> Source:
    # Readers take names from a folder and its parents, which "." and ".." would hide.
    whole = real(Path(path)) if os.path.isdir(path) else Path(path).absolute()
    return Source(whole, str(Path(path)))


def _warn(error: InputError) -> None:
    _log.warning("%s", error)
