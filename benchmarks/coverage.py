"""How often the 95% intervals hold the true figure, in seeded simulations."""

import argparse
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from benchmarks.simulated import Draw, Population
from judge.estimate import Estimate
from judge.interval import numbered
from judge_calibration.statistics.agreement import agreement, alignment_of, kappa_of, shift_of
from judge_calibration.statistics.alpha import alpha
from judge_calibration.statistics.correction import ppi, rogan_gladen
from judge_calibration.statistics.dawid_skene import dawid_skene
from judge_calibration.statistics.paired import difference
from judge_calibration.statistics.panel import one_more_person
from judge_calibration.statistics.probabilities import brier
from judge_calibration.statistics.ranking import auc, average_precision

Figures = dict[str, Estimate]
Family = Callable[[Population, Draw, np.random.Generator], Figures]

# Tasks, items in each, pass rate, accuracy, clustering, unevenness.
# The method was chosen on other scenarios, with other seeds.
SCENARIOS = {
    "50 alone": Population(50, 1, 0.65, 0.83),
    "300 alone": Population(300, 1, 0.4, 0.88),
    "10x5": Population(10, 5, 0.55, 0.8, 0.7, 0.2),
    "16x18 flat": Population(16, 18, 0.7, 0.85),
    "16x18": Population(16, 18, 0.74, 0.81, 0.8, 0.2),
    "55x7": Population(55, 7, 0.42, 0.89, 1.0, 0.25),
    "25x12 uneven": Population(25, 12, 0.6, 0.85, 0.9, 0.8),
    "40x5 rare": Population(40, 5, 0.88, 0.95, 0.6, 0.3),
}


def one_judge(_: Population, drawn: Draw, __: np.random.Generator) -> Figures:
    found = agreement(drawn.people, drawn.first, drawn.units)
    return {
        "alignment": found.alignment,
        "kappa": found.kappa,
        "shift": found.shift,
        "absolute shift": found.absolute_shift,
        "pass rate": found.people_pass_rate,
        "precision, fail": found.failing.precision,
        "recall, fail": found.failing.recall,
        "F1, fail": found.failing.f1,
        "F1, pass": found.passing.f1,
        "F1, fail, by task": found.f1_fail_by_task,
    }


def two_judges(_: Population, drawn: Draw, __: np.random.Generator) -> Figures:
    gaps = difference(drawn.people, drawn.first, drawn.second, drawn.units)
    return {f"paired {name}": gap for name, gap in gaps if isinstance(gap, Estimate)}


def stated(_: Population, drawn: Draw, __: np.random.Generator) -> Figures:
    people, p_pass, _first, _second, units = drawn
    if people.all() or not people.any():
        return {}
    return {
        "Brier": brier(people, p_pass, units),
        "AUC": auc(people, p_pass, units),
        "average precision, fail": average_precision(~people, numbered(p_pass), units),
    }


def corrected(population: Population, drawn: Draw, rng: np.random.Generator) -> Figures:
    labels, judged = population.partly_labelled(rng)
    other = replace(population, pass_rate=0.35, tasks=3 * population.tasks).draw(rng)
    moved = rogan_gladen(drawn.people, drawn.first, drawn.units, other.first, -1 - other.units)
    return {
        "PPI++, verdicts": ppi(labels, judged.first, judged.units).corrected,
        "PPI++, p_pass": ppi(labels, judged.p_pass, judged.units).corrected,
        "Rogan-Gladen": moved.corrected,
    }


def raters(population: Population, drawn: Draw, rng: np.random.Generator) -> Figures:
    ratings = population.rated(drawn, rng)
    gap = one_more_person(ratings, drawn.first).difference
    return {"Krippendorff's alpha": alpha(ratings), "one more person": gap}


def latent(population: Population, drawn: Draw, rng: np.random.Generator) -> Figures:
    found = dawid_skene(population.rated(drawn, rng)).raters
    return {"Dawid-Skene sensitivity": found[0].recall[1]} if found else {}


def item_bootstrap(_: Population, drawn: Draw, rng: np.random.Generator) -> Figures:
    """The usual percentile bootstrap, which takes every item to be independent."""
    cells = np.bincount(2 * ~drawn.first + ~drawn.people, minlength=4)
    tables, found = rng.multinomial(cells.sum(), cells / cells.sum(), 1_000).T, {}
    for name, statistic in (("alignment", alignment_of), ("kappa", kappa_of), ("shift", shift_of)):
        with np.errstate(invalid="ignore"):
            low, high = np.quantile(np.nan_to_num(statistic(*tables)), [0.025, 0.975])
        found[f"item bootstrap: {name}"] = Estimate(value=(low + high) / 2, low=low, high=high)
    return found


FAMILIES = {
    family.__name__: family
    for family in (one_judge, two_judges, stated, corrected, raters, latent, item_bootstrap)
}


def coverage(
    population: Population, family: Family, runs: int, seed: int, truth_items: int = 1_000_000
) -> dict[str, tuple[float, float]]:
    """For each figure, the share of its intervals that held the truth, and of runs that had one."""
    rng, vast = np.random.default_rng(seed), population.vast(truth_items)
    truth, held = family(vast, vast.draw(rng), rng), defaultdict(list)
    for _ in range(runs):
        for name, found in family(population, population.draw(rng), rng).items():
            if found.low is not None and found.high is not None:
                held[name].append(found.low <= (truth[name].value or 0) <= found.high)
    return {name: (float(np.mean(held[name])), len(held[name]) / runs) for name in truth}


def cell(held: float, defined: float) -> str:
    mark = "" if 93 <= round(100 * held, 1) <= 97 else "*"
    return f"{100 * held:.1f}{mark}" + (f" ({defined:.0%})" if defined < 0.98 else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2_000)
    parser.add_argument("--seed", type=int, default=2_026)
    parser.add_argument("--only", nargs="+", choices=FAMILIES, default=list(FAMILIES))
    options = parser.parse_args()
    print("| |", " | ".join(SCENARIOS), "|\n|---" + "|---" * len(SCENARIOS) + "|")
    for family in map(FAMILIES.__getitem__, options.only):
        # Each of its intervals takes twenty more fits.
        runs = options.runs // 5 if family is latent else options.runs
        found = [
            coverage(population, family, runs, options.seed + place)
            for place, population in enumerate(SCENARIOS.values())
        ]
        for name in found[0]:
            print(
                f"| {name} |", " | ".join(cell(*column[name]) for column in found), "|", flush=True
            )
    print("\n* is outside 93 to 97. In brackets: the share of runs with an interval, if under 98%.")


if __name__ == "__main__":
    main()
