"""The same splits, with one setting changed at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from judge.miniset.evaluation.report import Advice, Row
from judge.miniset.evaluation.rows import Marks
from judge.miniset.evaluation.trials import Plan
from judge.miniset.fitting import MIN_AGENTS

GAMMAS = (0, 0.25, 0.5, 0.75, 1)
_SIZES = (5, 10, 20, 40)
_FINER, _LARGER = (15, 30), (60, 80, 120, 160, 240)
_VIEWS = {"outcomes alone": 0, "process alone": 1, "both": None}
_DUAL = "dualview"


@dataclass(frozen=True)
class Sweeps:
    """`methods` are those whose size and number of agents are swept, by name."""

    marks: Marks
    size: int
    methods: dict[str, str]

    def sizes(self, given: Sequence[int], wanted: float | None) -> tuple[Row, ...]:
        """With a `wanted` error and no sizes given, they grow until the first method meets it."""
        tasks = len(self.marks.trials.matrix.tasks)
        usual = (*_SIZES, *(_FINER if wanted else ()), self.size)
        rows = self._sized(sorted(set(given) or {size for size in usual if size <= tasks}))
        for size in _LARGER if wanted and not given else ():
            if advice(rows, wanted or 0)[0].size or max(row.size for row in rows) >= tasks:
                break
            rows += () if size == self.size else self._sized([min(size, tasks)])
        return tuple(sorted(rows, key=lambda row: row.size))

    def agents(self, given: Sequence[int]) -> tuple[Row, ...]:
        """Fewer agents to fit on, by halves unless counts are given."""
        most = max(len(split.train) for split in self.marks.trials.splits)
        halves = [max(round(most / 2**times), MIN_AGENTS) for times in range(4)]
        counts = {min(count, most) for count in given or halves}
        plans = [
            (name, Plan(method, self.size, agents=count if count < most else None), count)
            for count in sorted(counts)
            for name, method in self.methods.items()
        ]
        self.marks.trials.run((plan for _, plan, _ in plans), "numbers of agents")
        return tuple(self.marks.row(n, p).model_copy(update={"agents": c}) for n, p, c in plans)

    def gammas(self, given: Sequence[float]) -> tuple[Row, ...]:
        """DualViewEval at set weights, and at the one that it learns."""
        weights = {f"{gamma:g}": gamma for gamma in sorted(given or GAMMAS)}
        return self._weighed({**weights, "learned": None}, "gammas")

    def views(self) -> tuple[Row, ...]:
        """DualViewEval with each view alone, and with both."""
        present = self.marks.trials.matrix.measures
        return self._weighed({n: g for n, g in _VIEWS.items() if present or g == 0}, "views")

    def _sized(self, sizes: Sequence[int]) -> list[Row]:
        plans = [(name, Plan(m, size)) for size in sizes for name, m in self.methods.items()]
        self.marks.trials.run((p for _, p in plans), f"sizes {', '.join(map(str, sizes))}")
        return [self.marks.row(name, plan) for name, plan in plans]

    def _weighed(self, gammas: dict[str, float | None], what: str) -> tuple[Row, ...]:
        plans = {name: Plan(_DUAL, self.size, gamma) for name, gamma in gammas.items()}
        outcomes_alone = Plan(_DUAL, self.size, 0)
        self.marks.trials.run([outcomes_alone, *plans.values()], what)
        return tuple(self.marks.row(name, plan, outcomes_alone) for name, plan in plans.items())


def advice(rows: Sequence[Row], wanted: float) -> tuple[Advice, ...]:
    """For each method, the smallest size that meets the wanted error."""

    def meeting(name: str, part: str) -> Iterator[int]:
        errors = ((row.size, getattr(row.error, part)) for row in rows if row.name == name)
        return (size for size, error in errors if error is not None and error <= wanted)

    return tuple(
        Advice(
            method=name,
            error=wanted,
            size=min(meeting(name, "value"), default=None),
            safe_size=min(meeting(name, "high"), default=None),
        )
        for name in dict.fromkeys(row.name for row in rows)
    )
