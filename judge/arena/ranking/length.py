"""A signal's value in one conversation, such that length alone does not move it.

A count grows with length, and so does "at least once" if every reply has a chance of the signal. A
rate does not, but it falls with length if the signal comes once in any case, like a closing thanks.
"""

import numpy as np

from judge.arena.observations import Observations
from judge.arena.ranking.board import Counting
from judge.arena.signal import SAID, Kind
from judge.interval import Floats, numbered

# Standard errors by which a rate must move with length before it is given up.
_CLEAR = 4


def chances(seen: Observations, kind: Kind) -> Floats | None:
    """How often the signal could have occurred, where that is known and may be more than once."""
    if kind in SAID:
        return None if seen.turns is None else np.maximum(seen.turns - 1, 0)
    return seen.commands if kind == "exec_error" else None


def outcome(seen: Observations, kind: Kind, counting: Counting) -> Floats:
    """From 0 to 1, or NaN where it had no chance: silence says nothing for or against a model."""
    count, most = seen.signals[kind], chances(seen, kind)
    if most is None:
        return np.minimum(count, 1)
    value = count / np.maximum(most, 1) if counting == "rate" else count
    return np.where((most > 0) | (count > 0), np.minimum(value, 1), np.nan)


def fairest(seen: Observations, kind: Kind) -> Counting:
    """The rate, unless it clearly moves with length, and more than "at least once" does.

    That is judged within each model and category, so no gap between models can sway it.
    """
    if (most := chances(seen, kind)) is None:
        return "once"
    if not (rows := most > 0).any():
        return "rate"
    cell = numbered((seen.model * len(seen.categories) + seen.category)[rows])

    def centred(values: Floats) -> Floats:
        return values[rows] - (np.bincount(cell, values[rows]) / np.bincount(cell))[cell]

    def trend(counting: Counting) -> float:
        moves = np.bincount(seen.user[rows], length * centred(outcome(seen, kind, counting)))
        return float(abs(moves.sum()) / np.sqrt(moves @ moves + 1e-12))

    length = centred(np.log(np.maximum(most, 1)))
    return "once" if trend("rate") > max(_CLEAR, trend("once")) else "rate"
