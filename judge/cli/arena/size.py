"""`judge arena size`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from typer import Argument, Option

from judge.cli import console, options
from judge.cli.arena.board import Count, RandomizedOnly, Weight
from judge.errors import InputError

if TYPE_CHECKING:
    from judge.record import Record

R = TypeVar("R", bound="Record")


def size(
    file: Annotated[
        Path | None,
        Argument(metavar="[FILE]", help="A store or a CSV to measure, in place of assumptions."),
    ] = None,
    difference: Annotated[
        float | None,
        Option(metavar="X", help="The gap to find between two models; 0.05 is 5 points."),
    ] = None,
    width: Annotated[
        float | None, Option(metavar="X", help="The widest interval wanted, from end to end.")
    ] = None,
    power: Annotated[float, Option(metavar="X", help="The chance of finding that gap.")] = 0.8,
    models: Annotated[
        int | None, Option(metavar="N", min=2, max=100, help="Models with equal shares (2).")
    ] = None,
    shares: Annotated[
        str | None, Option(metavar="A:B:...", help="The models' weights in the draw, as in 8:1:1.")
    ] = None,
    sd: Annotated[
        float | None,
        Option(metavar="X", help="The spread of a conversation's weighted signals (1)."),
    ] = None,
    by: Annotated[
        Literal["conversation", "user"] | None,
        Option(help="What a model is drawn for (conversation)."),
    ] = None,
    per_user: Annotated[
        float | None, Option(metavar="X", help="A user's conversations, on average (1).")
    ] = None,
    unevenness: Annotated[
        float | None,
        Option(metavar="X", help="How far users differ in that: 0 not at all, 3 heavy users (1)."),
    ] = None,
    correlation: Annotated[
        float | None, Option(metavar="X", help="How alike one user's conversations are (0.2).")
    ] = None,
    weight: Weight = None,
    count: Count = None,
    randomized_only: RandomizedOnly = False,
    json: options.Json = False,
) -> None:
    """Say how many conversations and users it takes to find a difference, or to reach a width."""
    from judge.arena.ranking import rank_file
    from judge.arena.ranking.size import Goal, Plan, size_for_plan, size_like
    from judge.arena.ranking.views import size_lines
    from judge.arena.ranking.weights import read_weights

    goal = _valid(Goal, difference=difference, width=width, power=power)
    plan = _valid(
        Plan, shares=_shares(shares, models), sd=sd, by=by,
        per_user=per_user, unevenness=unevenness, correlation=correlation,
    )  # fmt: skip
    if file is None:
        if weight or count or randomized_only:
            raise InputError("--weight, --count and --randomized-only go with a file to measure")
        found = size_for_plan(goal, plan)
    elif plan.model_fields_set:
        raise InputError(f"{file}: its design is measured; leave out the file or the assumptions")
    else:
        weights = read_weights(weight or ())
        board = rank_file(file, weights, counting=count, randomized_only=randomized_only)
        found = size_like(goal, board)
    document = console.as_json(found.model_dump(mode="json"))
    console.emit(document if json else "\n".join(size_lines(found)))


def _shares(shares: str | None, models: int | None) -> list[str] | None:
    if shares is None:
        return ["1"] * models if models else None
    each = shares.replace(",", ":").split(":")
    if models not in (None, len(each)):
        raise InputError(f"--shares {shares}: give one for each of the {models} models")
    return each


def _valid(kind: type[R], **given: object) -> R:
    from pydantic import ValidationError

    try:
        return kind.model_validate({name: v for name, v in given.items() if v is not None})
    except ValidationError as error:
        first = error.errors()[0]
        option = "".join(f"--{name}: ".replace("_", "-") for name in first["loc"][:1])
        raise InputError(option + first["msg"].removeprefix("Value error, ")) from None
