"""Predict by a weighted sum of outcomes and process measures."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from judge.miniset.fixed.known import Known
from judge.miniset.fixed.posterior import Row, rounded
from judge.miniset.fixed.process import standardised
from judge.miniset.matrix import Floats, Indices, mean_of
from judge.record import Record

# Added to a kernel, it fits an intercept that is all but free of the penalty.
INTERCEPT = 100


class Measure(Record):
    """One process measure's part in the sum, with a centre and a weight for each chosen task."""

    name: str
    unit: Annotated[float, Field(gt=0)]
    spread: Annotated[float, Field(gt=0)]
    centres: Row
    weights: Row

    def part(self, raw: Floats) -> Floats:
        scale = np.array(self.unit), np.array(self.centres), np.array(self.spread)
        return np.asarray(np.nan_to_num(standardised(raw, *scale)) @ self.weights)


class Linear(Record):
    """Ridge regression or a plain mean. Kernel ridge on inner products comes to this too."""

    form: Literal["linear"] = "linear"
    base: float
    centres: Row
    weights: Row
    measures: tuple[Measure, ...] = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        parts: list[Linear | Measure] = [self, *self.measures]
        if len({len(row) for part in parts for row in (part.centres, part.weights)}) > 1:
            raise ValueError("its lists differ in length")
        return self

    @property
    def size(self) -> int:
        return len(self.weights)

    @classmethod
    def mean(cls, size: int) -> Self:
        return cls(base=0, centres=(0,) * size, weights=(1 / size,) * size)

    @classmethod
    def ridge(cls, known: Known, chosen: Indices, penalty: float = 1, gamma: float = 0) -> Self:
        """Kernel ridge regression, in which the process view has the weight `gamma`."""
        outcomes, process = views(known, chosen)
        kernel = mixed(outcomes, process, gamma) + penalty * np.eye(len(outcomes))
        duals = np.linalg.solve(kernel, known.scores - known.scores.mean())
        weights = gamma * process_scale(known) * np.tensordot(duals, process, 1)
        view = known.view
        return cls(
            base=known.scores.mean(),
            centres=rounded(known.filled[:, chosen].mean(axis=0), 5),
            weights=rounded((1 - gamma) * duals @ outcomes, 6),
            measures=tuple(
                Measure(
                    name=name,
                    unit=view.units[at],
                    spread=view.spreads[at],
                    centres=tuple(view.centres[chosen, at]),
                    weights=rounded(weights[:, at], 6),
                )
                for at, name in enumerate(view.measures if gamma else ())
            ),
        )

    def predict(self, outcomes: Floats, total: int) -> tuple[Floats, Floats]:
        """The outcomes' part of each score, and how many times less sure gaps make it."""
        above = outcomes - self.centres
        above = np.where(np.isfinite(above), above, mean_of(above, 1, 0)[:, None])
        ran = np.isfinite(outcomes).sum(axis=1)
        return self.base + above @ self.weights, np.sqrt(self.size / ran.clip(1))


def process_scale(known: Known) -> float:
    """Makes a task's process similarities as large as its outcome similarities, on average."""
    variance = max(known.filled.var(axis=0).mean(), 1e-6)
    return float(np.sqrt(variance / max(len(known.view.measures), 1)))


def views(known: Known, tasks: Indices) -> tuple[Floats, Floats]:
    """What agents are compared by: centred outcomes, and process measures on the same scale."""
    outcomes = known.filled[:, tasks]
    return outcomes - outcomes.mean(axis=0), known.view.values[:, tasks] * process_scale(known)


def mixed(outcomes: Floats, process: Floats, gamma: float) -> Floats:
    """The kernel between agents: both views' similarities, summed over tasks and mixed."""
    flat = process.reshape(len(process), -1)
    return (1 - gamma) * outcomes @ outcomes.T + gamma * flat @ flat.T
