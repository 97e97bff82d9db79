"""`judge arena assign`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from judge.cli import console, options
from judge.errors import InputError
from judge.text import printable


def assign(
    models: Annotated[
        list[str],
        Argument(metavar="MODEL[=WEIGHT]...", help="The models. A weight is 1 if unsaid."),
    ],
    conversation: Annotated[str | None, Option(metavar="ID", help="The conversation's id.")] = None,
    user: Annotated[str | None, Option(metavar="ID", help="The user's id.")] = None,
    unit: Annotated[
        Literal["conversation", "user"] | None,
        Option(help="What the draw is for. The conversation, if one is named."),
    ] = None,
    salt: Annotated[
        str, Option(metavar="TEXT", help="The experiment's name. A new one draws afresh.")
    ] = "",
    record: Annotated[
        Path | None, Option(metavar="FILE", help="Add the draw to this file, for `ingest`.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Print a model for a conversation or a user, drawn at random and the same each time."""
    from judge import arena

    drawn = arena.assign(
        _weights(models), conversation=conversation, user=user, unit=unit, salt=salt, record=record
    )
    document = {"format": 1, **drawn._asdict()}
    console.emit(console.as_json(document) if json else printable(drawn.model))


def _weights(models: list[str]) -> dict[str, float]:
    weights: dict[str, float] = {}
    for model in (part for given in models for part in given.split(",")):
        name, mark, weight = (part.strip() for part in model.partition("="))
        if name in weights:
            raise InputError(f"{name} is named twice; give it a weight, as in {name}=2")
        try:
            weights[name] = float(weight) if mark else 1.0
        except ValueError:
            raise InputError(f"{model}: write it as MODEL or MODEL=WEIGHT, as in a=0.8") from None
    return weights
