"""`judge arena watch`."""

import math
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judge.cli import console, log_options, options
from judge.cli.arena import board, ingest
from judge.errors import InputError


def watch(
    store: ingest.Store,
    html: Annotated[Path, Option(metavar="FILE", help="The page to keep up to date.")],
    logs: Annotated[
        list[Path] | None,
        Argument(metavar="[LOGS]...", help="To ingest. With none, only the store is watched."),
    ] = None,
    every: Annotated[
        float, Option(metavar="SECONDS", min=0.1, max=86_400, help="The pause between looks.")
    ] = 10,
    assignments: ingest.Assignments = None,
    table: ingest.Table = None,
    served_by: ingest.ServedBy = None,
    categories: ingest.Categories = None,
    propensity: ingest.Propensity = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    format: log_options.Format = None,
    weight: board.Weight = None,
    count: board.Count = None,
    randomized_only: board.RandomizedOnly = False,
    within_turns: board.WithinTurns = 5,
) -> None:
    """Ingest new and grown logs, and rewrite the board's page, until Ctrl-C.

    An open page reloads itself. The options are those of `ingest` and `board`.
    """
    from judge.arena import ingest as taking
    from judge.arena.ranking import rank_file
    from judge.arena.ranking.weights import read_weights
    from judge.arena.watch import Watch

    def take() -> taking.Ingested:
        reading = taking.Reading(model, base_url, categories=categories)
        return taking.ingest(
            logs or (), store, assignments=assignments or (), table=table, served_by=served_by,
            propensity=propensity, reading=reading, format=format,
        )  # fmt: skip

    if math.isnan(every):
        raise InputError("--every: give a number of seconds")
    console.refuse_overwrite_by_page(html)
    if html.resolve() == store.resolve():
        raise InputError(f"{html}: --store and --html name the same file")
    rank = partial(
        rank_file, store, read_weights(weight or ()), counting=count,
        randomized_only=randomized_only, within_turns=within_turns,
    )  # fmt: skip
    inputs = [*(logs or ()), *(assignments or ()), *filter(None, (table, categories))]
    watching = Watch(inputs, take if logs else None, store, rank, html, console.save)
    try:
        with suppress(KeyboardInterrupt):
            watching.look(every)
            console.say(f"Open {html}. Ctrl-C ends the watch.")
            while True:
                time.sleep(every)
                watching.look(every)
    finally:
        watching.finish()
