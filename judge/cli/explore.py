"""`judge explore`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judge.cli import console, options
from judge.errors import InputError


def explore(
    workspace: Annotated[Path, Argument(metavar="WORKSPACE", help="The folder with the app.")],
    task: options.AppTask = None,
    select: options.Select = None,
    no_sandbox: options.NoSandbox = False,
    limit: options.Limit = None,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Also save DIR/faults.json, the trace and screenshots."),
    ] = None,
    no_cache: options.NoCache = False,
    json: options.Json = False,
) -> None:
    """Run a web app and look for faults in it, with no requirements and no model."""
    from judge import exploring
    from judge.folders import cache_folder, is_inside, make_folder, refuse_inside
    from judge.recorder import Recorder
    from judge.tasks import load_task
    from judge.workspace import Workspace

    if select and not task:
        raise InputError("--select goes with --task")
    app, limits = load_task(task, select).app if task else None, options.limit_choices(limit)
    work, cache = Workspace(workspace, [task] if task else []), cache_folder(not no_cache)
    if out:
        refuse_inside(workspace, out, "--out")
        make_folder(out)
    recorder = Recorder.afresh(out / "traces") if out else Recorder()
    cache = None if cache and is_inside(workspace, cache) else cache
    trace = exploring.explore(work, recorder, limits, app=app, isolated=not no_sandbox, cache=cache)
    found = exploring.Exploration.of(trace)
    document = console.as_json(found.model_dump(mode="json"))
    shown = None if json else exploring.render_exploration(found, recorder.folder)
    console.report(document, shown, {out / "faults.json": document + "\n"} if out else {})
