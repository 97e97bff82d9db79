"""How often `judge diff` calls equal runs different, finds a real fall, and holds the truth."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from judge.diff import Diff, diff_results
from judge.result import RequirementResult, Result, Score, Verdict
from judge.store.entry import Entry
from judge.usage import Usage

_UNSCORED = Score(low=0, high=0)


@dataclass(frozen=True)
class World:
    """Agents on tasks of uneven difficulty. A run's requirements share its luck."""

    tasks: int
    requirements: int = 6
    agents: int = 1
    trials: tuple[int, int] = (1, 1)
    skill: float = 0.5
    """The mean log-odds of a pass."""
    luck: float = 1
    """The spread of a run's log-odds."""
    unknown: float = 0
    later_errors: float = 0
    later_doubt: float = 0
    """The share of the second side's passes, and of no fails, that the judge calls unknown."""
    fall: float = 0
    """The share of what would pass that fails on the second side."""


WORLDS = {
    "6 tasks": World(6),
    "10 tasks": World(10),
    "30 tasks": World(30),
    "100 tasks of one requirement": World(100, 1),
    "30 easy tasks": World(30, skill=3),
    "30 tasks, all or nothing": World(30, luck=6),
    "20 tasks, 5 agents": World(20, agents=5),
    "15 tasks, 3 trials": World(15, trials=(3, 3)),
    "20 easy tasks, 1 trial against 5": World(20, trials=(1, 5), skill=2.5),
    "30 tasks, 30% unknown": World(30, unknown=0.3),
    "30 tasks, 30% errors in B": World(30, later_errors=0.3),
    "30 tasks, B doubts 40% of passes": World(30, later_doubt=0.4),
}


class Simulated:
    """Results that exist only in memory."""

    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries

    def entries(self) -> Iterator[Entry]:
        return iter(self._entries)

    def task(self, entry: Entry) -> None:
        return None

    def dossier(self, entry: Entry, requirement: str) -> None:
        return None

    def picture(self, entry: Entry, name: str) -> None:
        return None


def simulate(world: World, random: np.random.Generator) -> Diff:
    """Draw tasks, have both sides do them, and compare."""
    ease = world.skill + random.normal(size=(world.tasks, 1, 1, 1))
    ease = ease + random.normal(size=(world.tasks, 1, 1, world.requirements))
    first = replace(world, later_errors=0, later_doubt=0, fall=0)
    sides = zip((first, world), world.trials, strict=True)
    before, after = (_side(side, trials, ease, random) for side, trials in sides)
    return diff_results(before, after)


def called_different(found: Diff) -> bool:
    """Whether everyone, or any one agent, is called worse or better."""
    return any(one.outcome in ("worse", "better") for one in (found.overall, *found.agents))


def true_change(world: World) -> float:
    """The mean change between pass and fail, over all tasks that could be drawn."""
    points, weights = np.polynomial.hermite_e.hermegauss(80)
    odds = world.skill + points * np.sqrt(2 + world.luck**2)
    passing = float(weights @ (1 / (1 + np.exp(-odds))) / weights.sum())
    return -world.fall * passing * (1 - world.unknown) ** 2


def covers(found: Diff, truth: float) -> bool:
    """Whether the interval of the change holds the truth."""
    change = found.overall.settled.change
    return change.low is not None and change.high is not None and change.low <= truth <= change.high


def _side(world: World, trials: int, ease: np.ndarray, random: np.random.Generator) -> Simulated:
    shape = (world.tasks, world.agents, trials, world.requirements)
    odds = ease + world.luck * random.normal(size=(*shape[:3], 1))
    passed = (random.logistic(size=shape) < odds) & (random.random(shape) >= world.fall)
    verdicts = np.where(passed, "pass", "fail").astype("U7")
    verdicts[passed & (random.random(shape) < world.later_doubt)] = "unknown"
    verdicts[random.random(shape) < world.unknown] = "unknown"
    verdicts[random.random(shape) < world.later_errors] = "error"
    return Simulated([_entry(run, verdicts[run].tolist()) for run in np.ndindex(shape[:3])])


def _entry(run: tuple[int, ...], verdicts: list[Verdict]) -> Entry:
    task, agent, trial = run
    result = Result(
        task=f"task-{task}",
        agent=f"agent-{agent}",
        score=_UNSCORED,
        score_with_prerequisites=_UNSCORED,
        requirements=tuple(_verdict(*numbered) for numbered in enumerate(verdicts)),
        usage=Usage(),
        model="simulated",
        modules={},
        skipped={},
    )
    return Entry(name=f"{task}-{agent}-{trial}", result=result)


@cache
def _verdict(number: int, verdict: Verdict) -> RequirementResult:
    name = f"R{number}"
    return RequirementResult(
        id=name, text=name, verdict=verdict, p_pass=None, reason="", usage=Usage()
    )


def _shares(world: World, runs: int, random: np.random.Generator) -> list[float]:
    """Called different, unsettled and covered."""
    truth, found = true_change(world), (simulate(world, random) for _ in range(runs))
    seen = [
        (called_different(d), d.overall.outcome == "unsettled", covers(d, truth)) for d in found
    ]
    return [float(share) for share in np.mean(seen, axis=0)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1_000, help="simulations a cell")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    print("| % | Equal: called different | unsettled | covered | Worse: found | covered |")
    print("|---|---|---|---|---|---|")
    for number, (name, world) in enumerate(WORLDS.items()):
        random = np.random.default_rng([arguments.seed, number])
        equal = _shares(world, arguments.runs, random)
        found, _, covered = _shares(replace(world, fall=0.25), arguments.runs, random)
        cells = [f"{100 * share:.1f}" for share in (*equal, found, covered)]
        if world.later_doubt:
            # The change between pass and fail is biased by design, so there is no truth to hold.
            cells[2] = cells[4] = "-"
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
