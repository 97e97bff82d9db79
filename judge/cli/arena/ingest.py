"""`judge arena ingest`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from judge.cli import console, log_options, options

Store = Annotated[Path, Option(metavar="FILE", help="The arena's store.")]
Assignments = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="What `judge arena assign --record` wrote. Repeat it."),
]
Table = Annotated[
    Path | None,
    Option(
        metavar="FILE",
        help="Conversation ids, with any of model, user, category, time, propensity.",
    ),
]
ServedBy = Annotated[
    str | None, Option(metavar="NAME", help="The agent's model, where a log names none.")
]
Categories = Annotated[
    Path | None, Option(metavar="FILE", help="Your own categories, with keywords or examples.")
]
Propensity = Annotated[
    float | None,
    Option(metavar="P", help="The probability of the random draw, where a log gives none."),
]
_LISTED = 100


def ingest(
    logs: Annotated[list[Path], Argument(metavar="LOGS...", help="Files, folders or archives.")],
    store: Store,
    assignments: Assignments = None,
    table: Table = None,
    served_by: ServedBy = None,
    user: Annotated[
        str | None, Option(metavar="ID", help="The user, where a log names none.")
    ] = None,
    category: Annotated[
        str | None, Option(metavar="NAME", help="The category, where a log names none.")
    ] = None,
    categories: Categories = None,
    propensity: Propensity = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    batch: options.Batch = None,
    wait: options.Wait = False,
    no_cache: options.NoCache = False,
    redo: Annotated[
        bool, Option("--redo", help="Read signals and categories again for what is stored too.")
    ] = False,
    format: log_options.Format = None,
    json: options.Json = False,
) -> None:
    """Add logs to a store, masked and without duplicates. The store is made if there is none.

    --model is the one that reads doubtful signals, not the agent's.
    """
    from judge.arena import ingest as taking

    with console.json_while_waiting(json, batch):
        done = taking.ingest(
            logs,
            store,
            assignments=assignments or (),
            table=table,
            served_by=served_by,
            user=user,
            category=category,
            propensity=propensity,
            reading=taking.Reading(
                model, base_url, batch, wait, not no_cache, categories=categories, redo=redo
            ),
            format=format,
        )
    for message in done.unreadable:
        console.say(f"unreadable: {message}")
    for skipped in done.skipped[:_LISTED]:
        console.say(f"skipped: {skipped.source}: {skipped.conversation}: {skipped.cause}")
    if more := len(done.skipped[_LISTED:]):
        console.say(f"skipped: {more:,} more, which --json lists")
    for warning in done.warnings:
        console.say(f"warning: {warning}")
    console.emit(console.as_json(done.model_dump()) if json else "\n".join(done.lines()))
    if done.fruitless:
        raise Exit(console.Exit.BAD_INPUT)
