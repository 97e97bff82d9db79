"""Judge two workspaces on one task, so that they can be compared."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from judge.cli import console
from judge.errors import InputError
from judge.folders import make_folder, refuse_inside
from judge.judging import Judge
from judge.saved import RESULT, TRACES, as_saved
from judge.task import Task
from judge.waiting import all_that_are_ready
from judge_calibration.battles.builds import Build, name_of


def check_places(workspaces: Sequence[Path], written: dict[str, Path | None]) -> None:
    """Both at the start, so that the first is not paid for when the second is misspelt."""
    for workspace in workspaces:
        if not workspace.is_dir():
            raise InputError(f"{workspace}: with --task, A and B are workspaces; this is no folder")
        for option, path in written.items():
            if path:
                refuse_inside(workspace, path, option)


@contextmanager
def judged(
    judge: Judge, task: Task, task_file: Path, workspaces: Sequence[Path], out: Path | None
) -> Iterator[list[Build]]:
    """The runs are kept in `out`/a and `out`/b. With no `out`, traces last as long as the block."""
    with TemporaryDirectory(prefix="judge-compare-") as scratch:
        folders = [make_folder((out or Path(scratch)) / side) for side in "ab"]
        sides = zip(workspaces, _names(workspaces), folders, strict=True)
        yield all_that_are_ready(partial(_run, judge, task, task_file, *side) for side in sides)


def _names(workspaces: Sequence[Path]) -> list[str]:
    """The first level, from the end, at which the paths differ: one/app and two/app."""
    levels = zip(*([w, *w.absolute().parents] for w in workspaces), strict=False)
    names = ([name_of(folder) for folder in level] for level in levels)
    return next((n for n in names if len(set(n)) > 1 and all(n)), list(map(name_of, workspaces)))


def _run(
    judge: Judge, task: Task, task_file: Path, workspace: Path, name: str, folder: Path
) -> Build:
    with console.progress(len(task.requirements)) as tick:
        result = judge.run(
            task,
            workspace,
            agent=name,
            hide=[task_file],
            on_result=lambda r: tick(f"{name}: {r.id} {r.verdict}"),
            record=folder / TRACES,
        )
    console.save(folder / RESULT, as_saved(result))
    return Build(result, name, workspace)
