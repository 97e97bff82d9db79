"""Fit the weights behind `rules` or `local` on the fitting blueprints, into the package.

Every figure that this prints is from projects that the weights had not seen (five folds, split by
project). The signs were designed on these same projects, so the figures are optimistic.
"""

import argparse
import tempfile
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import yaml
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier

from benchmarks.planted.generate import generate
from judge import Case, Context, Decision, Judge, Ruling
from judge.folders import cache_folder
from judge.models.entailment import Entailment
from judge_modules.check import ClaimCheck, embedded
from judge_modules.check.embedded.doubts import against_a_fail, against_a_pass
from judge_modules.check.embedded.signs import Signs
from judge_modules.check.embedded.weighing import (
    BESIDE,
    DOES,
    FAULTY,
    Network,
    Weights,
    line_table,
    summarise,
)
from judge_modules.check.files import rule_on_file

BLUEPRINTS = Path(__file__).parent / "fitting"
# Stricter than the targets (0.92 and 0.03), to leave room for the optimism of these figures.
LEAST_RIGHT, MOST_BROKEN_PASSED = 0.93, 0.022
NETWORKS, HIDDEN, SHARE_OF_BESIDE = 3, 32, 0.25


@dataclass
class Item:
    """One labelled requirement: the verdicts that needed no weights, and the claims that do."""

    label: dict[str, str]
    ruled: list[str]
    claims: list[Signs]

    @property
    def met(self) -> bool:
        return self.label["verdict"] == "pass"


@dataclass(frozen=True)
class Recorder(ClaimCheck):
    """The default check, which keeps the signs instead of weighing them."""

    seen: dict[str, list[Ruling | Signs]] = field(default_factory=dict)

    def decide(self, case: Case, context: Context) -> Decision:
        found: list[Ruling | Signs] = [
            rule_on_file(c, case, context) for c in case.claims if c.path
        ]
        if all(isinstance(each, Ruling) and each.verdict != "fail" for each in found):
            found += [embedded.examine(c, case, context) for c in case.claims if not c.path]
        self.seen[case.requirement.id] = found
        rulings = (Ruling(claim=c, verdict="fail", p_pass=0, reason="") for c in case.claims)
        return Decision(rulings=tuple(rulings))


def collect(model: str, folder: Path, copies: int) -> list[Item]:
    """Generate the workspaces, and run the real loop on each."""
    labels = generate(sorted(BLUEPRINTS.glob("*.yaml")), folder, copies, seed=0)
    items = []
    for task in dict.fromkeys(label["folder"] for label in labels):
        recorder = Recorder()
        judge = Judge(model, modules={"check": recorder, "memory": "off"}, concurrency=2)
        result = judge.run(folder / task / "task.json", folder / task / "workspace")
        if result.model != model or any(r.verdict == "error" for r in result.requirements):
            raise SystemExit(f"{task} was not judged cleanly by {model}: {result}")
        for label in (label for label in labels if label["folder"] == task):
            found = recorder.seen[label["requirement"]]
            ruled: list[str] = [each.verdict for each in found if isinstance(each, Ruling)]
            items.append(Item(label, ruled, [each for each in found if isinstance(each, Signs)]))
    return items


@cache
def variants_of(project: str) -> dict[str, Any]:
    blueprint = yaml.safe_load((BLUEPRINTS / f"{project}.yaml").read_text(encoding="utf-8"))
    return {requirement["id"]: requirement["variants"] for requirement in blueprint["requirements"]}


def true_roles(item: Item, signs: Signs) -> NDArray[np.int_]:
    """A line is the requirement's own if its variant wrote it."""
    variants = variants_of(item.label["task"])[item.label["requirement"]]
    met, chosen = variants["met"], variants[item.label["variant"]] or {}
    texts = [
        t for key in ("slots", "files") for t in (met.get(key, {}) | chosen.get(key, {})).values()
    ]
    own = {
        row.strip() for t in texts if isinstance(t, str | int | float) for row in str(t).split("\n")
    }

    def is_own(text: str) -> bool:
        # A slot may fill part of a line, and a line may have lost its comment.
        filled = any(len(row) > max(3, len(text) * 0.3) and row in text for row in own)
        return text in own or filled or (len(text) > 12 and any(r.startswith(text) for r in own))

    roles = [(DOES if line.is_proof else BESIDE) if item.met else FAULTY for line in signs.lines]
    return np.where([is_own(line.text.strip()) for line in signs.lines], roles, BESIDE)


