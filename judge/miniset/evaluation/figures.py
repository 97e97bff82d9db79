"""Means over splits, with intervals that count each agent once."""

from collections.abc import Sequence

import numpy as np

from judge.interval import Totals, estimate
from judge.miniset.evaluation.report import Figure
from judge.miniset.matrix import Floats, Indices

_TIE = 1e-9
_FEWEST_SPLITS = 3


def over_splits(
    values: Sequence[Floats],
    agents: Sequence[Indices],
    within: tuple[float, float] = (-1, 1),
    undefined: str = "no held-out agent could be predicted",
) -> Figure:
    """`values` has an entry for each held-out agent of each split, and NaN where there is none."""
    pairs = [
        (v[known], a[known]) for v, a in zip(values, agents, strict=True) if (known := v == v).any()
    ]
    if not pairs:
        return Figure(undefined=undefined)
    means, pooled = [own.mean() for own, _ in pairs], np.concatenate([own for own, _ in pairs])
    # Splits count equally, whatever their size.
    weights = np.concatenate(
        [np.full(len(own), len(pooled) / len(pairs) / len(own)) for own, _ in pairs]
    )
    ends = (pooled.min(), pooled.max()) if np.ptp(pooled) or within != (0, 1) else within
    units = np.concatenate([own for _, own in pairs])
    totals = Totals.of([pooled * weights, weights], units, [[end, 1] for end in ends], "agent")
    found = estimate(np.divide, totals, within)
    if found.low is None and not np.ptp(pooled):
        found = found.model_copy(update={"undefined": "it is the same for every agent"})
    deviation = float(np.std(means, ddof=1)) if len(means) > 1 else None
    return _widened(Figure(**dict(found), deviation=deviation), len(means), within)


def _widened(figure: Figure, splits: int, within: tuple[float, float]) -> Figure:
    """A split's luck in the choice of tasks falls on all of its agents at once."""
    from scipy.special import stdtrit

    value, low, high = figure.value, figure.low, figure.high
    if value is None or low is None or high is None or splits < _FEWEST_SPLITS:
        return figure
    reach = stdtrit(splits - 1, 0.975) * (figure.deviation or 0) / np.sqrt(splits)
    low, high = np.clip([min(low, value - reach), max(high, value + reach)], *within).tolist()
    return figure.model_copy(update={"low": low, "high": high})


def tau_shares(predicted: Floats, true: Floats) -> Floats:
    """Each agent's part in Kendall's tau-b, which is their mean.

    A pair belongs to two agents, so leaving one out moves tau twice as far as its own mean would
    suggest. A method that ties every agent has a tau of 0.
    """
    known, shares = np.isfinite(predicted), np.full(len(true), np.nan)
    ours, theirs = _signs(predicted[known]), _signs(true[known])
    if theirs.any():
        pairs = np.sqrt(max(abs(ours).sum(), 1) * abs(theirs).sum())
        own = (ours * theirs).sum(axis=1) * known.sum() / pairs
        shares[known] = 2 * own - own.mean()
    return shares


def _signs(scores: Floats) -> Floats:
    gaps = scores[:, None] - scores
    return np.where(abs(gaps) < _TIE, 0, np.sign(gaps))
