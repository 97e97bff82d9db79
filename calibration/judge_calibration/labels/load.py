"""Read verdicts from wherever they are kept."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import get_args

from judge.collector import collector_paused
from judge.userfile import UserFile
from judge_calibration.labels import documents, public_sets
from judge_calibration.labels.documents import Found
from judge_calibration.labels.label import Item, Label, Labels, Side
from judge_calibration.labels.mixtures import mixtures
from judge_calibration.labels.oddities import Tally, one_each
from judge_calibration.labels.runs import Run, is_result, read_run, run_labels
from judge_calibration.labels.tables import read_table_labels

_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_SOURCES = "the judge's results, DevAI's verdicts or WebTestBench's"


@collector_paused()
def load_labels(path: str | os.PathLike[str], side: Side = "people") -> Labels:
    """The labels in a table, a result, a folder, or DevAI's or WebTestBench's files.

    `side` says whose columns to read, where a table has both people's and a judge's.
    What cannot be used is counted in `oddities`. A source with nothing usable is an `InputError`.
    """
    source, tally = UserFile(Path(path), ""), Tally()
    if side not in get_args(Side):
        raise source.error(f"the side is {side!r}; choose from {', '.join(get_args(Side))}")
    return _gathered(str(path), *_read(source.path, side, tally), tally)


def labels_in(results: Iterable[Found], source: str) -> Labels:
    """The labels in results that are already read."""
    tally = Tally()
    return _gathered(source, *_from_documents(results, tally), "no run was judged", tally)


def _gathered(
    source: str, read: list[Label], runs: list[Run], nothing: str, tally: Tally
) -> Labels:
    if not (labels := one_each(read, tally)):
        found = "; ".join(f"{o.count:,} {o.kind} ({o.examples[0]})" for o in tally.oddities())
        cause = f"no verdict can be used: {found}" if found else nothing
        raise UserFile(Path(source), "").error(cause)
    _warn_of_unusable(len(labels), tally)
    results = [run.result for run in runs]
    return Labels(
        source,
        tuple(labels),
        tally.oddities(),
        models=tuple(sorted({result.model for result in results if result.model})),
        profiles=tuple(sorted({result.profile for result in results if result.profile})),
        tuned_on=frozenset(result.task for result in results if result.tuned_on_task),
        columns=frozenset(tally.columns),
        warnings=(*tally.warnings, *mixtures(runs)),
        skewed=tally.skewed,
    )


def _read(path: Path, side: Side, tally: Tally) -> tuple[list[Label], list[Run], str]:
    """The labels, the runs that they come from, and what to say if there are none."""
    if os.path.isdir(path):
        read, runs = _from_documents(documents.in_tree(path, tally), tally)
        nothing = f"no JSON file in this folder holds {_SOURCES}; name a table by its file"
        if side == "people" and not read:
            read = _from_tables(path, tally)
        return read, runs, nothing
    if documents.is_json(path):
        nothing = f"this JSON does not hold {_SOURCES}; save other verdicts as a table"
        return *_from_documents(documents.in_file(path), tally), nothing
    return read_table_labels(path, side, tally), [], "it has a header and no rows"


def _from_tables(folder: Path, tally: Tally) -> list[Label]:
    """One file a person. A spreadsheet keeps a lock file, `~$...`, beside what it has open."""
    visible = sorted(folder.glob("[!.~]*"))
    files = [file for file in visible if file.suffix.lower() in _TABLES and file.is_file()]
    labels: list[Label] = []
    for file in files:
        earlier = len(tally.warnings)
        read = read_table_labels(file, "people", tally)
        labels += (label if label.rater else label._replace(rater=file.stem) for label in read)
        tally.warnings[earlier:] = [f"{file.name}: {said}" for said in tally.warnings[earlier:]]
    tally.warn(f"read as people's labels: {', '.join(file.name for file in files)}.")
    return labels


def _warn_of_unusable(usable: int, tally: Tally) -> None:
    if odd := [o for o in tally.oddities() if o.kind in ("unreadable", "conflicting")]:
        lost, example = sum(o.count for o in odd), max(odd, key=lambda o: o.count).examples[0]
        warning = (
            f"{lost:,} of {lost + usable:,} verdicts cannot be used, and the rest may not be "
            f"typical. For example, {example}."
        )
        tally.warn_of_loss(lost, lost + usable, warning)


def _from_documents(found: Iterable[Found], tally: Tally) -> tuple[list[Label], list[Run]]:
    """Beside the judge's results, files of the public sets are tasks, and are not read."""
    runs, others = [], []
    for document, path, place in found:
        if not is_result(document):
            others.append(Found(document, path, place))
        elif run := read_run(document, path, place, tally):
            runs.append(run)
    return list(run_labels(runs, tally)) if runs else _from_public_sets(others, tally), runs


def _from_public_sets(found: list[Found], tally: Tally) -> list[Label]:
    labels: list[Label] = []
    homes: dict[Item, Path] = {}
    for document, path, place in found:
        if public_sets.is_webtestbench(document):
            labels += public_sets.webtestbench_labels(document, place, tally)
        elif public_sets.is_devai(document):
            for label in public_sets.devai_labels(document, path, place, tally):
                if (home := homes.setdefault(label.item, path)).parent != path.parent:
                    cause = f"{home} judges the same work; name the folder of one judge"
                    raise UserFile(path, "").error(cause)
                labels.append(label)
    return labels
