"""Choose exactly K tasks, and predict the full score from them."""

import numpy as np

from judge.errors import InputError
from judge.miniset.fixed.chosen import FixedSet, predict
from judge.miniset.fixed.known import Known, full_scores
from judge.miniset.fixed.methods import METHODS, Method, Recipe
from judge.miniset.fixed.validation import FEWEST_AGENTS, best, cross_validate
from judge.miniset.matrix import Matrix

__all__ = ["METHODS", "FixedSet", "Method", "choose", "full_scores", "predict"]

# So many outcomes leave little for another view to add.
_LARGE = 200


def choose(
    matrix: Matrix,
    size: int,
    method: Method = "auto",
    seed: int = 0,
    *,
    gamma: float | None = None,
    cost_weight: float = 0,
    intervals: bool = True,
) -> FixedSet:
    """Choose `size` tasks from these agents' results.

    `gamma` fixes the weight of `dualview`'s process view: 0 is outcomes alone, and 1 is process
    alone. `cost_weight`, from 0 to 1, favours cheap tasks. Without `intervals` a named method is
    fitted ten times as quickly, and its predictions have values only.
    """
    _check(matrix, size, method)
    known = Known.of(matrix, cost_weight)
    recipes = [Recipe(name, size, seed, gamma) for name in _candidates(known, method, size)]
    if len(known.scores) < FEWEST_AGENTS or not (intervals or recipes[1:]):
        return recipes[0].fit(known)
    tested = cross_validate(known, recipes, seed)
    winner = best(tested)
    errors = {one.recipe.method: round(float(one.errors.mean()), 5) for one in tested}
    return winner.calibrated(winner.recipe.fit(known)).model_copy(update={"validation": errors})


def _candidates(known: Known, method: Method, size: int) -> list[Method]:
    if method != "auto":
        return [method]
    if size == len(known.prices):
        return ["irt"]
    # On passes and failures alone `dualview` does not beat the others, and it is the slowest.
    if size <= _LARGE and (known.view.measures or (known.matrix.outcomes % 1 > 0).any()):
        return ["irt", "irt-smooth", "dualview"]
    return ["irt", "irt-smooth"]


def _check(matrix: Matrix, size: int, method: str) -> None:
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}. Use one of {', '.join(METHODS)}")
    if not 1 <= size <= len(matrix.tasks):
        raise InputError(
            f"The size is {size}. Give one from 1 to {len(matrix.tasks)}, all the tasks"
        )
    if not np.isfinite(matrix.outcomes).any():
        raise InputError("There are no results to choose tasks from")
