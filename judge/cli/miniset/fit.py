"""`judge miniset fit`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from judge.cli import console, options
from judge.cli.miniset import shared
from judge.errors import InputError


def fit(
    paths: shared.Earlier,
    size: shared.Size = 20,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Save the miniset, for `predict` and `next`.")
    ] = None,
    tasks: Annotated[
        Path | None,
        Option(metavar="FILE", help="Save the chosen tasks, one a line. - prints only them."),
    ] = None,
    method: Annotated[
        str, Option(metavar="NAME", help="auto, or one method such as dualview or greedy.")
    ] = "auto",
    gamma: Annotated[
        float | None, Option(metavar="X", help="Set dualview's weight of process, from 0 to 1.")
    ] = None,
    no_process: shared.NoProcess = False,
    costs: shared.Costs = None,
    cost_weight: shared.CostWeight = 0,
    outcomes: shared.Outcomes = None,
    by: shared.By = "auto",
    seed: shared.Seed = 0,
    json: options.Json = False,
) -> None:
    """Choose K tasks that predict the full score, from earlier agents' results."""
    from judge.miniset import fitting, saved
    from judge.miniset.reading import Reading
    from judge.miniset.views import fitted
    from judge.stored import refuse_overwrite

    only_tasks = tasks == console.STANDARD_OUTPUT
    if only_tasks and json:
        raise InputError("--tasks - and --json both want standard output; --json lists the tasks")
    if out == console.STANDARD_OUTPUT:
        raise InputError("--out -: name a file, for `predict` and `next` to read")
    shared.refuse_clashes([*paths, costs, *(outcomes or ())], out=out, tasks=tasks)
    if out:
        refuse_overwrite(out, saved.MARK, f"a {saved.NOUN}")
    results = Reading(outcomes or (), costs, by, process=not no_process).read(*paths)
    if tasks and not only_tasks:
        refuse_overwrite(
            tasks, fitted.list_mark(results.matrix.tasks), "a list of these tasks", "--tasks"
        )
    miniset = fitting.fit(
        results, size, method=method, seed=seed, gamma=gamma, cost_weight=cost_weight
    )
    summary, lines = fitted.summarise(miniset, results), fitted.as_list(miniset)
    for file, text in ((out, miniset.as_text()), (None if only_tasks else tasks, lines)):
        if file:
            console.save(file, [text])
    if json or only_tasks:
        console.emit(console.as_json(summary.model_dump(mode="json")) if json else lines[:-1])
        for line in summary.notes:
            console.say(line)
    else:
        console.emit(fitted.as_text(summary, out))