def fit_lines(claims: Sequence[tuple[Item, Signs]]) -> Weights:
    """The networks that give each line its role, with the scaling folded into their weights."""
    names = list(claims[0][1].by_line | claims[0][1].overall)
    table = np.vstack([line_table(signs, names) for _, signs in claims])
    roles = np.concatenate([true_roles(*claim) for claim in claims])
    kept = (roles != BESIDE) | (np.random.default_rng(0).random(len(roles)) < SHARE_OF_BESIDE)
    table, roles = table[kept], roles[kept]
    mean, spread = table.mean(axis=0), np.maximum(table.std(axis=0), 0.05)
    networks = []
    for seed in range(NETWORKS):
        settings = {"alpha": 0.3, "max_iter": 15, "batch_size": 256, "learning_rate_init": 0.003}
        net = MLPClassifier((HIDDEN,), random_state=seed, **settings).fit(
            (table - mean) / spread, roles
        )
        scaled = net.coefs_[0] / spread[:, None]
        hidden = np.vstack([scaled, net.intercepts_[0] - mean @ scaled])
        output = np.vstack([net.coefs_[1], net.intercepts_[1]])
        networks.append(Network(hidden=hidden.round(3).tolist(), output=output.round(3).tolist()))
    return Weights(
        line_signs=names, networks=networks, claim_signs={}, bias=0, pass_at=1, fail_at=0
    )


class Odds(NamedTuple):
    """What was made of a claim by weights that had not seen its project."""

    p_pass: float
    may_pass: bool
    may_fail: bool


def verdict(item: Item, chances: dict[int, Odds], pass_at: float, fail_at: float) -> str:
    found = set(item.ruled)
    for odds in (chances[id(signs)] for signs in item.claims):
        passes = odds.may_pass and odds.p_pass >= pass_at
        fails = odds.may_fail and odds.p_pass <= fail_at
        found.add("pass" if passes else "fail" if fails else "unknown")
    return next(each for each in ("fail", "unknown", "pass") if each in found)


def thresholds(items: list[Item], chances: dict[int, Odds]) -> tuple[float, ...]:
    """The pair that decides most within the bounds: (decided, right, broken passed, pass, fail)."""
    met = np.array([item.met for item in items])
    options = []
    for pass_at in np.arange(0.7, 0.99, 0.01).round(2):
        for fail_at in np.arange(0.1, 0.45, 0.02).round(2):
            verdicts = np.array([verdict(item, chances, pass_at, fail_at) for item in items])
            decided, passed = verdicts != "unknown", verdicts == "pass"
            right, broken_passed = (passed == met)[decided].mean(), passed[~met].mean()
            if right >= LEAST_RIGHT and broken_passed <= MOST_BROKEN_PASSED:
                options.append((decided.mean(), right, broken_passed, pass_at, fail_at))
    return tuple(map(float, max(options)))


def fit(items: list[Item], entailment: Entailment | None) -> Weights:
    claims = [(item, signs) for item in items for signs in item.claims]
    folds = list(GroupKFold(5).split(claims, groups=[item.label["task"] for item, _ in claims]))
    summaries: dict[int, dict[str, float]] = {}
    allowed: dict[int, tuple[bool, bool]] = {}
    for train, test in folds:
        lines = fit_lines([claims[n] for n in train])
        for n in test:
            signs = claims[n][1]
            roles = lines.roles(signs)
            summaries[n] = summarise(signs, roles, entailment)
            allowed[n] = (not against_a_pass(signs, roles), not against_a_fail(signs, roles))
    table = np.array([list(summaries[n].values()) for n in range(len(claims))])
    met = np.array([item.met for item, _ in claims])
    # A broken requirement with several claims does not say which of them is false.
    known = np.array([item.met or len(item.claims) == 1 for item, _ in claims])

    def regression(rows: NDArray[np.int_]) -> Any:
        return LogisticRegression(C=0.3, max_iter=500).fit(
            table[rows][known[rows]], met[rows][known[rows]]
        )

    held_out = np.zeros(len(claims))
    for train, test in folds:
        held_out[test] = regression(train).predict_proba(table[test])[:, 1]
    chances = {id(c[1]): Odds(float(held_out[n]), *allowed[n]) for n, c in enumerate(claims)}
    decided, right, broken_passed, pass_at, fail_at = thresholds(items, chances)
    auc = roc_auc_score(met[known], held_out[known])
    print(f"AUC {auc:.3f}; pass at {pass_at}, fail at {fail_at}")
    print(f"decided {decided:.3f}, right {right:.3f}, broken passed {broken_passed:.3f}")
    final = regression(np.arange(len(claims)))
    slopes = dict(zip(summaries[0], final.coef_[0].round(3).tolist(), strict=True))
    fitted = {"claim_signs": slopes, "bias": round(float(final.intercept_[0]), 3)}
    return fit_lines(claims).model_copy(update={**fitted, "pass_at": pass_at, "fail_at": fail_at})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=["rules", "local"])
    parser.add_argument("--copies", type=int, default=6)
    options = parser.parse_args()
    # Stopping early is what keeps the networks from learning the projects by heart.
    warnings.simplefilter("ignore", ConvergenceWarning)
    with tempfile.TemporaryDirectory() as folder:
        items = collect(options.model, Path(folder), options.copies)
    weights = fit(items, Entailment(cache_folder(True)) if options.model == "local" else None)
    Path(str(files(embedded) / f"{options.model}.json")).write_text(
        weights.model_dump_json() + "\n"
    )


if __name__ == "__main__":
    main()
