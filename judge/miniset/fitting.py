"""From earlier agents' results to a miniset."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from judge.errors import InputError
from judge.estimate import Estimate
from judge.miniset import adaptive, fixed
from judge.miniset.likeness import Likeness
from judge.miniset.matrix import Matrix
from judge.miniset.reading import Given, Results, results_of
from judge.miniset.reading.costs import task_costs
from judge.miniset.reading.runs import log
from judge.miniset.saved import Known, Miniset
from judge.miniset.settings import check_choice, check_range
from judge.text import counted, listed

MIN_AGENTS = 5
FEW_AGENTS = 20
OUTCOMES_ALONE = "With no trajectories or process columns, it uses outcomes alone."


def fit(
    given: Given,
    size: int = 20,
    *,
    method: str = "auto",
    seed: int = 0,
    gamma: float | None = None,
    cost_weight: float = 0,
) -> Miniset:
    """Choose `size` tasks, as `judge miniset fit` does. Raises `InputError`."""
    way = check_choice("--method", method, fixed.METHODS)
    check_range("--seed", seed, 0)
    check_range("--gamma", gamma, 0, 1)
    results = fit_for_use(results_of(given), size)
    matrix, costs = results.matrix, task_costs(results.matrix)
    check_cost_weight(results, cost_weight)
    if gamma is not None and method not in ("auto", "dualview"):
        raise InputError(f"--gamma goes with --method dualview, not with {method}")
    if gamma and not matrix.measures:
        raise InputError(f"--gamma {gamma:g}: {results.source} has no process measures to weigh")
    way = way if gamma is None else "dualview"
    chosen = fixed.choose(matrix, size, way, seed, gamma=gamma, cost_weight=cost_weight)
    return Miniset(
        tasks=chosen.tasks,
        expected_error=_expected(chosen, len(matrix.agents)),
        known=_known(matrix, chosen),
        costs=None if costs is None else tuple(costs),
        fixed_set=chosen.model_dump(mode="json"),
        curves=adaptive.fit_curves(matrix, seed),
        likeness=Likeness.of(matrix, matrix.on(chosen.tasks)),
    ).sealed()


def fit_for_use(results: Results, size: int, swept: Sequence[int] = ()) -> Results:
    """Without the agents and tasks that have no result. Raises `InputError` if too few are left."""
    whole, matrix = results.matrix, with_results(results.matrix)
    if ((whole.outcomes < 0) | (whole.outcomes > 1)).any():
        row, column = np.argwhere((whole.outcomes < 0) | (whole.outcomes > 1))[0]
        place = f"agent {whole.agents[row]}, task {whole.tasks[column]}"
        raise InputError(
            f"the outcome {whole.outcomes[row, column]:g} ({place}) is not from 0 to 1"
        )
    if len(matrix.agents) < MIN_AGENTS:
        names = f" ({listed(matrix.agents)})" if matrix.agents else ""
        cause = f"it has results of {counted(len(matrix.agents), 'agent')}{names}"
        raise InputError(f"{results.source}: too few agents: {cause}; a fit needs {MIN_AGENTS}")
    for option, wanted in [*(("--sizes", one) for one in swept), ("--size", size)]:
        check_range(option, wanted, 1)
        if wanted > len(matrix.tasks):
            count = counted(len(matrix.tasks), "task")
            raise InputError(f"{option} {wanted} is more than the {count} in {results.source}")
    _caution(whole, matrix)
    return replace(results, matrix=matrix)


def check_cost_weight(results: Results, weight: float) -> None:
    """Raise `InputError` if cost is to count, and is not known."""
    check_range("--cost-weight", weight, 0, 1)
    if weight and results.matrix.costs is None:
        advice = 'add a "cost" column, or give a table of task and cost with --costs'
        raise InputError(f"--cost-weight: {results.source} has no costs; {advice}")


def with_results(matrix: Matrix) -> Matrix:
    """The agents and the tasks that have at least one result."""
    known = np.isfinite(matrix.outcomes)
    tasks = [task for task, tried in zip(matrix.tasks, known.sum(axis=0), strict=True) if tried]
    return matrix.of(np.flatnonzero(known.any(axis=1))).on(tasks)


def _caution(whole: Matrix, matrix: Matrix) -> None:
    sides = (("agent", whole.agents, matrix.agents), ("task", whole.tasks, matrix.tasks))
    for noun, named, kept in sides:
        if empty := sorted(set(named) - set(kept)):
            log.warning(
                "left out, with no result: %s (%s)", counted(len(empty), noun), listed(empty, 5)
            )
    shares = zip(matrix.agents, np.isfinite(matrix.outcomes).mean(axis=1), strict=True)
    if sparse := [agent for agent, share in shares if share < 0.5]:
        log.warning("results on under half of the tasks give a rough score: %s", listed(sparse, 5))
    if len(matrix.agents) < FEW_AGENTS:
        log.warning("%d agents are few to learn from; expect wide intervals", len(matrix.agents))


def _expected(chosen: fixed.FixedSet, agents: int) -> Estimate:
    """The error on known agents, each held out while the tasks were chosen.

    Only its mean is kept. The interval takes errors to deviate by as much as their mean, which is
    more than normal ones do.
    """
    if (error := chosen.validation.get(chosen.method)) is None:
        return Estimate(undefined="too few agents have enough results to test it on")
    factor = np.exp(1.96 / np.sqrt(agents))
    return Estimate(value=error, low=error / factor, high=min(error * factor, 1))


def _known(matrix: Matrix, chosen: fixed.FixedSet) -> tuple[Known, ...]:
    means = matrix.on(chosen.tasks).outcomes.mean(axis=1)
    known = (
        Known(agent=agent, score=score, on_chosen=None if np.isnan(mean) else mean)
        for agent, score, mean in zip(matrix.agents, fixed.full_scores(matrix), means, strict=True)
    )
    return tuple(sorted(known, key=lambda one: -one.score))
