"""From trials to the rows of an evaluation."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from judge.miniset.evaluation.figures import over_splits, tau_shares
from judge.miniset.evaluation.report import Figure, HeldOut, Predicted, Row
from judge.miniset.evaluation.trials import Plan, Trials
from judge.miniset.matrix import Floats

_NO_TAU = "no split holds out two agents whose scores differ"
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Marks:
    """Trials, held against each agent's true score."""

    trials: Trials
    true: Floats

    def row(self, name: str, plan: Plan, reference: Plan | None = None) -> Row:
        """A plan's figures, and how they differ from those of `reference`."""
        gammas = [trial.gamma for trial in self.trials.done[plan] if trial.gamma is not None]
        errors, taus = self._errors(plan), self._taus(plan)
        row = Row(
            name=name,
            method=plan.method,
            size=plan.size,
            gamma=float(np.mean(gammas)) if gammas else None,
            agents=plan.agents,
            error=self._error(errors, plan.size),
            tau=self._tau(taus),
            bias=self._mean(self._gaps(plan)),
        )
        update = self._intervals(plan) if plan.intervals else {}
        if reference and reference != plan:
            update["error_difference"] = self._mean(_less(errors, self._errors(reference)))
            update["tau_difference"] = self._tau(_less(taus, self._taus(reference)), 2)
        return row.model_copy(update=update)

    def splits(self, plans: Mapping[str, Plan]) -> tuple[HeldOut, ...]:
        """Who was held out in each split, and each method's error there."""
        agents, errors = self.trials.matrix.agents, {n: self._errors(p) for n, p in plans.items()}
        return tuple(
            HeldOut(
                name=split.name,
                fitted_on=len(split.train),
                agents=tuple(agents[row] for row in split.test),
                errors={
                    n: np.nanmean(e[at]) for n, e in errors.items() if np.isfinite(e[at]).any()
                },
            )
            for at, split in enumerate(self.trials.splits)
        )

    def predictions(self, plans: Mapping[str, Plan]) -> tuple[Predicted, ...]:
        """One for each agent that was held out. A mean over splits would flatter the methods."""
        first: dict[int, tuple[int, int]] = {}
        for at, split in enumerate(self.trials.splits):
            for place, row in enumerate(split.test):
                first.setdefault(row, (at, place))
        return tuple(
            Predicted(
                agent=self.trials.matrix.agents[row],
                true=self.true[row],
                scores={n: self.trials.done[p][at].scores[place] for n, p in plans.items()},
            )
            for row, (at, place) in sorted(first.items())
        )

    def _intervals(self, plan: Plan) -> dict[str, object]:
        below, above = self._gaps(plan, "low"), self._gaps(plan, "high")
        widths = np.concatenate(_less(above, below))
        if np.isnan(widths).all():
            return {}
        inside = [
            np.where(np.isnan(low), np.nan, (low <= _ROUNDING) & (high >= -_ROUNDING))
            for low, high in zip(below, above, strict=True)
        ]
        return {"coverage": self._mean(inside, (0, 1)), "width": float(np.nanmean(widths))}

    def _pairs(self, plan: Plan, part: str = "value") -> list[tuple[Floats, Floats]]:
        both = zip(self.trials.done[plan], self.trials.splits, strict=True)
        return [(trial.part(part), self.true[split.test]) for trial, split in both]

    def _gaps(self, plan: Plan, part: str = "value") -> list[Floats]:
        return [predicted - true for predicted, true in self._pairs(plan, part)]

    def _errors(self, plan: Plan) -> list[Floats]:
        return [abs(gaps) for gaps in self._gaps(plan)]

    def _error(self, errors: list[Floats], size: int) -> Figure:
        """With every task run nothing is predicted, so no further agent could be mispredicted."""
        error, outcomes = self._mean(errors, (0, 1)), self.trials.matrix.outcomes
        exact = size == outcomes.shape[1] and np.isfinite(outcomes).all()
        return (
            error.model_copy(update={"low": error.value, "high": error.value}) if exact else error
        )

    def _taus(self, plan: Plan) -> list[Floats]:
        return [tau_shares(*pair) for pair in self._pairs(plan)]

    def _mean(self, values: list[Floats], within: tuple[float, float] = (-1, 1)) -> Figure:
        return over_splits(values, [split.test for split in self.trials.splits], within)

    def _tau(self, shares: list[Floats], most: float = 1) -> Figure:
        held = [split.test for split in self.trials.splits]
        return over_splits(shares, held, (-most, most), _NO_TAU)


def _less(ours: list[Floats], theirs: list[Floats]) -> list[Floats]:
    return [one - other for one, other in zip(ours, theirs, strict=True)]
