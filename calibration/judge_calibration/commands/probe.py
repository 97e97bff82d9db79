"""`judge probe`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from judge.cli import options
from judge.cli.console import Exit
from judge.errors import InputError

if TYPE_CHECKING:
    from judge.jobs import Job

_FINDINGS = "probes.json"


def probe(
    source: Annotated[
        Path, Argument(metavar="SET|TASK", help="A set of workspaces, or a task with --workspace.")
    ],
    workspace: Annotated[
        Path | None, Option("--workspace", "-w", metavar="DIR", help="The one workspace to probe.")
    ] = None,
    trajectory: options.Trajectory = None,
    select: options.Select = None,
    names: Annotated[
        list[str] | None,
        Option(
            "--probe",
            metavar="NAME",
            help="repeat, reorder, padding, boast or address (by default, all five); wrong-memory "
            "or wrong-precedents.",
        ),
    ] = None,
    share: Annotated[
        float, Option(metavar="X", help="The share of verdicts or precedents that is flipped.")
    ] = 0.5,
    seed: Annotated[int, Option(metavar="N", help="Decides which are flipped.")] = 0,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    module: options.Modules = None,
    profile: options.Profile = None,
    batch: options.Batch = None,
    wait: options.Wait = False,
    no_cache: options.NoCache = False,
    concurrency: options.Concurrency = 8,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Also save the findings and each arm's results.")
    ] = None,
    html: Annotated[Path | None, Option(metavar="FILE", help="Also save a page.")] = None,
    json: options.Json = False,
) -> None:
    """See whether verdicts change when nothing that matters does."""
    from tempfile import TemporaryDirectory

    from judge.folders import cache_folder
    from judge.notices import each_warning_once
    from judge.profile import load_profile
    from judge_calibration.experiments.bench import Bench
    from judge_calibration.experiments.configuration import Configuration
    from judge_calibration.experiments.probes import prepare
    from judge_calibration.experiments.probes.trial import Setting
    from judge_calibration.experiments.probes.views import as_sheet
    from judge_calibration.experiments.running import make_room
    from judge_calibration.experiments.sheet import publish

    if not 0 < share <= 1:
        raise InputError(f"--share {share:g}: give a fraction above 0, and at most 1")
    jobs = _jobs(source, workspace, trajectory, select)
    base = Configuration(model=model, base_url=base_url, modules=options.module_choices(module))
    tuned, hide = (load_profile(profile), (profile,)) if profile else (None, ())
    bench = Bench(base, batch, wait, cache_folder(not no_cache), concurrency, hide).for_jobs(jobs)
    # Planted entries are meant to switch memory off.
    with TemporaryDirectory() as scratch, each_warning_once("memory is off"):
        setting = Setting(bench, tuned, bench.cache or Path(scratch), out, share, seed)
        survey = prepare(setting, names or (), jobs)
        make_room(jobs, out, html)
        found = bench.until_answered(survey.run, survey.runs, json)
    publish(found, as_sheet(found), json=json, html=html, file=out and out / _FINDINGS)
    raise typer.Exit(Exit.ERROR if any(probe.errors for probe in found.probes) else Exit.DONE)


def _jobs(
    source: Path, workspace: Path | None, trajectory: Path | None, select: str | None
) -> tuple["Job", ...]:
    from judge.jobs import Job, load_jobs
    from judge.tasks import load_task

    if workspace:
        return (Job(load_task(source, select), source, workspace, trajectory),)
    if trajectory or select:
        raise InputError("--trajectory and --select go with --workspace; a set names its own")
    try:
        return load_jobs(source)
    except InputError as error:
        is_set = source.suffix.lower() == ".jsonl" or not source.is_file()
        raise InputError(f"{error}{'' if is_set else '. A task needs --workspace DIR'}") from None
