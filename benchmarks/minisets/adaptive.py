"""How well tasks picked one at a time predict the full score, over random splits of the agents."""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.special import expit, logit, softmax

from judge.miniset import adaptive, fixed
from judge.miniset.adaptive.belief import Belief
from judge.miniset.evaluation.figures import over_splits, tau_shares
from judge.miniset.fitting import with_results
from judge.miniset.fixed.known import Known
from judge.miniset.matrix import Floats, Indices, Matrix
from judge.miniset.reading import load_matrix
from judge.miniset.splits import random_split

SIZE = 20
SIZES = (5, 10, SIZE, 50)
WIDTHS = (0.2, 0.15)
Figures = dict[str, Floats]


def two_parameters(train: Floats, test: Floats) -> Floats:
    """The baseline: logistic curves, a normal prior, and picks by Fisher information."""
    slopes, levels = _joint_fit(train)
    grid, rows = np.linspace(-4, 4, 81), np.arange(len(test))
    chances = expit(np.outer(grid, slopes) + levels).clip(1e-6, 1 - 1e-6)
    fits, seen = np.tile(-(grid**2) / 2, (len(test), 1)), np.full_like(test, np.nan)
    for _ in range(SIZE):
        at_best = expit(np.outer(softmax(fits, axis=1) @ grid, slopes) + levels)
        left = np.isnan(seen) & np.isfinite(test)
        tasks = np.where(left, slopes**2 * at_best * (1 - at_best), -1).argmax(axis=1)
        seen[rows, tasks] = test[rows, tasks]
        passed, chance = test[rows, tasks, None], chances[:, tasks].T
        change = passed * np.log(chance) + (1 - passed) * np.log1p(-chance)
        fits += np.where(left[rows, tasks, None], change, 0)
    return np.asarray(np.where(np.isnan(seen), softmax(fits, axis=1) @ chances, seen).mean(axis=1))


def _joint_fit(outcomes: Floats) -> tuple[Floats, Floats]:
    """Newton steps on levels, slopes and abilities in turn, each under a normal prior."""
    ran, seen = np.isfinite(outcomes), np.nan_to_num(outcomes)
    abilities = logit(0.02 + 0.96 * np.nanmean(outcomes, axis=1))
    slopes, levels = np.ones(seen.shape[1]), np.zeros(seen.shape[1])

    def misfit() -> tuple[Floats, Floats]:
        chances = expit(np.outer(abilities, slopes) + levels) * ran
        return seen - chances, chances * (1 - chances)

    for _ in range(30):
        abilities = (abilities - abilities.mean()) / abilities.std()
        misses, weights = misfit()
        levels += ((misses.sum(axis=0) - levels / 9) / (weights.sum(axis=0) + 1 / 9)).clip(-1, 1)
        misses, weights = misfit()
        slopes += ((abilities @ misses - slopes + 1.5) / (abilities**2 @ weights + 1)).clip(-1, 1)
        misses, weights = misfit()
        abilities += ((misses @ slopes - abilities) / (weights @ slopes**2 + 1)).clip(-1, 1)
    return slopes, levels


def replayed(curves: adaptive.Curves, test: Floats, drawn: Floats | None = None) -> Floats:
    """Value, low and high, by results so far, by agents. `drawn` gives an order of tasks.

    This is `pick` and `estimate` for all the agents at once. A task with no result is passed over.
    """
    seen, rows, path = np.full_like(test, np.nan), np.arange(len(test)), []
    for _ in range(max(SIZES) + 1):
        belief = Belief(curves.profiles, curves.shares, seen)
        path.append([belief.scores, *belief.bounds(curves.margins)])
        worth = belief.gains() if drawn is None else drawn
        tasks = np.where(np.isnan(seen) & np.isfinite(test), worth, -2).argmax(axis=1)
        seen[rows, tasks] = test[rows, tasks]
    return np.array(path).swapaxes(0, 1)


