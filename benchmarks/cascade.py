"""What a cascade from `local` saves, and what it costs in agreement, on planted projects."""

import argparse
import random
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.planted.generate import generate
from judge import Judge, WaitingForBatch, load_task
from judge.estimate import Estimate, mean_gap, share
from judge.evidence import CHARS_PER_TOKEN
from judge.hearing import Docket, Hearing, Sitting
from judge.interval import Totals, estimate
from judge.models.batch import Batch
from judge.models.chat import Call
from judge.models.tokens import request_chars
from judge.panel.cascade import MARGIN, is_settled
from judge.result import RequirementResult
from judge.waiting import all_that_are_ready
from judge_calibration.experiments.running import best_guess

PLANTED = Path(__file__).parent / "planted"
MARGINS = (0.0, 0.3, 0.4, 0.45)
RIGHT_ENOUGH = 0.97
"""The default is the smallest margin at which this share of the verdicts that stand is right."""

Label = dict[str, str]
Heard = tuple[RequirementResult, tuple[Call, ...]]


@dataclass
class _Minutes(Docket):
    heard: dict[str, Heard] = field(default_factory=dict)

    def enter(self, hearing: Hearing) -> None:
        self.heard[hearing.result.id] = hearing.result, hearing.calls


def plant(blueprints: Path, out: Path, projects: int | None, seed: int) -> list[Label]:
    """One copy each of a sample of projects. A requirement is as likely broken as met."""
    every = sorted(blueprints.glob("*.yaml"))
    chosen = random.Random(seed).sample(every, min(projects or len(every), len(every)))
    return [row for row in generate(sorted(chosen), out, 2, seed) if row["agent"] == "copy-0"]


def hear_all(judge: Judge, labels: Sequence[Label], folder: Path) -> list[Heard]:
    """Each label's verdict and calls. A call counts even if the cache had its reply."""
    minutes = {row["folder"]: _Minutes() for row in labels}

    def hear(name: str) -> None:
        work = judge.preparation.open(folder / name / "workspace", None)
        judge.hear(load_task(folder / name / "task.json"), work, Sitting(docket=minutes[name]))

    all_that_are_ready(partial(hear, name) for name in minutes)
    return [minutes[row["folder"]].heard[row["requirement"]] for row in labels]


def fit(labels: Sequence[Label], local: Sequence[Heard]) -> None:
    """Choose the margin from `local`'s own verdicts, which takes no strong model."""
    projects = np.array([row["task"] for row in labels])
    right = np.array(
        [r.verdict == row["verdict"] for (r, _), row in zip(local, labels, strict=True)]
    )
    print("| Margin | Verdicts that stand | Right, of those |\n|---|---|---|")
    enough = []
    for margin in (n / 20 for n in range(10)):
        stands = np.array([is_settled(result.claims, margin) for result, _ in local])
        sound = share(right[stands], projects[stands], "project")
        enough += [margin] if (sound.value or 0) >= RIGHT_ENOUGH else []
        kept = share(stands, projects, "project")
        print(f"| {margin:g} | {kept.text('percent')} | {sound.text('percent')} |")
    print(f"\nThe smallest margin with {RIGHT_ENOUGH:.0%} right: {min(enough, default='none')}")


def report(labels: Sequence[Label], judged: Mapping[str, Sequence[Heard]]) -> None:
    """Every judge against the labels, and against the first, which is the strong one alone."""
    projects = np.array([row["task"] for row in labels])
    truth = np.array([row["verdict"] == "pass" for row in labels])
    strong = next(iter(judged.values()))
    print(
        "| Judge | Calls | Tokens | Decided | Right | Calls saved | Tokens saved | "
        "Right, minus strong | Same as strong |\n" + "|---" * 9 + "|"
    )
    for name, heard in judged.items():
        (calls, tokens), (all_calls, all_tokens) = _spending(heard), _spending(strong)
        guesses, theirs = _guesses(heard), _guesses(strong)
        decided = [result.verdict in ("pass", "fail") for result, _ in heard]
        own = [
            f"{sum(calls):,}",
            f"{sum(tokens):,}",
            share(decided, projects, "project").text("percent"),
            share(guesses == truth, projects, "project").text("percent"),
        ]
        paired = [
            _saving(calls, all_calls, projects).text("percent"),
            _saving(tokens, all_tokens, projects).text("percent"),
            mean_gap(1.0 * (guesses == truth) - (theirs == truth), projects).text("points"),
            share(guesses == theirs, projects, "project").text("percent"),
        ]
        print("| " + " | ".join([name, *own, *([""] * 4 if heard is strong else paired)]) + " |")


def _guesses(heard: Sequence[Heard]) -> np.ndarray:
    return np.array([best_guess(result, 0.5) for result, _ in heard])


def _spending(heard: Sequence[Heard]) -> tuple[list[int], list[int]]:
    """Calls and tokens for each requirement. Tokens are estimated, as a reply may give none."""
    chars = (sum(request_chars(c.body) + len(c.reply.text) for c in calls) for _, calls in heard)
    return [len(calls) for _, calls in heard], [count // CHARS_PER_TOKEN for count in chars]


def _saving(own: Sequence[int], alone: Sequence[int], projects: np.ndarray) -> Estimate:
    usual = float(np.mean(alone))
    totals = Totals.of([own, alone], projects, [[0, usual], [usual, usual]], "project")
    return estimate(lambda spent, whole: 1 - spent / whole, totals, (-1, 1))


def _compare(given: argparse.Namespace, labels: Sequence[Label], folder: Path) -> None:
    cache = given.cache or True
    strong = partial(Judge, given.model, base_url=given.base_url, batch=given.batch, cache=cache)
    judges = {"strong alone": strong(), "`local` alone": Judge("local", cache=cache)}
    for margin in sorted({*MARGINS, MARGIN}):
        judges[f"margin {margin:g}"] = strong(cascade="local", margin=margin)
    heard = all_that_are_ready(partial(hear_all, j, labels, folder) for j in judges.values())
    if broken := [r.reason for own in heard for r, _ in own if r.verdict == "error"]:
        sys.exit(f"Nothing is measured while a verdict is an error. The first: {broken[0]}")
    report(labels, dict(zip(judges, heard, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("fit", "report"))
    parser.add_argument("--blueprints", type=Path, help="by default, the set for the step")
    parser.add_argument("--projects", type=int, help="a sample of this many; by default all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--model", help="the strong one")
    parser.add_argument("--base-url")
    parser.add_argument("--batch", type=Path)
    given = parser.parse_args()
    if given.step == "report" and not given.model:
        parser.error("report needs --model")
    blueprints = given.blueprints or PLANTED / ("fitting" if given.step == "fit" else "reporting")
    with tempfile.TemporaryDirectory() as name:
        labels = plant(blueprints, folder := Path(name), given.projects, given.seed)
        print(f"{len(labels)} requirements in {len({row['task'] for row in labels})} projects\n")
        try:
            if given.step == "fit":
                fit(labels, hear_all(Judge("local", cache=given.cache or True), labels, folder))
            else:
                _compare(given, labels, folder)
        except WaitingForBatch:
            pending = Batch(given.model, given.batch).pending()
            print(f"{given.batch}/requests.jsonl: {pending} to answer", file=sys.stderr)
            sys.exit(4)


if __name__ == "__main__":
    main()
