"""Many conversations in columns, which is how the statistics take them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from judge.arena.signal import Kind


@dataclass(frozen=True)
class Observations:
    """One row for each conversation. `model` and `category` index `models` and `categories`."""

    models: tuple[str, ...]
    categories: tuple[str, ...]
    model: NDArray[np.intp]
    category: NDArray[np.intp]
    user: NDArray[np.intp]
    """A conversation with no known user has a number of its own."""
    propensity: NDArray[np.float64]
    """NaN where none was recorded."""
    signals: dict[Kind, NDArray[np.float64]]
    """How often each kind occurred. A kind that the source does not record is left out."""
    turns: NDArray[np.float64] | None = None
    commands: NDArray[np.float64] | None = None
    time: NDArray[np.float64] | None = None
    """Seconds since 1970, or NaN."""
    marks: NDArray[np.float64] | None = None
    """A column for each field of `Marks`, with NaN for None."""
