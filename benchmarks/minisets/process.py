"""Whether gamma finds a planted process signal, and whether real process measures help."""

import argparse
from pathlib import Path

import numpy as np
from scipy.special import expit

from benchmarks.minisets.fixed import difference, head, line, spread
from judge.miniset import fixed
from judge.miniset.evaluation.rows import Marks
from judge.miniset.evaluation.trials import Plan, Trials
from judge.miniset.matrix import Matrix
from judge.miniset.reading import load_matrix
from judge.miniset.splits import random_splits

SIZE = 20
KNOWN, NEW = 80, 200
# How far two of the six measures move with ability, in deviations of their noise.
SIGNALS = {"none": 0, "weak": 0.3, "clear": 1, "strong": 2}
OUTCOMES_ALONE = Plan("dualview", SIZE, gamma=0)
PLANS = {
    "outcomes alone": OUTCOMES_ALONE,
    "gamma learned": Plan("dualview", SIZE),
    "process alone": Plan("dualview", SIZE, gamma=1),
    "auto": Plan("auto", SIZE),
}


def planted(seed: int, signal: float, agents: int = KNOWN + NEW, tasks: int = 150) -> Matrix:
    """Passes and failures from logistic curves, and six skewed measures of which four are noise."""
    rng = np.random.default_rng(seed)
    abilities = rng.normal(size=(agents, 1))
    chances = expit(rng.lognormal(0.2, 0.4, tasks) * (abilities - rng.normal(0, 1.2, tasks)))
    process = rng.normal(size=(agents, tasks, 6)) + rng.normal(size=(tasks, 6))
    process[..., :2] += signal * abilities[..., None] * [1, -1]
    return Matrix(
        agents=tuple(f"agent-{at:03}" for at in range(agents)),
        tasks=tuple(f"task-{at:04}" for at in range(tasks)),
        outcomes=(rng.random(chances.shape) < chances) * 1.0,
        measures=tuple(f"measure-{at}" for at in range(6)),
        process=np.exp(2 + process / 2),
    )


def _trial(world: Matrix, plan: Plan, seed: int) -> tuple[fixed.FixedSet, float]:
    known, new = world.of(np.arange(KNOWN)), world.of(np.arange(KNOWN, KNOWN + NEW))
    method: fixed.Method = "auto" if plan.method == "auto" else "dualview"
    chosen = fixed.choose(known, SIZE, method, seed, gamma=plan.gamma, intervals=False)
    values = np.array([score.value for score in fixed.predict(chosen, new)], float)
    return chosen, float(abs(values - fixed.full_scores(new)).mean())


def simulation(seeds: range) -> None:
    head("Signal", "Gamma", *(f"Error: {name}" for name in PLANS), "auto uses process")
    for name, signal in SIGNALS.items():
        worlds = {seed: planted(seed, signal) for seed in seeds}
        found = {
            title: [_trial(world, plan, seed) for seed, world in worlds.items()]
            for title, plan in PLANS.items()
        }
        gammas = [chosen.gamma or 0 for chosen, _ in found["gamma learned"]]
        errors = [100 * np.mean([error for _, error in own]) for own in found.values()]
        line(
            name,
            f"{np.mean(gammas):.2f} ± {np.std(gammas):.2f}",
            *(f"{error:.2f}" for error in errors),
            f"{sum(bool(chosen.measures) for chosen, _ in found['auto'])} of {len(seeds)}",
        )


def real(path: Path, without: list[str], seeds: range) -> None:
    whole = load_matrix(path)
    matrix = whole.of(np.flatnonzero([agent not in without for agent in whole.agents]))
    trials = Trials(matrix, random_splits(len(matrix.agents), seeds))
    trials.run(PLANS.values(), path.name)
    print(f"\n{path.name}: {len(matrix.agents)} agents; {', '.join(matrix.measures)}")
    head("View", "Gamma", "Error, points", "Tau", "Error less that of outcomes alone")
    for name, plan in PLANS.items():
        row = Marks(trials, fixed.full_scores(matrix)).row(name, plan, OUTCOMES_ALONE)
        gamma = np.mean([trial.gamma or 0 for trial in trials.done[plan]])
        gap = difference(row.error_difference, 100)
        line(name, f"{gamma:.2f}", spread(row.error, 100), spread(row.tau), gap)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="*", type=Path, help="tables, or archives of logs")
    parser.add_argument("--without", nargs="+", default=[], help="agents to leave out")
    parser.add_argument("--worlds", type=int, default=20, help="simulations of each signal")
    parser.add_argument("--splits", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0, help="of the first world and split")
    options = parser.parse_args()
    if options.worlds:
        simulation(range(options.seed, options.seed + options.worlds))
    for path in options.results:
        real(path, options.without, range(options.seed, options.seed + options.splits))


if __name__ == "__main__":
    main()
