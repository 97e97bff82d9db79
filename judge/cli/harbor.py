"""`judge harbor`."""

import os
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from judge.cli import console, options
from judge.cli.console import Exit
from judge.cli.judge_options import Keywords, with_judge_options
from judge.integrations.harbor import DETAILS, REWARD, REWARDS, as_reward, remove

_ATIF = Path("/logs/agent/trajectory.json")


def _cleared(out: Path) -> Path:
    """Before the other options are read, since a slip in one must leave no reward standing."""
    remove(out, *REWARDS, DETAILS)
    return out


@with_judge_options
def harbor(
    task: Annotated[Path, Argument(metavar="TASK", help="A task file, or rewardkit's TOML.")],
    workspace: options.Workspace = Path("/app"),
    trajectory: Annotated[
        Path | None, Option(metavar="FILE", help=f"The agent's log. By default {_ATIF}, if any.")
    ] = None,
    out: Annotated[
        Path, Option(metavar="DIR", callback=_cleared, is_eager=True, help="Where rewards go.")
    ] = Path("/logs/verifier"),
    unknown: Annotated[
        str, Option(metavar="HOW", help="How an unknown verdict counts: fail, pass, guess, raise.")
    ] = "fail",
    select: options.Select = None,
    json: options.Json = False,
    *,
    judging: Keywords,
) -> None:
    """Be a Harbor task's verifier: write reward.json, or no reward if the judge breaks."""
    from judge.folders import make_folder, refuse_inside
    from judge.integrations.number import NoScore, one_number, unknown_choice
    from judge.judging import Judge
    from judge.saved import TRACES, as_saved
    from judge.tasks import load_task
    from judge.terminal import render_result

    try:
        counted, loaded = unknown_choice(unknown), load_task(task, select)
        refuse_inside(workspace or "", out, "--out")
        make_folder(out)
        # The agent had this machine first, and could have left replies in a cache.
        judging["cache"] = False
        judge = Judge(**judging)
        log = trajectory or (_ATIF if os.path.isfile(_ATIF) else None)
        result = judge.run(loaded, workspace, log, hide=[task], record=out / TRACES)
    finally:
        # What the agent left running can still write here.
        remove(out, *REWARDS)
    document = console.as_json(result.model_dump(mode="json"))
    shown = None if json else render_result(result)
    console.report(document, shown, {out / DETAILS: as_saved(result)})
    try:
        console.save(out / REWARD, as_reward(one_number(result, counted)))
    except NoScore as why:
        console.say(f"error: {why}")
        raise typer.Exit(Exit.ERROR if why.verdict == "error" else Exit.UNSETTLED) from None
