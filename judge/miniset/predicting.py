"""A new agent's full score, from its results on the chosen tasks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from judge.errors import InputError
from judge.estimate import Estimate
from judge.miniset import adaptive, fixed
from judge.miniset.matrix import Floats, Matrix
from judge.miniset.newcomers import Rank, beyond, contrary, newcomers, rank_of
from judge.miniset.reading import Given, Reading
from judge.miniset.saved import Miniset
from judge.record import Record
from judge.text import counted, listed

_NAMED_AGENTS, _NAMED_TASKS = 10, 50


class Prediction(Record):
    """One agent's score on the whole benchmark."""

    agent: str
    score: Estimate
    rank: Rank
    missing: tuple[str, ...] = ()
    """The chosen tasks on which it has no result."""
    warnings: tuple[str, ...] = ()


class Predictions(Record):
    """`judge miniset predict --json` prints this."""

    format: Literal[1] = 1
    agents: tuple[Prediction, ...]
    notes: tuple[str, ...] = ()


def predict(
    miniset: Miniset,
    given: Given,
    *,
    agent: str | None = None,
    partial: bool = False,
    reading: Reading | None = None,
) -> Predictions:
    """Raises `InputError` for an agent that lacks chosen tasks, unless `partial` is set."""
    results = newcomers(miniset, given, agent, reading)
    matrix, chosen = results.matrix, _measured(results.matrix.on(miniset.tasks), miniset)
    if not matrix.agents:
        raise InputError(f"{results.source}: it has no results; run {listed(miniset.tasks)}")
    missing = [
        [miniset.tasks[at] for at in np.flatnonzero(row)] for row in np.isnan(chosen.outcomes)
    ]
    _refuse_gaps(results.source, matrix, missing, len(miniset.tasks), partial)
    scores = _scores(miniset, chosen, matrix)
    doubts = _doubts(miniset, chosen, matrix, scores)
    agents = tuple(
        Prediction(
            agent=name,
            score=score,
            rank=rank_of(miniset, score),
            missing=tuple(lacking),
            warnings=tuple(
                f"{name} {words}"
                for words in (*_lacks(lacking, len(row)), *own, *beyond(miniset, score, row.mean()))
            ),
        )
        for name, score, lacking, row, own in zip(
            matrix.agents, scores, missing, chosen.outcomes, doubts, strict=True
        )
    )
    whole = matrix.of(np.flatnonzero([not tasks for tasks in missing]))
    return Predictions(
        agents=agents, notes=(*results.notes, *_notes(miniset, whole, matrix.agents))
    )


def _measured(chosen: Matrix, miniset: Miniset) -> Matrix:
    """With the measures that the miniset uses, and no others."""
    measures = miniset.fixed.measures
    process = np.full((*chosen.outcomes.shape, len(measures)), np.nan)
    for at, name in enumerate(measures):
        if chosen.process is not None and name in chosen.measures:
            process[:, :, at] = chosen.process[:, :, chosen.measures.index(name)]
    return replace(chosen, measures=measures, process=process if measures else None)


def _refuse_gaps(
    source: str, matrix: Matrix, missing: Sequence[Sequence[str]], size: int, partial: bool
) -> None:
    bare = np.isfinite(matrix.outcomes).sum(axis=1) == 0
    gaps = [
        f"{agent} {words}"
        for agent, tasks, empty in zip(matrix.agents, missing, bare, strict=True)
        for words in _lacks(tasks, size)
        if empty or not partial
    ]
    if gaps:
        more = f"; and so do {len(gaps) - _NAMED_AGENTS} more" if gaps[_NAMED_AGENTS:] else ""
        advice = "" if partial else ", or add --partial to estimate from the rest"
        raise InputError(
            f"{source}: {'; '.join(gaps[:_NAMED_AGENTS])}{more}. "
            f"A missing result is not a failure: run these tasks{advice}"
        )


def _lacks(tasks: Sequence[str], size: int) -> list[str]:
    cause = f"lacks {len(tasks)} of the {size} chosen tasks: {listed(tasks, _NAMED_TASKS)}"
    return [cause] if tasks else []


def _scores(miniset: Miniset, chosen: Matrix, matrix: Matrix) -> list[Estimate]:
    """Where chosen tasks are lacking, results on other tasks help to make up for them."""
    own, done = (np.isfinite(one.outcomes).sum(axis=1) for one in (chosen, matrix))
    scores = fixed.predict(miniset.fixed, chosen)
    untested = np.array([score.low is None for score in scores])
    for row in np.flatnonzero((own < len(miniset.tasks)) & (own < done) | untested):
        scores[row] = adaptive.estimate(miniset.curves, matrix.outcomes[row])
    return scores


def _doubts(
    miniset: Miniset, chosen: Matrix, matrix: Matrix, scores: Sequence[Estimate]
) -> list[list[str]]:
    views = (chosen.on(miniset.benchmark), matrix)
    unlike = np.any([miniset.likeness.is_contrary(view.outcomes) for view in views], axis=0)
    doubts = [[contrary(score)] if odd else [] for score, odd in zip(scores, unlike, strict=True)]
    for row, names in enumerate(miniset.likeness.unusual_measures(chosen)):
        if names:
            doubts[row].append(
                f"is unlike the agents that this was fitted on in {listed(names)}; check that it "
                "was measured in the same way"
            )
        if chosen.process is not None and (absent := _absent(chosen.measures, chosen.process[row])):
            doubts[row].append(
                f"has no {listed(absent)}, which the fit uses; expect a larger error"
            )
    return doubts


def _absent(measures: tuple[str, ...], process: Floats) -> list[str]:
    return [measures[at] for at in np.flatnonzero(np.isnan(process).all(axis=0))]


def _notes(miniset: Miniset, whole: Matrix, agents: Sequence[str]) -> Iterator[str]:
    if extra := int(np.isfinite(whole.outcomes).sum()) - len(whole.agents) * len(miniset.tasks):
        yield (
            f"Not used: {counted(extra, 'result')} on tasks that were not chosen. "
            "`judge miniset next` estimates from them all."
        )
    if seen := sorted({known.agent for known in miniset.known}.intersection(agents)):
        yield f"The fit saw {listed(seen, 3)}, so this is no test of how well it predicts."
