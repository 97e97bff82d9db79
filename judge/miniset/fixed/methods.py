"""Each method: how it chooses tasks, and how it predicts from them."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from judge.miniset.fixed import dualview, search
from judge.miniset.fixed.chosen import FixedSet, Predictor, Rule
from judge.miniset.fixed.known import Known
from judge.miniset.fixed.posterior import Posterior
from judge.miniset.fixed.ridge import Linear
from judge.miniset.matrix import Indices

Method = Literal[
    "auto", "irt", "irt-smooth", "dualview", "greedy", "stratified", "random-ridge", "random"
]
METHODS: tuple[Method, ...] = get_args(Method)


@dataclass(frozen=True)
class Recipe:
    """All that is settled before any agent is seen."""

    method: Method
    size: int
    seed: int = 0
    gamma: float | None = None

    def fit(self, known: Known) -> FixedSet:
        """A set whose predictions have no intervals yet."""
        if self.method == "dualview":
            return self._dualview(known)
        chosen = np.sort(self._tasks(known))
        if self.method in ("irt", "irt-smooth"):
            return self._set(known, chosen, Posterior.of(known, chosen))
        if self.method in ("greedy", "random-ridge"):
            return self._set(known, chosen, Linear.ridge(known, chosen))
        return self._set(known, chosen, Linear.mean(self.size))

    def _tasks(self, known: Known) -> Indices:
        if self.size == len(known.prices):
            return np.arange(self.size)
        match self.method:
            case "irt":
                return search.Covariance.of(known, real=0.7, caution=1.2, rank=0.25).search(
                    self.size
                )
            case "irt-smooth":
                return search.Covariance.of(known).search(self.size)
            case "greedy":
                return search.greedy(known, self.size)
            case "stratified":
                return search.stratified(known, self.size, self.seed)
        return search.at_random(known, self.size, self.seed)

    def _dualview(self, known: Known) -> FixedSet:
        chosen, penalty, gamma = dualview.train(known, self.size, self.seed, self.gamma)
        chosen = np.sort(chosen)
        both = Linear.ridge(known, chosen, penalty, gamma)
        if not both.measures:
            return self._set(known, chosen, both).model_copy(update={"gamma": gamma})
        alone = self._set(known, chosen, Posterior.of(known, chosen))
        return alone.model_copy(update={"gamma": gamma, "by_process": Rule(predictor=both)})

    def _set(self, known: Known, chosen: Indices, predictor: Predictor) -> FixedSet:
        return FixedSet(
            tasks=tuple(known.matrix.tasks[task] for task in chosen),
            method=self.method,
            total=len(known.prices),
            span=(known.scores.min(), known.scores.max()),
            by_outcomes=Rule(predictor=predictor),
        )
