"""The draw, by weighted rendezvous hashing."""

import hashlib
import json
import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from judge.errors import InputError
from judge.folders import Location

Unit = Literal["conversation", "user"]


class Assignment(NamedTuple):
    """The outcome of a draw."""

    model: str
    propensity: float
    """The probability that the draw had of giving this model."""
    unit: Unit


def assign(
    models: Mapping[str, float] | Iterable[str],
    *,
    conversation: str | int | None = None,
    user: str | int | None = None,
    unit: Unit | None = None,
    salt: str = "",
    record: Location | None = None,
) -> Assignment:
    """Draw one of the models, which may have weights. The same id and salt give the same one.

    The draw is for the conversation if one is named, unless `unit` is "user". With `record`, it is
    added to that file for `judge arena ingest --assignments`. Raises `InputError`.
    """
    given = {"conversation": conversation, "user": user}
    ids = {name: str(id).strip() for name, id in given.items() if id is not None}
    unit = unit or ("conversation" if "conversation" in ids else "user")
    if not ids.get(unit):
        raise InputError("name the conversation or the user that a model is drawn for")
    shares = _shares(models)
    model = min(shares, key=lambda name: (_wait(salt, unit, ids[unit], name) / shares[name], name))
    drawn = Assignment(model, shares[model], unit)
    if record is not None:
        from judge.arena.assignment.record import append

        append(Path(record), drawn, ids.get("conversation"), ids.get("user"))
    return drawn


def _shares(models: Mapping[str, float] | Iterable[str]) -> dict[str, float]:
    if isinstance(models, str):
        raise InputError(f"{models!r}: give a list of models, or a mapping of each to its weight")
    weights = models if isinstance(models, Mapping) else dict.fromkeys(models, 1.0)
    for name, weight in weights.items():
        if not isinstance(name, str) or not name.strip():
            raise InputError(f"{name!r} is not a model's name")
        if not isinstance(weight, int | float) or not 0 <= weight < 1e100:
            raise InputError(f"{name}: a weight is a number of 0 or more, and this is {weight!r}")
    if not (total := math.fsum(weights.values())):
        raise InputError("name at least one model with a weight above 0")
    return {name: share for name, weight in weights.items() if (share := weight / total)}


def _wait(*names: str) -> float:
    """An exponential time, fixed by the names.

    Divided by a model's share, it is the shortest with just that probability. No model's time
    depends on another's, so a change of one weight moves ids only to that model or from it.
    """
    digest = hashlib.sha256(json.dumps(names).encode()).digest()
    return -math.log((int.from_bytes(digest[:6]) + 0.5) / 2**48)
