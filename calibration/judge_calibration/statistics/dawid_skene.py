"""Dawid and Skene's model: the true categories and each rater's errors, inferred together."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from judge.estimate import Estimate
from judge.interval import Floats, Totals, estimate, numbered, proportion
from judge.record import Record
from judge_calibration.statistics.ratings import Codes, Ratings

GROUPS = 20
_ROUNDS = 500
# In standard errors, roughly.
_TOLERANCE = 3e-4
# Keeps a cell that was never seen from ruling a category out for good.
_SMOOTHING = 0.01


class Rater(Record):
    """One rater's errors, as the model sees them."""

    rater: str
    n: int
    confusion: tuple[tuple[float, ...], ...] = ()
    """The chance of each rating (column) given each true category (row)."""
    recall: tuple[Estimate, ...]
    """The diagonal. For verdicts: specificity, then sensitivity."""


@dataclass(frozen=True)
class DawidSkene:
    """The fitted model, or in `undefined` why the ratings cannot identify it."""

    posteriors: Floats | None = None
    """The chance of each category, with a row for each item."""
    prevalence: tuple[Estimate, ...] = ()
    raters: tuple[Rater, ...] = ()
    converged: bool = False
    undefined: str | None = None


_UNLINKED = "not identifiable: it takes three raters who share items with each other"


def dawid_skene(ratings: Ratings) -> DawidSkene:
    """Fit by expectation-maximisation from the shares of the vote."""
    if not len(ratings.item):
        return DawidSkene(undefined="there are no ratings")
    if np.count_nonzero(ratings.votes.any(axis=0)) < 2:
        return DawidSkene(undefined="one class only: every rating is the same")
    linked = _identifiable(ratings)
    if not linked.any():
        return DawidSkene(undefined=_UNLINKED)
    patterns, first, pattern = _patterns(ratings)
    votes = ratings.votes[first]
    start = votes / np.maximum(votes.sum(axis=1, keepdims=True), 1)
    posteriors, counts, converged = _fit(patterns, np.bincount(pattern), start)
    parts = _parts(patterns, pattern, _groups(ratings.units), posteriors, counts)
    size = votes.shape[1]
    tables = parts[:, :-1].reshape(len(parts), -1, size, size).transpose(1, 0, 3, 2)
    tasks = (ratings.units[ratings.item[rows]] for rows in ratings.rows_by_rater())
    raters = tuple(map(_rater, ratings.names, tasks, tables, linked))
    prevalence = tuple(_share_of(parts[:, -1], c, len(parts)) for c in range(size))
    return DawidSkene(posteriors[pattern], prevalence, raters, converged)


def _identifiable(ratings: Ratings) -> Any:
    """The raters who are linked, by shared items, to an odd ring of raters such as a trio."""
    from scipy.sparse import bmat, csr_array
    from scipy.sparse.csgraph import connected_components

    rated = csr_array((np.ones(len(ratings.item)), (ratings.item, ratings.rater)))
    overlap = (rated.T @ rated).tocsr()
    overlap.setdiag(0)
    overlap.eliminate_zeros()
    # In a graph's double cover, a node reaches its own copy only by way of an odd ring.
    _, component = connected_components(bmat([[None, overlap], [overlap, None]]))
    return np.equal(*component.reshape(2, -1))


def _patterns(ratings: Ratings) -> tuple[Any, Codes, Codes]:
    """The distinct ways in which items were rated, an item of each, and each item's way."""
    from scipy.sparse import csr_array, hstack

    items, size = ratings.votes.shape
    cell, cells = ratings.rater * size + ratings.category, len(ratings.names) * size
    chosen = csr_array((np.ones(len(cell), np.int64), (ratings.item, cell)), (items, cells))
    fingerprints = chosen @ np.random.default_rng(0).integers(2**62, size=cells)
    _, first, pattern = np.unique(fingerprints, return_index=True, return_inverse=True)
    # The last column is in every pattern, and stands for the prevalence.
    return hstack([chosen[first], csr_array(np.ones((len(first), 1)))], "csr"), first, pattern


def _fit(patterns: Any, weights: Codes, posteriors: Floats) -> tuple[Floats, Floats, bool]:
    """The posteriors, the expected count of each rating by true category, and convergence."""
    size, transposed, previous = posteriors.shape[1], patterns.T, np.inf
    for _ in range(_ROUNDS):
        counts = transposed @ (posteriors * weights[:, None])
        if np.abs(counts - previous).max() < _TOLERANCE * np.sqrt(weights.sum()):
            return posteriors, counts, True
        previous, tables = counts, counts[:-1].reshape(-1, size, size) + _SMOOTHING
        chances = (tables / tables.sum(axis=1, keepdims=True)).reshape(-1, size)
        logs = (patterns @ np.log(np.vstack([chances, counts[-1] + _SMOOTHING]))).T.copy()
        odds = np.exp(logs - logs.max(axis=0))
        posteriors = (odds / odds.sum(axis=0)).T
    return posteriors, counts, False


def _groups(units: Codes) -> Codes:
    """Tasks in a few seeded groups, since each one that is left out costs a new fit."""
    return numbered(np.random.default_rng(0).permutation(units.max() + 1)[units] % GROUPS)


def _parts(patterns: Any, pattern: Codes, group: Codes, fitted: Floats, counts: Floats) -> Floats:
    """Each group's part of the expected counts: what they lose when refitted without it."""
    rests = (np.bincount(pattern[group != g], minlength=len(fitted)) for g in np.unique(group))
    lost = counts - np.array([_fit(patterns, weights, fitted)[1] for weights in rests])
    return np.asarray(lost + (counts - lost.sum(axis=0)) / len(lost))


def _rater(name: str, tasks: Codes, tables: Floats, linked: bool) -> Rater:
    n, whole = len(tasks), np.maximum(tables.sum(axis=0), 0) + 1e-9
    if not linked:
        return Rater(rater=name, n=n, recall=(Estimate(undefined=_UNLINKED),) * len(whole))
    recall = [_share_of(tables[:, c], c, len(np.unique(tasks))) for c in range(len(whole))]
    confusion = (whole / whole.sum(axis=1, keepdims=True)).tolist()
    return Rater(rater=name, n=n, confusion=confusion, recall=tuple(recall))


def _share_of(parts: Floats, category: int, tasks: int) -> Estimate:
    if parts.sum() < 0.5:
        return Estimate(undefined="no item seems to be of this category")
    split = np.column_stack([parts[:, category], parts.sum(axis=1) - parts[:, category]])
    return estimate(proportion, Totals(split, np.eye(2)), informative=min(tasks, GROUPS))
