"""Predict a whole benchmark's score from a few of its tasks.

Each public name is imported on first use, since a harness starts `next` once for every task.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from judge.miniset.evaluation import Evaluation, Study
    from judge.miniset.fitting import fit
    from judge.miniset.matrix import Matrix
    from judge.miniset.predicting import predict
    from judge.miniset.reading import load_matrix
    from judge.miniset.saved import Miniset, load_miniset
    from judge.miniset.steering import next_steps

__all__ = [
    "Evaluation", "Matrix", "Miniset", "Study", "fit", "load_matrix", "load_miniset", "next_steps",
    "predict",
]  # fmt: skip

_HOMES = ("matrix", "reading", "saved", "fitting", "predicting", "steering", "evaluation")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'judge.miniset' has no attribute {name!r}")
        homes = (import_module(f"{__name__}.{home}") for home in _HOMES)
        return next(getattr(home, name) for home in homes if hasattr(home, name))
