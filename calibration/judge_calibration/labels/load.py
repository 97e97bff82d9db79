"""Read verdicts from wherever they are kept."""

import os
from collections.abc import Iterable
from pathlib import Path

from judge.collector import collector_paused
from judge.userfile import UserFile
from judge_calibration.labels import documents, public_sets
from judge_calibration.labels.documents import Found
from judge_calibration.labels.label import Item, Label, Labels
from judge_calibration.labels.oddities import Tally, one_each
from judge_calibration.labels.runs import Run, is_result, read_run, run_labels
from judge_calibration.labels.tables import read_table_labels

_SOURCES = "the judge's results, DevAI's verdicts or WebTestBench's"


@collector_paused()
def load_labels(path: str | os.PathLike[str]) -> Labels:
    """The labels in a table, a result, a folder of runs, or DevAI's or WebTestBench's files.

    What cannot be used is counted in `oddities`. A source with nothing usable is an `InputError`.
    """
    source, tally = UserFile(Path(path), ""), Tally()
    runs: list[Run] = []
    if os.path.isdir(path):
        read, runs = _from_documents(documents.in_tree(source.path, tally), tally)
        nothing = f"no JSON file in this folder holds {_SOURCES}"
    elif documents.is_json(source.path):
        read, runs = _from_documents(documents.in_file(source.path), tally)
        nothing = f"this JSON does not hold {_SOURCES}; save other verdicts as a table"
    else:
        read, nothing = read_table_labels(source.path, tally), "it has a header and no rows"
    if not (labels := one_each(read, tally)):
        found = "; ".join(f"{o.count:,} {o.kind} ({o.examples[0]})" for o in tally.oddities())
        raise source.error(f"no verdict can be used: {found}" if found else nothing)
    models = sorted({run.result.model for run in runs if run.result.model})
    profiles = sorted({run.result.profile for run in runs if run.result.profile})
    return Labels(str(path), tuple(labels), tally.oddities(), tuple(models), tuple(profiles))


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
