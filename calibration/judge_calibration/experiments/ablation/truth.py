"""People's verdicts on a set's requirements, matched before anything is judged."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.errors import InputError
from judge.folders import is_inside
from judge.jobs import Job
from judge.text import counted
from judge_calibration.labels.label import Item, Label, Labels
from judge_calibration.labels.load import load_labels
from judge_calibration.labels.pairing import Pairing, pair
from judge_calibration.report.cautions import warnings_of
from judge_calibration.report.corrected import is_doubtful
from judge_calibration.report.people import together


@dataclass(frozen=True)
class Truth:
    """`passed` is the majority on each item that has one, and `jobs` are those with such items."""

    passed: dict[Item, bool]
    jobs: tuple[Job, ...]
    notes: tuple[str, ...]
    reasons: dict[Item, str]
    """What someone in the majority wrote of an item."""
    doubtful: int
    """Items that were labelled because the judge doubted them."""


def load_truth(files: Sequence[Path], jobs: Sequence[Job]) -> Truth:
    """Raises `InputError` if the labels cannot be read, or settle no requirement of the set."""
    _refuse_twins(jobs)
    sources = [load_labels(file) for file in {file.resolve(): file for file in files}.values()]
    people = replace(together(sources), oddities=tuple(o for s in sources for o in s.oddities))
    asked = tuple(Label(item, "unknown", place="the set") for job in jobs for item in _items(job))
    pairing = pair(people, Labels("the set", asked))
    passed = {p.judge.item: p.truth for p in pairing.pairs if p.truth is not None}
    if not passed:
        theirs = f", and the labels {_named(people.labels[0].item)}" if people.labels else ""
        cause = f"The set starts with {_named(asked[0].item)}{theirs}"
        raise InputError(f"{people.source}: no label settles a requirement of the set. {cause}")
    labelled = tuple(job for job in jobs if any(item in passed for item in _items(job)))
    reasons = {
        p.judge.item: label.reason
        for p in pairing.pairs
        for label in p.people
        if label.reason and (label.verdict == "pass") == p.truth
    }
    notes = [warning for source in sources for warning in warnings_of(source)]
    notes += _notes(people, pairing, len(jobs) - len(labelled))
    return Truth(passed, labelled, tuple(notes), reasons, sum(map(is_doubtful, pairing.pairs)))


def label_files(files: Sequence[Path], jobs: Sequence[Job]) -> list[Path]:
    """What to hide from every judge: the labels, and all that is in those that are folders."""
    return [path for labels in files for path in _with_content(labels, jobs)]


def _with_content(labels: Path, jobs: Sequence[Job]) -> list[Path]:
    if not labels.is_dir() or not any(is_inside(job.workspace, labels) for job in jobs):
        return [labels]
    if any(labels.samefile(job.workspace) for job in jobs):
        raise InputError(f"{labels}: this is a workspace; keep the labels in a place of their own")
    return [labels, *labels.rglob("*")]


def _items(job: Job) -> list[Item]:
    return [Item(job.task.name, r.id, job.agent or "") for r in job.task.requirements]


def _named(item: Item) -> str:
    agent = f", agent {item.agent!r}" if item.agent else ""
    return f"task {item.task!r}, requirement {item.requirement!r}{agent}"


def _refuse_twins(jobs: Sequence[Job]) -> None:
    counts = Counter((job.task.name.casefold(), (job.agent or "").casefold()) for job in jobs)
    for (task, _), count in counts.items():
        if count > 1:
            raise InputError(
                f"the set has {count} workspaces for the task {task!r}, which labels cannot tell "
                'apart; give each its own "agent"'
            )


def _notes(people: Labels, pairing: Pairing, unlabelled: int) -> Iterator[str]:
    for oddity in (*people.oddities, *pairing.oddities):
        yield f"Labels: {oddity.count:,} {oddity.kind}, such as {oddity.examples[0]}."
    if ties := sum(p.truth is None for p in pairing.pairs):
        yield f"Left out: {counted(ties, 'item')} on which people have no majority."
    if unlabelled:
        yield f"Not judged: {counted(unlabelled, 'workspace')} with no label."
    if any(map(is_doubtful, pairing.pairs)):
        yield "Some labels were chosen as doubtful, so agreement is lower than on a random sample."