def one_split(train: Matrix, test: Matrix, true: Floats, seed: int) -> Figures:
    """Every figure, for each held-out agent."""
    curves, order = adaptive.fit_curves(train, seed), np.random.default_rng(seed)
    picked = replayed(curves, test.outcomes)
    drawn = replayed(curves, test.outcomes, order.random(test.outcomes.shape))
    chosen = fixed.choose(train, SIZE, "greedy", seed, intervals=False)
    greedy = np.array([one.value for one in fixed.predict(chosen, test.on(chosen.tasks))], float)
    found = _accuracy("adaptive", picked[0, SIZE], true)
    plain = two_parameters(train.outcomes, test.outcomes)
    for name, values in (("greedy ridge", greedy), ("two parameters", plain)):
        found |= _accuracy(name, values, true)
        for what in ("error", "tau"):
            found[f"adaptive - {name}: {what}"] = (
                found[f"adaptive: {what}"] - found[f"{name}: {what}"]
            )
    for name, path in (("picked", picked), ("random", drawn)):
        for size in SIZES:
            found |= _interval(f"{size} {name}", path[:, size], true)
    for width in WIDTHS:
        stops = np.minimum(np.cumprod(picked[2] - picked[1] > width, axis=0).sum(0), max(SIZES))
        name = f"stop at {100 * width:.0f} points"
        found |= _interval(name, picked[:, stops, np.arange(len(true))], true)
        found[f"{name}: tasks"] = stops / 100
    return found


def _accuracy(name: str, values: Floats, true: Floats) -> Figures:
    return {f"{name}: error": abs(values - true), f"{name}: tau": tau_shares(values, true)}


def _interval(name: str, estimates: Floats, true: Floats) -> Figures:
    values, low, high = estimates
    covered = (low - 1e-9 <= true) & (true <= high + 1e-9)
    found = {"error": abs(values - true), "covered": covered * 1.0, "width": high - low}
    return {f"{name}: {what}": figure for what, figure in found.items()}


def redrawn(matrix: Matrix, seed: int) -> Matrix:
    """Results tossed from the model's own curves, which shows what luck alone costs."""
    known = Known.of(matrix)
    chances = expit(known.population.curves(known.population.abilities))
    tosses = np.random.default_rng([seed, 1]).random(chances.shape) < chances
    return Matrix(known.matrix.agents, matrix.tasks, tosses * 1.0)


def report(matrix: Matrix, seeds: range, redraw: bool) -> None:
    figures: dict[str, list[Floats]] = defaultdict(list)
    agents: list[Indices] = []
    for seed in seeds:
        whole = redrawn(matrix, seed) if redraw else matrix
        fitted, held = random_split(len(whole.agents), seed)
        train = with_results(whole.of(fitted))
        true = fixed.full_scores(whole.on(train.tasks))[held]
        agents.append(held)
        for name, values in one_split(train, whole.of(held).on(train.tasks), true, seed).items():
            figures[name].append(values)
    for name, splits in figures.items():
        figure = over_splits(splits, agents, (-2, 2))
        scale, form = (1, ".3f") if name.endswith("tau") else (100, ".2f")
        value, low, high, deviation = (
            "none" if part is None else format(part * scale, form)
            for part in (figure.value, figure.low, figure.high, figure.deviation)
        )
        print(f"  {name:36}{value:>7} ({low} to {high}), deviation {deviation}", flush=True)


def timing(matrix: Matrix) -> str:
    start = time.process_time()
    curves, row = adaptive.fit_curves(matrix), np.full(len(matrix.tasks), np.nan)
    fitted = time.process_time()
    for _ in range(SIZE):
        task = adaptive.pick(curves, row)
        row[task] = np.nan_to_num(matrix.outcomes[0, task])
    each = (time.process_time() - fitted) / SIZE
    size = len(curves.model_dump_json()) / 1000
    return f"fit {fitted - start:.1f} s, pick {1000 * each:.1f} ms of CPU, {size:.0f} kB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matrices", type=Path, nargs="+", help="tables of agent, task, outcome")
    parser.add_argument("--splits", type=int, default=40)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--redraw", action="store_true", help=redrawn.__doc__)
    asked = parser.parse_args()
    for path in asked.matrices:
        matrix = load_matrix(path)
        print(f"{path.stem}, {len(matrix.agents)} by {len(matrix.tasks)}: {timing(matrix)}")
        report(matrix, range(asked.first_seed, asked.first_seed + asked.splits), asked.redraw)


if __name__ == "__main__":
    main()
