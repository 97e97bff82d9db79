"""Take a judge through a set of jobs."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import TypeVar

from judge.cli.console import refuse_overwrite_by_page, save
from judge.errors import InputError, WaitingForBatch
from judge.folders import Location, refuse_inside
from judge.jobs import Job
from judge.judging import Judge
from judge.result import RequirementResult, Result
from judge.saved import RESULT, as_saved
from judge.store.names import Names
from judge.task import Requirement
from judge.waiting import all_that_are_ready
from judge.workspace import Workspace

T = TypeVar("T")


def run_jobs(
    judge: Judge,
    jobs: Sequence[Job],
    out: Path | None = None,
    *,
    hide: Sequence[Location] = (),
    on_done: Callable[[Result], None] = lambda result: None,
) -> tuple[Result, ...]:
    """Each job's result, in order, saved under `out` as soon as it is made.

    Files in `hide`, such as labels, are no part of any work. `WaitingForBatch` is raised only
    after every job has been tried, so that one batch holds every request that is ready.
    """

    def run(job: Job, folder: str) -> Result:
        result = run_job(judge, job, hide)
        if out:
            save_result(out / folder, result)
        on_done(result)
        return result

    make_room(jobs, out)
    named = zip(jobs, folder_names(jobs), strict=True)
    return tuple(all_that_are_ready(partial(run, job, folder) for job, folder in named))


def run_job(judge: Judge, job: Job, hide: Sequence[Location] = ()) -> Result:
    """One job's result."""
    hidden = [job.task_file, *hide]
    return judge.run(job.task, job.workspace, job.trajectory, agent=job.agent, hide=hidden)


def alone(job: Job, requirement: Requirement) -> Job:
    """The job with just one of its requirements."""
    own = requirement.model_copy(update={"needs": (), "weight": 1})
    return replace(job, task=job.task.model_copy(update={"requirements": (own,)}))


def seen_files(job: Job, hide: Sequence[Location]) -> Workspace:
    """The workspace as its judge sees it."""
    return Workspace(job.workspace, filter(None, (job.task_file, job.trajectory, *hide)))


def only_once(work: Callable[[], T]) -> Callable[[], T]:
    """`work`, done at the first call. Later ones get its answer, or its wait for a batch."""
    outcome: Future[T] = Future()

    def answer() -> T:
        if not outcome.done():
            try:
                outcome.set_result(work())
            except WaitingForBatch as waiting:
                outcome.set_exception(waiting)
        return outcome.result()

    return answer


def best_guess(result: RequirementResult, threshold: float) -> bool:
    """Whether a requirement passes, once an `unknown` is decided by its `p_pass`."""
    if result.verdict == "unknown":
        return (result.p_pass or 0) >= threshold
    return result.verdict == "pass"


def save_result(folder: Path, result: Result) -> None:
    """Write a result as `judge run --out` does."""
    save(folder / RESULT, as_saved(result))


def refuse_in_work(jobs: Sequence[Job], place: Path, option: str) -> None:
    """Raise `InputError` if an option would write to any job's workspace."""
    for job in jobs:
        refuse_inside(job.workspace, place, option)


def make_room(jobs: Sequence[Job], out: Path | None, page: Path | None = None) -> None:
    """Before any run, so that no call is paid for whose result has nowhere to go."""
    if page and page.is_dir():
        raise InputError(f"{page}: this is a folder; --html names a file")
    refuse_overwrite_by_page(page)
    if page and page.suffix.lower() == ".json":
        raise InputError(f"{page}: --html writes a page; --json prints JSON")
    for place, folder, option in ((out, out, "--out"), (page, page and page.parent, "--html")):
        if place and folder:
            refuse_in_work(jobs, place, option)
            try:
                folder.mkdir(parents=True, exist_ok=True)
                TemporaryFile(dir=folder).close()
            except OSError as error:
                raise InputError(f"{folder}: cannot be written in ({error.strerror})") from error


def folder_names(jobs: Sequence[Job]) -> Iterator[str]:
    """A folder's name for each job, which stays the same when others join the set."""
    names = Names()
    return (names.new(job.task.name, job.agent) for job in jobs)
