"""`judge miniset next`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judge.cli import console, options
from judge.cli.miniset import shared
from judge.errors import InputError
from judge.text import listed, printable


def next_task(
    file: shared.Saved,
    paths: Annotated[
        list[Path] | None,
        Argument(metavar="[RESULTS...]", help="New agents' results so far, on any tasks."),
    ] = None,
    agent: shared.Agent = None,
    count: Annotated[int, Option(metavar="N", help="Name N tasks, to run side by side.")] = 1,
    size: Annotated[
        int | None,
        Option("--size", "-k", metavar="K", help="Done at K results. By default, the fit's size."),
    ] = None,
    width: Annotated[
        float | None,
        Option(metavar="X", help="Done when the interval is this narrow: 0.1 is ten points."),
    ] = None,
    cost_weight: Annotated[
        float | None,
        Option(metavar="X", help="From 0 to 1: how far to favour cheap tasks. 1 with --costs."),
    ] = None,
    costs: shared.Costs = None,
    outcomes: shared.Outcomes = None,
    by: shared.By = "auto",
    plain: Annotated[
        bool, Option("--plain", help="Print only the tasks to run, and nothing once done.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Name the task that would tell most about each agent, with the estimate so far."""
    from judge.miniset.reading import Reading
    from judge.miniset.saved import load_miniset
    from judge.miniset.steering import next_steps
    from judge.miniset.views.steps import as_text

    if plain and json:
        raise InputError("--plain and --json both want standard output; choose one")
    found = next_steps(
        load_miniset(file), paths or (), agent=agent, count=count, size=size, width=width,
        cost_weight=cost_weight, costs=costs, reading=Reading(outcomes or (), by=by),
    )  # fmt: skip
    if plain:
        if len(found.agents) > 1:
            names = listed((step.agent for step in found.agents), 5)
            raise InputError(f"--plain is for one agent; choose among {names} with --agent")
        console.emit("".join(f"{printable(task)}\n" for task in found.agents[0].batch), end="")
        console.say(as_text(found))
    else:
        console.emit(console.as_json(found.model_dump(mode="json")) if json else as_text(found))
    for note in found.notes:
        console.say(note)
    for warning in (warning for step in found.agents for warning in step.warnings):
        console.say(f"warning: {warning}")
