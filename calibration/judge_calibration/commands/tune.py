"""`judge tune`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from judge.cli import console, options
from judge.cli.console import Exit
from judge_calibration.commands.options import Human, SetFile


def tune(
    set_file: SetFile,
    human: Human,
    out: Annotated[Path, Option(metavar="FILE", help="Where to save the profile.")],
    held_out: Annotated[
        Path | None,
        Option(metavar="SET", help="Other tasks to test on. Else half of SET, and at least five."),
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Chooses the tasks that are held out.")] = 0,
    sure: Annotated[
        float,
        Option(metavar="X", min=0, max=1, help="Withhold verdicts less likely than X to be right."),
    ] = 0,
    no_guidance: Annotated[
        bool, Option("--no-guidance", help="Leave the check's instructions as they are.")
    ] = False,
    no_precedents: Annotated[
        bool, Option("--no-precedents", help="Keep none of the labels in the profile.")
    ] = False,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    module: options.Modules = None,
    batch: options.Batch = None,
    wait: options.Wait = False,
    no_cache: options.NoCache = False,
    concurrency: options.Concurrency = 8,
    json: options.Json = False,
) -> None:
    """Fit a profile to people's labels."""
    from judge.folders import cache_folder
    from judge.jobs import load_jobs
    from judge.notices import each_warning_once
    from judge_calibration.experiments.ablation.truth import label_files, load_truth
    from judge_calibration.experiments.bench import Bench
    from judge_calibration.experiments.configuration import Configuration
    from judge_calibration.experiments.sheet import publish
    from judge_calibration.tuning.lessons import refuse_bad_split, split
    from judge_calibration.tuning.saving import refuse_bad_place
    from judge_calibration.tuning.tuner import Tuner
    from judge_calibration.tuning.views import as_sheet

    given, others = load_jobs(set_file), load_jobs(held_out) if held_out else ()
    jobs = (*given, *others)
    truth = load_truth(human, jobs)
    if held_out:
        study, held = ([job for job in part if job in truth.jobs] for part in (given, others))
    else:
        study, held = split(truth.jobs, seed)
    refuse_bad_split(study, held, truth)
    refuse_bad_place(out, jobs)
    base = Configuration(model=model, base_url=base_url, modules=options.module_choices(module))
    hide = (*label_files(human, jobs), *{job.task_file for job in jobs})
    bench = Bench(base, batch, wait, cache_folder(not no_cache), concurrency, hide).for_jobs(jobs)
    bench.backend(base)
    tuner = Tuner(bench, truth, study, held, not no_guidance, not no_precedents, sure)
    with each_warning_once():
        tuning = bench.until_answered(tuner.run, tuner.runs, json)
    console.save(out, console.as_json(tuning.profile.model_dump(mode="json")) + "\n")
    publish(tuning, as_sheet(tuning, out), json=json, html=None, file=None)
    raise typer.Exit(Exit.ERROR if tuning.errors else Exit.DONE)
