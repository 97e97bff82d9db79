"""`judge arena signals`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit

from judge.cli import console, log_options, options

if TYPE_CHECKING:
    from judge.process.tracing import Tracing
    from judge.trajectory import Trajectory


def signals(
    logs: Annotated[list[Path], Argument(metavar="FILE...", help="Logs, folders or archives.")],
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    batch: options.Batch = None,
    wait: options.Wait = False,
    no_cache: options.NoCache = False,
    format: log_options.Format = None,
    json: options.Json = False,
) -> None:
    """Show where users confirmed, praised, complained, corrected or retried, and what tools did.

    --model is the one that reads doubtful turns, not the agent's.
    """
    from judge.arena.signals import SignalReader
    from judge.arena.signals.views import render_signals
    from judge.process.rules_file import load_rules
    from judge.process.tracing import Tracing
    from judge.trajectories.readers import readers

    readers(format)
    reader = SignalReader(model, base_url, batch, wait, not no_cache)
    tracing = Tracing(logs, load_rules(None, ()), format=format)
    with console.json_while_waiting(json, batch):
        runs = reader.read_all(_listing_skipped(tracing))
    if json:
        found = {"model": reader.model, "runs": [run.model_dump() for run in runs]}
        document = {"format": 1, **found, "skipped": tracing.skipped}
        console.emit(console.as_json(document, compact=len(runs) > 100))
    else:
        console.show(render_signals(runs, reader.model))
    if any(run.undecided for run in runs):
        raise Exit(console.Exit.ERROR)


def _listing_skipped(tracing: "Tracing") -> "Iterator[Trajectory]":
    try:
        yield from tracing.whole_runs()
    finally:
        for file in tracing.skipped:
            console.say(f"warning: skipped {file['source']}: {file['cause']}")
