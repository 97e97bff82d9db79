"""Which agents are held out, when a miniset is tested."""

import numpy as np

from judge.miniset.matrix import Indices

HELD_OUT = 0.2


def random_split(count: int, seed: int, share: float = HELD_OUT) -> tuple[Indices, Indices]:
    """The rows to fit on and the rows held out, of agents sorted by name."""
    order = np.random.default_rng(seed).permutation(count)
    held = round(share * count)
    return np.sort(order[held:]), np.sort(order[:held])
