"""Process measures on one scale, so that steps, tokens and rates can be compared."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from judge.miniset.matrix import Floats, Matrix

# One runaway run must not decide a prediction.
_FURTHEST = 3


def standardised(process: Floats, units: Floats, centres: Floats, spreads: Floats) -> Floats:
    """Deviations from what is usual on each task, on a scale like a logarithm. A gap is NaN."""
    return np.clip((np.arcsinh(process / units) - centres) / spreads, -_FURTHEST, _FURTHEST)


@dataclass(frozen=True)
class ProcessView:
    """The measures in which agents differ. There may be none."""

    measures: tuple[str, ...]
    units: Floats
    centres: Floats
    """Tasks by measures."""
    spreads: Floats
    values: Floats
    """Agents by tasks by measures. A missing value is 0, which is usual for its task."""

    @classmethod
    def of(cls, matrix: Matrix) -> Self:
        raw = np.zeros((*matrix.outcomes.shape, 0)) if matrix.process is None else matrix.process
        seen = np.isfinite(raw)
        raw, counts = np.where(seen, raw, 0), seen.sum(axis=(0, 1)).clip(1)
        units = (abs(raw).sum(axis=(0, 1)) / counts).clip(1e-12)
        scaled = np.arcsinh(raw / units)
        centres = scaled.sum(axis=0) / seen.sum(axis=0).clip(1)
        spreads = np.sqrt((((scaled - centres) * seen) ** 2).sum(axis=(0, 1)) / counts)
        kept = np.flatnonzero(spreads > 1e-9)
        scale = units[kept], centres[:, kept], spreads[kept]
        values = standardised(raw[..., kept], *scale) * seen[..., kept]
        return cls(tuple(matrix.measures[at] for at in kept), *scale, values)
