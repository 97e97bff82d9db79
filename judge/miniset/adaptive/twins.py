"""Tasks that go the same way for nearly every agent, so that one speaks for all."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from judge.miniset.matrix import Floats, Indices

# Twins differ at most this often, as a share of how often their curves say that they should.
_CLOSE = 0.25


def find_leaders(outcomes: Floats, chances: Floats, noise: Floats) -> Indices:
    """For each task, the first of its twins, which is mostly the task itself."""
    ran, count = np.isfinite(outcomes) * 1.0, outcomes.shape[1]
    seen, chances = np.nan_to_num(outcomes), chances * ran
    squares = chances**2 + noise * chances * (1 - chances)
    leaders = np.arange(count)
    # In blocks, since tasks by tasks may not fit in memory.
    for block in np.array_split(np.arange(count), count // 256 + 1):
        found = _distances(seen, seen**2, ran, block).clip(1e-9)
        expected = _distances(chances, squares, ran, block).clip(1e-9)
        # Chernoff's bound: luck should make no twins among all the pairs.
        rarity = expected - found + found * np.log(found / expected)
        close = (found < _CLOSE * expected) & (rarity > 2 * np.log(count) + 2)
        for task, row in zip(block, close, strict=True):
            earlier = np.flatnonzero(row[:task])
            leaders[task] = next((at for at in earlier if leaders[at] == at), task)
    return leaders


def _distances(values: Floats, squares: Floats, ran: Floats, block: Indices) -> Floats:
    """Squared differences from the tasks up to `block`, summed over the agents that ran both."""
    ours = np.vstack([squares[:, block], ran[:, block], -2 * values[:, block]])
    return np.asarray(ours.T @ np.vstack([ran, squares, values])[:, : block[-1] + 1])


@dataclass(frozen=True)
class Groups:
    """Tasks, with each set of twins as one."""

    leaders: Indices
    members: Indices
    """The group of each task."""
    sizes: Indices

    @classmethod
    def of(cls, leaders: Indices) -> Self:
        return cls(*np.unique(leaders, return_inverse=True, return_counts=True))

    def totals(self, values: Floats) -> Floats:
        """From agents by tasks to agents by groups."""
        if len(self.leaders) == len(self.members):
            return values
        starts = self.sizes.cumsum() - self.sizes
        return np.add.reduceat(values[:, np.argsort(self.members)], starts, axis=1)
