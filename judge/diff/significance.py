"""The exact test of paired changes, and its adjustment for asking it many times."""

import numpy as np
from numpy.typing import ArrayLike

from judge.interval import Floats

LEVEL = 0.05
# Changes are counted in whole steps. The test is as exact for those as for any other statistic.
_STEPS = 840
# Sums beyond this many standard deviations have a chance below 1e-17, by Hoeffding's bound.
_REACH = 9
_LEAST_P = 1e-12


def sign_flip_p(changes: ArrayLike) -> float:
    """How often a sum would be this far from zero if each change were as likely to be its opposite.

    Every way to flip the signs is counted, by multiplying the changes' characteristic functions.
    """
    moved = np.round(np.asarray(changes, float), 12)
    if not (moved := moved[moved != 0]).size:
        return 1.0
    steps = np.sign(moved) * np.maximum(np.round(_STEPS * abs(moved) / abs(moved).max()), 1)
    whole = steps.astype(np.int64) // np.gcd.reduce(steps.astype(np.int64))
    reach = int(min(abs(whole).sum(), _REACH * np.sqrt(whole @ whole)))
    points = 2 ** (2 * reach + 1).bit_length()
    angles = 2 * np.pi * np.arange(points // 2 + 1) / points
    spectrum = np.ones_like(angles)
    for size, count in zip(*np.unique(abs(whole), return_counts=True), strict=True):
        # With many tasks nearly all of it soon vanishes.
        alive = np.flatnonzero(abs(spectrum) > 1e-20)
        spectrum[alive] *= np.cos(size * angles[alive]) ** count
    tail = np.fft.irfft(spectrum, points)[abs(whole.sum()) : reach + 1].sum()
    return float(np.clip(2 * tail, _LEAST_P, 1))


def holm(p_values: ArrayLike) -> Floats:
    """P-values of which any one falls below a level by chance no more often than that level."""
    raw = np.asarray(p_values, float)
    order, adjusted = np.argsort(raw), np.empty_like(raw)
    adjusted[order] = np.maximum.accumulate(raw[order] * np.arange(len(raw), 0, -1))
    return adjusted.clip(max=1)
