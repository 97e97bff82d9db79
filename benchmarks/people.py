"""Set the judge's verdicts on public workspaces beside people's."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from judge import Judge, Result, WaitingForBatch, load_task
from judge.estimate import share

Labels = dict[str, bool]
Job = tuple[Path, str | None, Path, Path | None, Labels]


def devai(data: Path, workspace: Path, trajectory: Path) -> Job:
    task = next((data / "devai" / "tasks").glob("39_*.json"))
    human = json.loads((data / "devai" / "human" / "OpenHands" / task.name).read_text())
    labels = {str(r["requirement_id"]): r["satisfied"] for r in human["requirements"]}
    return task, None, workspace, trajectory, labels


def webtestbench(data: Path, apps: list[Path]) -> Iterator[Job]:
    file = data / "webtestbench" / "dev.jsonl"
    tasks = {task["index"]: task for task in map(json.loads, file.read_text().splitlines())}
    for app in apps:
        labels = {str(item["id"]): item["pass"] for item in tasks[app.name]["checklist"]}
        yield file, app.name, app, None, labels


def report(name: str, judged: list[tuple[Result, Labels]], listing: bool) -> None:
    rows = [
        (result.task, r, labels[r.id]) for result, labels in judged for r in result.requirements
    ]
    tasks, verdicts = np.array([row[0] for row in rows]), np.array([row[1].verdict for row in rows])
    people = np.array(["pass" if row[2] else "fail" for row in rows])
    calls = sum(result.usage.calls + result.usage.cached_calls for result, _ in judged)
    print(f"{name}: {len(rows)} requirements, {calls} calls")
    for (theirs, ours), count in sorted(Counter(zip(people, verdicts, strict=True)).items()):
        print(f"  people {theirs}, judge {ours}: {count}")
    if len(judged) > 1:
        decided = np.isin(verdicts, ["pass", "fail"])
        agreed = share((verdicts == people)[decided], tasks[decided])
        print("  agreement where decided", agreed.text("percent"))
    for (task, result, _), theirs in zip(rows, people, strict=True):
        if listing and result.verdict not in (theirs, "unknown"):
            print(f"  {task} {result.id}: {result.text}\n    {result.verdict}: {result.reason}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--devai", nargs=2, type=Path, metavar=("WORKSPACE", "TRAJECTORY"))
    parser.add_argument(
        "--apps", nargs="*", type=Path, default=[], help="WebTestBench_NNNN folders"
    )
    parser.add_argument("--model", default="local")
    parser.add_argument("--batch", type=Path)
    parser.add_argument("--disagreements", action="store_true")
    options = parser.parse_args()
    judge = Judge(options.model, batch=options.batch)
    sets = {
        "DevAI task 39": [devai(options.data, *options.devai)] if options.devai else [],
        "WebTestBench": list(webtestbench(options.data, options.apps)),
    }
    for name, jobs in sets.items():
        judged = []
        for task, select, workspace, trajectory, labels in jobs:
            try:
                judged.append((judge.run(load_task(task, select), workspace, trajectory), labels))
            except WaitingForBatch as waiting:
                print(waiting)
        if jobs and len(judged) == len(jobs):
            report(name, judged, options.disagreements)


if __name__ == "__main__":
    main()
