"""`judge arena mine`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from judge.cli import console, options
from judge.text import printable


def mine(
    source: Annotated[Path, Argument(metavar="STORE", help="The arena's store, or logs.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the task files.")],
    served_by: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this agent's model. Repeat it.")
    ] = None,
    category: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this category. Repeat it.")
    ] = None,
    min_count: Annotated[
        int, Option(metavar="N", min=1, help="Only what was asked in N conversations or more.")
    ] = 1,
    standing: Annotated[
        int, Option(metavar="N", min=2, help="What N users ask for becomes a standing requirement.")
    ] = 3,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    batch: options.Batch = None,
    wait: options.Wait = False,
    no_cache: options.NoCache = False,
    json: options.Json = False,
) -> None:
    """Turn complaints and corrections into task files for `judge run`.

    --model is the one that words the requirements, not the agent's.
    """
    from judge.arena import mining

    with console.json_while_waiting(json, batch):
        done = mining.mine(
            source,
            out,
            served_by=served_by or (),
            category=category or (),
            min_count=min_count,
            standing=standing,
            model=model,
            base_url=base_url,
            batch=batch,
            wait=wait,
            cache=not no_cache,
        )
    if json:
        console.emit(console.as_json(done.model_dump(mode="json")))
    else:
        console.emit("\n".join(map(printable, done.lines())))
    if done.failed:
        raise Exit(console.Exit.ERROR)
