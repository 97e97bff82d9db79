"""Set runs on WebTestBench's apps beside the published plain baseline, against the testers."""

import argparse
from collections.abc import Mapping
from pathlib import Path

from judge_calibration import Calibration, Labels, calibrate, load_labels
from judge_calibration.labels.pairing import pair
from judge_calibration.tuning.fitting import fit_threshold


def refitted(people: Labels, judge: Labels) -> Labels:
    """Every verdict decided by `p_pass`, at a threshold that was fitted on the other apps."""
    pairs = [p for p in pair(people, judge).pairs if p.judge.p_pass is not None]
    thresholds = {}
    for task in {p.item.task for p in pairs}:
        rest = [p for p in pairs if p.item.task != task]
        thresholds[task] = fit_threshold(
            [p.judge.p_pass or 0 for p in rest], [bool(p.truth) for p in rest]
        )
    guesses = (
        p.judge._replace(verdict="unknown", threshold=thresholds[p.item.task]) for p in pairs
    )
    return Labels(judge.source, tuple(guesses))


def rows(name: str, found: Calibration) -> list[str]:
    assert found.against, "a second judge was given"
    gap = found.against.difference
    table = {
        name: (found.kappa, found.f1_fail_by_task, found.alignment, found.shift),
        "  minus the baseline": (gap.kappa, gap.f1_fail_by_task, gap.alignment, gap.shift),
    }
    return [
        f"| {title} | {kappa.text()} | {f1.text()} | {alignment.text('percent')} "
        f"| {shift.text('points')} |"
        for title, (kappa, f1, alignment, shift) in table.items()
    ]


def shared_errors(people: Labels, judges: Mapping[str, Labels]) -> str:
    """How many disagreements with people each judge has, and how many all of them have."""
    wrong = {
        name: {
            (d.task, d.requirement)
            for d in calibrate(people, labels, unknown="guess").disagreements
        }
        for name, labels in judges.items()
    }
    counts = ", ".join(f"{name} {len(items)}" for name, items in wrong.items())
    return f"Disagreements: {counts}; shared by all: {len(set.intersection(*wrong.values()))}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("runs", type=Path, nargs="+", help="a folder of runs for each judge")
    options = parser.parse_args()
    people = load_labels(options.data / "webtestbench" / "dev.jsonl")
    baseline = load_labels(options.data / "webtestbench" / "plain_model_baseline.csv", "judge")
    judges = {"baseline": baseline} | {
        folder.name: load_labels(folder, "judge") for folder in options.runs
    }
    print(shared_errors(people, judges))
    for title, decide in (("As they stand", lambda _, labels: labels), ("Refitted", refitted)):
        print(
            f"\n| {title} | Kappa | F1 of fails, by app | Alignment | Shift |\n" + "|---" * 5 + "|"
        )
        against = decide(people, baseline)
        for name, labels in judges.items():
            found = calibrate(people, decide(people, labels), against=against, unknown="guess")
            print(*rows(f"{name}, {found.n} items", found)[: 1 + (name != "baseline")], sep="\n")


if __name__ == "__main__":
    main()
