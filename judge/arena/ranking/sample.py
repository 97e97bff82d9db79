"""Which conversations a board rests on, and how many others each stands for."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from judge.arena.observations import Observations
from judge.interval import MIN_UNITS, Floats, numbered
from judge.text import counted, listed

Codes = NDArray[np.intp]
Bools = NDArray[np.bool_]

MIN_CONVERSATIONS = 20
MIN_USERS = MIN_UNITS
# The share of a model's conversations that may lack a probability in a causal ranking.
_UNRECORDED = 0.05


@dataclass(frozen=True)
class Sample:
    """A row for each conversation. Those of one stratum can be compared with each other."""

    model: Codes
    user: Codes
    stratum: Codes
    propensity: Floats | None
    """None if the ranking is observational."""

    def only(self, rows: Bools) -> Self:
        """These rows, whose models keep their numbers."""
        chance = None if self.propensity is None else self.propensity[rows]
        return type(self)(self.model[rows], self.user[rows], numbered(self.stratum[rows]), chance)


def subset(seen: Observations, rows: Bools) -> Observations:
    """These rows of every column."""
    columns: dict[str, Any] = {
        name: v[rows] for name, v in vars(seen).items() if isinstance(v, np.ndarray)
    }
    return replace(seen, signals={k: v[rows] for k, v in seen.signals.items()}, **columns)


def sizes(model: Codes, user: Codes, models: int = 0) -> tuple[Codes, Codes]:
    """Each model's conversations, and its users."""
    conversations = np.bincount(model, minlength=models)
    span = max(len(conversations), 1)
    return conversations, np.bincount(np.unique(user * span + model) % span, minlength=models)


def enough(model: Codes, user: Codes) -> Bools:
    """The rows of the models that have enough data; none, unless two have."""
    conversations, users = sizes(model, user)
    plenty = (conversations >= MIN_CONVERSATIONS) & (users >= MIN_USERS)
    rows: Bools = plenty[model] & (plenty.sum() > 1)
    return rows


def drawn(seen: Observations) -> Bools:
    """The rows that could have had another model. With a probability of 1, nothing was drawn."""
    return (seen.propensity > 0) & (seen.propensity < 1)


def choose(seen: Observations) -> tuple[Observations, bool, list[str]]:
    """The conversations to use, whether they were randomized, and what to warn of.

    Leaving out many unrecorded ones unasked could select by outcome, so then all are used.
    """
    random, certain = drawn(seen), seen.propensity == 1
    lacking, rankable = ~random & ~certain, enough(seen.model, seen.user)
    judged = rankable if rankable.any() else np.ones_like(rankable)
    count = np.bincount(seen.model, judged)
    patchy = np.flatnonzero(np.bincount(seen.model, judged & lacking) > _UNRECORDED * count)
    if not random.any():
        said = "every recorded probability is 1, so no model was drawn at random"
        return seen, False, [said] * bool(certain.any())
    if patchy.size:
        said = (
            f"no probability is recorded for {counted(int(lacking.sum()), 'conversation')} of "
            f"{len(lacking):,} (of {listed(seen.models[m] for m in patchy)}), so none is used; "
            "--randomized-only ranks by the others alone"
        )
        return seen, False, [said]
    gone = ((lacking, "no recorded probability"), (certain, "a probability of 1, and so no rival"))
    said_each = [
        f"left out: {counted(int(rows.sum()), 'conversation')} with {cause}"
        for rows, cause in gone
        if rows.any()
    ]
    return subset(seen, random), True, said_each


def keeps_model(model: Codes, user: Codes, propensity: Floats | None) -> bool:
    """Whether users meet the same model again more often than fresh draws would have it."""
    order = shuffled_by(user)
    again = np.flatnonzero(np.diff(user[order]) == 0)
    earlier, later = order[again], order[again + 1]
    chance = (np.bincount(model) / len(model))[model] if propensity is None else propensity
    same, expected = (model[earlier] == model[later]).sum(), chance[earlier].sum()
    return bool(again.size and (same == again.size or same - expected > 3 * np.sqrt(expected)))


def shuffled_by(groups: Codes) -> Codes:
    """Rows in the order of their groups, and in no order within one: a file may be sorted."""
    order = np.random.default_rng(0).permutation(len(groups))
    return order[np.argsort(groups[order], kind="stable")]
