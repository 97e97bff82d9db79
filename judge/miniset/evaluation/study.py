"""What to evaluate, and on which splits."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from judge.folders import Location
from judge.miniset import fixed
from judge.miniset.evaluation.holding import held_out
from judge.miniset.evaluation.report import Evaluation, Kind, Sweep
from judge.miniset.evaluation.rows import Marks
from judge.miniset.evaluation.sweeps import Sweeps, advice
from judge.miniset.evaluation.trials import ADAPTIVE, Plan, Trials
from judge.miniset.fitting import (
    MIN_AGENTS,
    OUTCOMES_ALONE,
    check_cost_weight,
    fit_for_use,
    with_results,
)
from judge.miniset.lineage import with_lineage
from judge.miniset.reading import Given, Results, results_of
from judge.miniset.settings import check_choice, check_range, check_share
from judge.miniset.splits import HELD_OUT

DEFAULT, REFERENCE = "default", "greedy"
METHODS = (DEFAULT, ADAPTIVE, REFERENCE, "stratified", "random-ridge", "random")
_KNOWN: dict[str, str] = {
    DEFAULT: "auto",
    ADAPTIVE: ADAPTIVE,
    **{str(name): name for name in fixed.METHODS},
}
_MOST_SPLITS = 1_000


@dataclass(frozen=True)
class Study:
    """The settings of `judge miniset evaluate`."""

    size: int = 20
    methods: Sequence[str] = METHODS
    split: Kind = "random"
    splits: int | None = None
    """Random ones have the seeds from `seed` up."""
    seed: int = 0
    hold_out: float = HELD_OUT
    agent_table: Location | None = None
    """A table of `agent` with `family` or `date`."""
    sweeps: Collection[str] = ()
    """Any of `size`, `gamma`, `agents` and `views`."""
    sizes: Sequence[int] = ()
    gammas: Sequence[float] = ()
    training_agents: Sequence[int] = ()
    target_error: float | None = None
    cost_weight: float = 0
    jobs: int = 1
    """Processes. With more than one, a script needs its `if __name__ == "__main__"`."""

    def evaluate(self, given: Given) -> Evaluation:
        """Test each method on agents that it was not fitted on. Raises `InputError`."""
        self._check()
        results = fit_for_use(results_of(given), self.size, self.sizes)
        check_cost_weight(results, self.cost_weight)
        if self.agent_table:
            results = with_lineage(results, Path(self.agent_table))
        matrix = results.matrix
        splits, notes = held_out(results, self.split, self.splits, self.seed, self.hold_out)
        marks = Marks(
            Trials(matrix, splits, self.jobs, self.cost_weight), fixed.full_scores(matrix)
        )
        plans = {name: Plan(_KNOWN[name], self.size, intervals=True) for name in self.methods}
        marks.trials.run(plans.values(), "methods")
        reference = plans.get(REFERENCE)
        found = Evaluation(
            agents=len(matrix.agents),
            tasks=len(matrix.tasks),
            measures=matrix.measures,
            size=self.size,
            split=self.split,
            reference=reference and REFERENCE,
            methods=tuple(marks.row(name, plan, reference) for name, plan in plans.items()),
            splits=marks.splits(plans),
            predictions=marks.predictions(plans),
            notes=(*results.notes, *notes, *self._without_process(matrix.measures)),
        )
        return found.model_copy(update=self._swept(marks))

    def chosen(self, results: Results) -> tuple[str, ...]:
        """The tasks that `fit` chooses from all of the agents."""
        matrix = with_results(results.matrix)
        return fixed.choose(matrix, self.size, seed=self.seed, cost_weight=self.cost_weight).tasks

    def _swept(self, marks: Marks) -> dict[str, object]:
        # The baselines are left out of sweeps, unless the user named the methods.
        names = (DEFAULT, ADAPTIVE, "random") if self.methods == METHODS else self.methods
        sweeps = Sweeps(marks, self.size, {name: _KNOWN[name] for name in names})
        found: dict[str, object] = {}
        if "size" in self.sweeps or self.sizes or self.target_error:
            found["sizes"] = rows = sweeps.sizes(self.sizes, self.target_error)
            found["recommended"] = advice(rows, self.target_error) if self.target_error else ()
        if "agents" in self.sweeps or self.training_agents:
            found["training_agents"] = sweeps.agents(self.training_agents)
        if ("gamma" in self.sweeps or self.gammas) and marks.trials.matrix.measures:
            found["gammas"] = sweeps.gammas(self.gammas)
        if "views" in self.sweeps:
            found["views"] = sweeps.views()
        return found

    def _without_process(self, measures: Sequence[str]) -> list[str]:
        asked = self.gammas or {"gamma", "views"}.intersection(self.sweeps)
        untried = ["So gamma has no effect, and there is no process view to try."] if asked else []
        return [] if measures else [" ".join([OUTCOMES_ALONE, *untried])]

    def _check(self) -> None:
        for name in self.methods or [""]:
            check_choice("--methods", name, list(_KNOWN))
        for sweep in self.sweeps:
            check_choice("--sweep", sweep, get_args(Sweep))
        check_choice("--split", self.split, get_args(Kind))
        check_range("--splits", self.splits, 1, _MOST_SPLITS)
        check_range("--seed", self.seed, 0)
        check_range("--jobs", self.jobs, 1)
        for gamma in self.gammas:
            check_range("--gammas", gamma, 0, 1)
        for count in self.training_agents:
            check_range("--training-agents", count, MIN_AGENTS)
        for option, share in (("--hold-out", self.hold_out), ("--target-error", self.target_error)):
            check_share(option, share)
