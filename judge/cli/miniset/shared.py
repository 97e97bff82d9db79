"""What the subcommands of `judge miniset` share."""

import os
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from judge.errors import InputError

Earlier = Annotated[
    list[Path],
    Argument(
        metavar="RESULTS...",
        help="Earlier agents' results: a table of agent, task and outcome, a wide table, a suite's "
        "store, or a folder or archive of logs.",
    ),
]
Saved = Annotated[Path, Argument(metavar="FILE", help="What `judge miniset fit` saved.")]
Size = Annotated[int, Option("--size", "-k", metavar="K", help="How many tasks to choose.")]
Agent = Annotated[
    str | None,
    Option(metavar="NAME", help="Only this agent; or its name, if the results lack one."),
]
Outcomes = Annotated[
    list[Path] | None, Option(metavar="FILE", help="A table of outcomes, for logs that hold none.")
]
By = Annotated[
    Literal["auto", "agent", "model", "file", "folder"],
    Option(help="What makes logs one agent's."),
]
Costs = Annotated[Path | None, Option(metavar="FILE", help="A table of task and cost.")]
CostWeight = Annotated[
    float, Option(metavar="X", help="From 0 to 1: how far to favour cheap tasks.")
]
NoProcess = Annotated[bool, Option("--no-process", help="Use outcomes alone.")]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same result.")]


def refuse_clashes(inputs: Iterable[Path | None], **outputs: Path | None) -> None:
    """No option may write over what is read, or over what another writes."""
    read = {os.path.realpath(path) for path in inputs if path}
    written = {option: os.path.realpath(path) for option, path in outputs.items() if path}
    for option, path in written.items():
        if path in read:
            raise InputError(f"{outputs[option]}: --{option} would overwrite this input")
    for (one, path), (other, same) in combinations(written.items(), 2):
        if path == same:
            raise InputError(f"{outputs[one]}: --{one} and --{other} name the same file")


def cores() -> int:
    """How many processes to start, unless the user says."""
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return min(len(usable) or os.cpu_count() or 1, 8)
