"""Each model's dimensions, from the marks of its conversations."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np

from judge.arena.dimensions.figures import Dimension, Figure, Measure
from judge.arena.dimensions.marks import DEFAULT_WITHIN, LONGEST_WAIT, Marks
from judge.arena.observations import Observations
from judge.arena.ranking.fit import heaviest
from judge.arena.ranking.sample import Codes, choose
from judge.arena.signal import ErrorKind
from judge.estimate import Estimate
from judge.interval import MIN_UNITS, Floats, Totals, estimate, proportion
from judge.text import counted

MIN_CONVERSATIONS = 10
_TOO_LITTLE = Estimate(
    undefined=f"it takes {MIN_CONVERSATIONS} conversations that can show it, from {MIN_UNITS} users"
)
_HORIZON = (
    "Done is by tests, builds, files or the user's confirmation. "
    "Drift and consistency are shares of the replies in long conversations."
)
_COMMAND_LINE = "Success and the kinds of error are shares of commands; recovery is of setbacks."
_CORRECTABILITY = "Shares of corrections. Settled is that the user stopped objecting."


class _Column(NamedTuple):
    """A measure's value in each conversation; NaN where it has none."""

    name: str
    title: str
    values: Floats
    better: Literal["higher", "lower"] = "higher"
    unit: Literal["percent", "number"] = "percent"


def dimensions(
    seen: Observations, models: Sequence[str] | None = None, within: int = DEFAULT_WITHIN
) -> tuple[Dimension, ...]:
    """The three dimensions of `models`, from the conversations that the ranking uses.

    A task counts as done if that took at most `within` turns. A source with no marks has none.
    """
    seen, randomized, _ = choose(seen)
    if seen.marks is None:
        return ()
    floor = 1 / heaviest(len(seen.model))
    weight = 1 / np.maximum(seen.propensity, floor) if randomized else np.ones(len(seen.model))
    own = {m: np.flatnonzero(seen.model == seen.models.index(m)) for m in models or seen.models}
    with np.errstate(all="ignore"):
        found = list(_columns(dict(zip(Marks.model_fields, seen.marks.T, strict=True)), within))
    return tuple(
        Dimension(
            name=name,
            title=title,
            key=key,
            measures=tuple(_measure(column, own, weight, seen.user) for column in columns),
        )
        for name, title, key, columns in found
    )


def _columns(m: dict[str, Floats], within: int) -> Iterator[tuple[str, str, str, list[_Column]]]:
    done = np.where(np.isnan(m["done_in"]), np.nan, (m["done_in"] > 0) & (m["done_in"] <= within))
    yield "long_horizon", "Long-horizon capability", _HORIZON, [
        _Column("done", f"Done in {counted(within, 'turn')}", done),
        _Column("goal_drift", "Goal drift", m["drifted"] / m["replies"], "lower"),
        _Column("consistency", "Consistency", 1 - m["inconsistent"] / m["replies"]),
    ]  # fmt: skip
    errors = {kind: m[kind] / m["commands"] for kind in get_args(ErrorKind)}
    steps = m["recovery_steps"] / m["recovered"]
    yield "command_line", "Command-line reliability", _COMMAND_LINE, [
        _Column("success", "Success", 1 - np.sum([*errors.values()], axis=0)),
        _Column("recovery", "Recovery", m["recovered"] / m["setbacks"]),
        _Column("recovery_steps", "Steps to recover", steps, "lower", "number"),
        *(_Column(k, k.replace("_", " ").capitalize(), v, "lower") for k, v in errors.items()),
    ]  # fmt: skip
    turns = m["correction_turns"] / m["settled"]
    yield "correctability", "Correctability", _CORRECTABILITY, [
        _Column("understood", "Understood", m["understood"] / m["corrections"]),
        _Column("dropped", "Path dropped", m["dropped"] / m["corrections"]),
        _Column("goal_kept", "Goal kept", m["goal_kept"] / m["corrections"]),
        _Column("settled", "Settled", m["settled"] / m["corrections"]),
        _Column("turns", "Turns to settle", turns, "lower", "number"),
    ]  # fmt: skip


def _measure(column: _Column, own: dict[str, Codes], weight: Floats, user: Codes) -> Measure:
    figures = []
    for model, mine in own.items():
        rows = mine[np.isfinite(column.values[mine])]
        found, users = _TOO_LITTLE, len(np.unique(user[rows]))
        if len(rows) >= MIN_CONVERSATIONS and users >= MIN_UNITS:
            found = _mean(column.values[rows], weight[rows], user[rows], column.unit == "percent")
        figures.append(Figure(model=model, estimate=found, conversations=len(rows), users=users))
    name, title, _, better, unit = column
    return Measure(name=name, title=title, unit=unit, better=better, models=tuple(figures))


def _mean(values: Floats, weight: Floats, user: Codes, is_share: bool) -> Estimate:
    """A wait is taken to reach a step beyond the longest that was seen."""
    low, high = (0, 1) if is_share else (min(values.min(), 1), min(values.max() + 1, LONGEST_WAIT))
    part, weight = np.clip((values - low) / (high - low), 0, 1), weight / weight.mean()
    totals = Totals.of([weight * part, weight * (1 - part)], user, np.eye(2), "user")
    return estimate(lambda yes, no: low + (high - low) * proportion(yes, no), totals, (low, high))
