"""`judge suite`."""

import gc
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from judge.cli import console, options
from judge.cli.console import Exit
from judge.cli.judge_options import Keywords, with_judge_options
from judge.cli.run import gate
from judge.errors import CapReached, WaitingForBatch

if TYPE_CHECKING:
    from judge.report.summary import Standing
    from judge.suite.run import SuiteRun
    from judge.suite.settings import Settings

_RESUME = "Every verdict so far is kept in {}. The same command goes on from there."
# A busy suite can keep memory waiting, which costs only time.
_MEMORY_IS_SLOW = "memory is off for the rest of this run (last: memory gave no answer"
Patience = Annotated[
    float, Option(metavar="SECONDS", min=0, help="How long to wait for a server that goes down.")
]


@with_judge_options
def suite(
    file: Annotated[
        Path,
        Argument(
            metavar="FILE",
            help='JSON Lines of {"task", "workspace", "trajectory", "agent"}, with paths relative '
            "to the file.",
        ),
    ],
    out: Annotated[
        Path, Option(metavar="DIR", help="The folder of the store. The same command resumes.")
    ],
    fail_under: options.FailUnder = None,
    patience: Patience = 60,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Estimate the calls, cost and time left, and send nothing.")
    ] = False,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Judge on this dask cluster's workers.")
    ] = None,
    json: options.Json = False,
    *,
    judging: Keywords,
) -> None:
    """Judge many workspaces, and keep each verdict as it is made."""
    from judge.notices import each_warning_once
    from judge.suite.run import open_suite
    from judge.suite.settings import Settings

    options.check_fail_under(fail_under)
    settings = Settings(file, out, judging, patience)
    if dry_run:
        return _forecast(settings, json)
    with each_warning_once(_MEMORY_IS_SLOW):
        return see_through(open_suite(settings), fail_under, json, scheduler)


def see_through(
    run: "SuiteRun", fail_under: float | None, json: bool, scheduler: str | None = None
) -> None:
    """Carry out a suite, show how it goes and how it went, and exit."""
    from judge.suite import scheduler_at
    from judge.suite.forks import on_every_core
    from judge.suite.progress import shown

    # Unlike a single run, a suite leaves garbage behind at every line.
    gc.set_threshold(10_000, 5, 10)
    out = run.settings.out
    try:
        with shown(run.items) as note:
            run.carry_out(scheduler_at(scheduler, partial(on_every_core, len(run.items))), note)
    except (KeyboardInterrupt, SystemExit):
        console.say(f"Stopped. {_RESUME.format(out)}")
        raise
    totals = _report(run, json)
    if isinstance(run.stop, WaitingForBatch | CapReached) or (run.stop and not run.paid.calls):
        raise run.stop
    if run.stop:
        raise type(run.stop)(f"{run.stop}\n{_RESUME.format(out)}")
    raise typer.Exit(exit_code(totals, fail_under))


def _forecast(settings: "Settings", json: bool) -> None:
    from judge.suite.estimate import forecast
    from judge.suite.estimate.views import for_terminal

    found = forecast(settings)
    document = console.as_json(found.model_dump(mode="json"))
    console.report(document, None if json else for_terminal(found), {})


def _report(run: "SuiteRun", json: bool) -> "Standing":
    from judge.report.summary import summarize
    from judge.suite.views import for_terminal, json_lines

    summary = summarize(run.entries())
    if json:
        for line in json_lines(run, summary):
            console.emit(line)
    elif run.paid.calls or not run.stop:
        console.show(for_terminal(run, summary))
    return summary.overall


def exit_code(totals: "Standing", fail_under: float | None) -> Exit:
    """A line that was not judged outranks all else, since the mean then leaves it out."""
    if totals.unjudged or totals.score is None:
        return Exit.BAD_INPUT
    return Exit.ERROR if totals.verdicts["error"] else gate(totals.score, fail_under)
