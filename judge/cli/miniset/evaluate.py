"""`judge miniset evaluate`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from typer import Option

from judge.cli import console, options
from judge.cli.miniset import shared
from judge.errors import InputError

N = TypeVar("N", int, float)
_SWEEPS = ("size", "gamma", "agents", "views")


def evaluate(
    paths: shared.Earlier,
    size: shared.Size = 20,
    split: Annotated[
        Literal["random", "family", "newest"], Option(help="Which agents to hold out.")
    ] = "random",
    splits: Annotated[
        int | None, Option(metavar="N", help="How many splits: 10, or 1 of the newest.")
    ] = None,
    hold_out: Annotated[float, Option(metavar="X", help="The share of agents held out.")] = 0.2,
    agent_table: Annotated[
        Path | None, Option(metavar="FILE", help="A table of agent, with family or date.")
    ] = None,
    methods: Annotated[
        list[str] | None,
        Option(metavar="NAME,...", help="default, adaptive, or any that `fit` takes."),
    ] = None,
    sweep: Annotated[
        list[str] | None, Option(metavar="WHAT,...", help="size, gamma, agents, views or all.")
    ] = None,
    target_error: Annotated[
        float | None,
        Option(metavar="X", help="Recommend a size for this error: 0.03 is three points."),
    ] = None,
    sizes: Annotated[list[str] | None, Option(metavar="K,...", help="Sweep these sizes.")] = None,
    gammas: Annotated[list[str] | None, Option(metavar="X,...", help="Sweep these gammas.")] = None,
    training_agents: Annotated[
        list[str] | None, Option(metavar="N,...", help="Sweep these numbers of agents to fit on.")
    ] = None,
    no_process: shared.NoProcess = False,
    costs: shared.Costs = None,
    cost_weight: shared.CostWeight = 0,
    outcomes: shared.Outcomes = None,
    by: shared.By = "auto",
    seed: Annotated[int, Option(metavar="N", help="The seed of the first split.")] = 0,
    jobs: Annotated[
        int | None, Option(metavar="N", help="Processes. By default, one for each core, up to 8.")
    ] = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also save a page. This sweeps the size.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Measure how well minisets predict agents that they were not fitted on."""
    from judge.miniset.evaluation.study import METHODS, Study
    from judge.miniset.reading import Reading
    from judge.miniset.views.evaluated import render

    console.refuse_overwrite_by_page(html)
    sweeps = [*_words(sweep), *(["size"] if html else [])]
    study = Study(
        size, _words(methods) or METHODS, split, splits, seed, hold_out, agent_table,
        _SWEEPS if "all" in sweeps else sweeps, _numbers("--sizes", sizes, int),
        _numbers("--gammas", gammas, float), _numbers("--training-agents", training_agents, int),
        target_error, cost_weight, shared.cores() if jobs is None else jobs,
    )  # fmt: skip
    results = Reading(outcomes or (), costs, by, process=not no_process).read(*paths)
    found, files = study.evaluate(results), {}
    if html:
        from judge.miniset.views.page import as_page

        files[html] = as_page(found, results.matrix, study.chosen(results))
    text = console.as_json(found.model_dump(mode="json")) if json else ""
    console.report(text, None if json else render(found), files)


def _words(typed: list[str] | None) -> list[str]:
    return [word for part in typed or () for word in part.lower().replace(",", " ").split()]


def _numbers(option: str, typed: list[str] | None, kind: Callable[[str], N]) -> list[N]:
    try:
        return list(map(kind, _words(typed)))
    except ValueError:
        wanted = "whole numbers" if kind is int else "numbers"
        raise InputError(
            f"{option} {','.join(typed or ())}: give {wanted} between commas"
        ) from None
