"""New agents' results, laid on a miniset's benchmark, and where their scores put them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from judge.errors import InputError
from judge.estimate import Estimate
from judge.miniset.matrix import Matrix
from judge.miniset.naming import matched
from judge.miniset.reading import Given, Reading, Results, results_of
from judge.miniset.reading.gathering import safe_name
from judge.miniset.reading.runs import log
from judge.miniset.saved import Miniset
from judge.record import Record
from judge.text import counted, listed

_ROUNDING = 1e-5


class Rank(Record):
    """A place among the known agents and the new one. 1 is the best."""

    value: int
    low: int
    high: int
    of: int


def newcomers(
    miniset: Miniset, given: Given, agent: str | None, reading: Reading | None
) -> Results:
    """With a column for each task of the benchmark. `agent` picks one, or names the only one."""
    results = results_of(given, replace(reading or Reading(), agent=agent, tasks=miniset.benchmark))
    matrix = results.matrix if agent is None else _only(results.matrix, safe_name(agent.strip()))
    meant = matched(matrix.tasks, miniset.benchmark)
    if respelt := [f"{name} as {task}" for name, task in meant.items() if name != task]:
        log.warning(
            "%s: tasks are read by their nearest names: %s", results.source, listed(respelt, 3)
        )
    tried = np.isfinite(matrix.outcomes).sum(axis=0)
    if strange := [
        t for t, done in zip(matrix.tasks, tried, strict=True) if done and t not in meant
    ]:
        count, names = counted(len(strange), "task"), listed(strange, 5)
        log.warning(
            "%s: not used, as the fit never saw them: %s (%s)", results.source, count, names
        )
    matrix = replace(matrix, tasks=tuple(meant.get(task, task) for task in matrix.tasks))
    unsettled = frozenset((who, meant.get(task, task)) for who, task in results.unsettled)
    return replace(results, matrix=matrix.on(miniset.benchmark), unsettled=unsettled)


def _only(matrix: Matrix, agent: str) -> Matrix:
    if not agent:
        raise InputError("--agent needs a name")
    if found := matched([agent], matrix.agents):
        return matrix.of(np.array([matrix.agents.index(found[agent])]))
    if matrix.agents:
        log.warning("there are no results of %s, only of %s", agent, listed(matrix.agents, 5))
    return Matrix((agent,), (), np.empty((1, 0)))


def rank_of(miniset: Miniset, score: Estimate) -> Rank:
    """The range is where the ends of the score's interval would stand."""
    scores, value = np.array([known.score for known in miniset.known]), score.value or 0
    low, high = score.low or 0, 1 if score.high is None else score.high
    best, place, worst = (int((scores > at + _ROUNDING).sum()) + 1 for at in (high, value, low))
    return Rank(value=place, low=best, high=worst, of=len(scores) + 1)


def contrary(score: Estimate) -> str:
    """The warning for an agent whose successes fall on the hard tasks."""
    advice = "" if _is_exact(score) else ". Do not trust the estimate; run more of the benchmark"
    return (
        "is unlike the agents that this was fitted on: it solves tasks that they find hard and "
        f"fails ones that they find easy{advice}"
    )


def _is_exact(score: Estimate) -> bool:
    return score.low is not None and score.low == score.high


def beyond(miniset: Miniset, score: Estimate, on_chosen: float = np.nan) -> Iterator[str]:
    """Say so if an agent lies outside the known ones.

    Predictions are drawn towards the middle, so its own mean on the chosen tasks is heard too.
    """
    best, worst, value = miniset.known[0], miniset.known[-1], score.value or 0
    means = [known.on_chosen for known in miniset.known if known.on_chosen is not None]
    own = np.nan if 2 * len(means) < len(miniset.known) else on_chosen
    sides = (
        ("better", "best", best, "low", value - best.score, own - max(means, default=1)),
        ("worse", "worst", worst, "high", worst.score - value, min(means, default=0) - own),
    )
    for (side, end, known, fault, lead, chosen_lead), bound in zip(sides, (1, 0), strict=True):
        doubt = f"(the {end}, {known.agent}, scores {known.score:.1%})"
        if _is_exact(score):
            if lead > _ROUNDING:
                yield f"is {side} than all known agents {doubt}"
            continue
        doubt += f", so the estimate may be too {fault}"
        if lead > _ROUNDING or chosen_lead > _ROUNDING:
            yield f"seems {side} than all known agents {doubt}"
        elif on_chosen == bound:
            did = "solved" if bound else "failed"
            yield f"{did} every chosen task and may be {side} than all known agents {doubt}"
