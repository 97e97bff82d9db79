"""`judge ablate`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from judge.cli import options
from judge.cli.console import Exit
from judge_calibration.commands.options import Human, SetFile

_TABLE = "ablation.json"


def ablate(
    set_file: SetFile,
    human: Human,
    out: Annotated[
        Path, Option(metavar="DIR", help="Where results are kept, and found again on a rerun.")
    ],
    leave_one_out: Annotated[
        bool, Option("--leave-one-out", help="Switch each module off in turn. The default list.")
    ] = False,
    add_one: Annotated[
        bool, Option("--add-one", help="Start from `check` alone, and add one module at a time.")
    ] = False,
    config: Annotated[
        list[str] | None,
        Option(
            metavar="NAME:KEY=VALUE,...",
            help="The base with changes. A key is a slot, model, base_url, profile, max_steps or "
            "max_tokens.",
        ),
    ] = None,
    configs: Annotated[
        Path | None, Option(metavar="FILE", help="YAML of NAME: {KEY: VALUE, ...}.")
    ] = None,
    only_base: Annotated[
        bool, Option("--only-base", help="No default list: just the base and the plain baseline.")
    ] = False,
    no_plain: Annotated[bool, Option("--no-plain", help="Leave out the plain baseline.")] = False,
    plain_tokens: Annotated[
        int, Option(metavar="N", min=500, help="Tokens of source that the plain baseline reads.")
    ] = 60_000,
    independent: Annotated[
        bool, Option("--independent", help="Share no model replies between configurations.")
    ] = False,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    module: options.Modules = None,
    profile: options.Profile = None,
    batch: options.Batch = None,
    wait: options.Wait = False,
    no_cache: options.NoCache = False,
    concurrency: options.Concurrency = 8,
    html: Annotated[Path | None, Option(metavar="FILE", help="Also save a page.")] = None,
    json: options.Json = False,
) -> None:
    """Compare configurations of the judge on a labelled set."""
    from judge.folders import cache_folder
    from judge.jobs import load_jobs
    from judge.notices import each_warning_once
    from judge_calibration.experiments import changes, configuration
    from judge_calibration.experiments.ablation import prepare
    from judge_calibration.experiments.ablation.truth import label_files, load_truth
    from judge_calibration.experiments.ablation.views import as_sheet
    from judge_calibration.experiments.bench import Bench
    from judge_calibration.experiments.running import make_room
    from judge_calibration.experiments.sheet import publish

    jobs = load_jobs(set_file)
    base = configuration.Configuration(
        model=model, base_url=base_url, modules=options.module_choices(module), profile=profile
    )
    logged = any(job.trajectory for job in jobs)
    no_list = not (add_one or config or configs or only_base)
    others = [
        *(configuration.leave_one_out(base, logged) if leave_one_out or no_list else ()),
        *(configuration.add_one(base, logged) if add_one else ()),
        *(changes.from_file(configs, base) if configs else ()),
        *(changes.from_option(written, base) for written in config or ()),
        *(() if no_plain else [configuration.plain(base, plain_tokens)]),
    ]
    # Profiles and task files may hold labels too.
    profiles = (c.profile for c in (base, *others) if c.profile)
    hide = (*label_files(human, jobs), *profiles, *{job.task_file for job in jobs})
    bench = Bench(base, batch, wait, cache_folder(not no_cache), concurrency, hide).for_jobs(jobs)
    with each_warning_once():
        study = prepare(bench, others, load_truth(human, jobs), out, independent)
        make_room(jobs, out, html)
        ablation = bench.until_answered(study.run, study.runs, json)
    publish(ablation, as_sheet(ablation), json=json, html=html, file=out / _TABLE)
    raise typer.Exit(Exit.ERROR if any(row.errors for row in ablation.rows) else Exit.DONE)
