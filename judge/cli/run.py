"""`judge run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from judge.cli import console, options
from judge.cli.console import Exit
from judge.cli.judge_options import Keywords, with_judge_options

if TYPE_CHECKING:
    from judge.result import Result, Score


@with_judge_options
def run(
    task: Annotated[Path, Argument(metavar="TASK", help="The task file, with its requirements.")],
    workspace: options.Workspace = None,
    trajectory: options.Trajectory = None,
    select: options.Select = None,
    select_run: options.SelectRun = None,
    agent: Annotated[
        str | None, Option(metavar="NAME", help="Whose work this is, for the result's record.")
    ] = None,
    traces: Annotated[
        Path | None,
        Option(metavar="DIR", help="Judge an earlier run's traces again, and run nothing."),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Also save DIR/result.json, and any traces.")
    ] = None,
    fail_under: options.FailUnder = None,
    json: options.Json = False,
    *,
    judging: Keywords,
) -> None:
    """Judge a workspace, an agent's log or both against a task's requirements."""
    from judge.folders import make_folder, refuse_inside
    from judge.judging import Judge
    from judge.saved import RESULT, TRACES, as_saved
    from judge.tasks import load_task
    from judge.terminal import render_result

    options.check_fail_under(fail_under)
    loaded = load_task(task, select)
    logged = options.chosen_run(trajectory, select_run)
    if out and workspace:
        refuse_inside(workspace, out, "--out")
    if out:
        make_folder(out)
    judge = Judge(**judging, traces=traces)
    with (
        console.json_while_waiting(json, judging["batch"]),
        console.progress(len(loaded.requirements)) as tick,
    ):
        result = judge.run(
            loaded,
            workspace,
            logged,
            agent=agent,
            hide=[task, *([trajectory] if trajectory else [])],
            on_result=lambda r: tick(f"{r.id} {r.verdict}"),
            record=out and out / TRACES,
        )
    document = console.as_json(result.model_dump(mode="json"))
    files = {out / RESULT: as_saved(result)} if out else {}
    console.report(document, None if json else render_result(result), files)
    raise typer.Exit(exit_code(result, fail_under))


def exit_code(result: "Result", fail_under: float | None) -> Exit:
    """An error outranks the score, since the score then says little."""
    if any(requirement.verdict == "error" for requirement in result.requirements):
        return Exit.ERROR
    return gate(result.score, fail_under)


def gate(score: "Score", fail_under: float | None) -> Exit:
    """What `--fail-under` makes of a score."""
    if fail_under is None or score.low >= fail_under:
        return Exit.DONE
    return Exit.BELOW if score.high < fail_under else Exit.UNSETTLED
