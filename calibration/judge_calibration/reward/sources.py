"""Read examples: from saved runs beside people's labels, or from lists of trace files."""

import logging
import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from judge.arena.store import is_store
from judge.errors import InputError
from judge.folders import Location
from judge.recorder import load_trace
from judge.spreadsheet import Columns, read_tables, unguard
from judge.spreadsheet.spellings import is_blank, verdict_of
from judge.text import counted
from judge.trace import Trace
from judge.userfile import UserFile
from judge_calibration.labels import documents
from judge_calibration.reward.examples import Example, Labelled, Preference
from judge_calibration.reward.runs import labelled_visits
from judge_calibration.reward.training import MAX_EXAMPLES

log = logging.getLogger("judge")
_HEADINGS = {
    "trace": ("trace", "tracefile", "file", "path"),
    "label": ("label", "verdict", "human", "pass", "passed"),
    "chosen": ("chosen", "preferred"),
    "rejected": ("rejected",),
    "task": ("task",),
}
_LABELS = Columns(_HEADINGS, ("trace", "label"))
_PAIRS = Columns(_HEADINGS, ("chosen", "rejected"))
_SHAPES = "it needs `trace` and `label`, or `chosen` and `rejected`"
_LOGS = "To learn from conversations, put them in a store with `judge arena ingest`"
Entry = tuple[str, dict[str, str]]


def load_examples(sources: Sequence[Location], human: Sequence[Location] = ()) -> list[Example]:
    """The examples in saved runs, which `human` labels, in lists of traces, or in arena stores."""
    paths = list({os.path.realpath(source): Path(source) for source in sources}.values())
    if stores := [path for path in paths if is_store(path)]:
        if human or len(stores) < len(paths):
            cause = "an arena's store has its own labels, and cannot be mixed with visits"
            raise InputError(f"{stores[0]}: {cause}; train on it alone")
        from judge_calibration.reward.conversations import labelled_turns

        return [*labelled_turns(stores)]
    runs = [path for path in paths if path.is_dir() or path.name == "result.json"]
    if runs and not human:
        raise InputError(f"{runs[0]}: a run needs people's labels; name them with --human")
    if human and not runs:
        raise InputError("--human labels the visits in saved runs; name a folder of runs too")
    listed = [example for path in paths if path not in runs for example in _listed(path)]
    return [*(labelled_visits(runs, [Path(file) for file in human]) if runs else ()), *listed]


def _listed(path: Path) -> list[Example]:
    file, entries = UserFile(path, ""), list(_entries(path))
    if len(entries) > MAX_EXAMPLES:
        raise file.error(f"it lists more than the limit of {MAX_EXAMPLES:,} examples")
    read = cache(lambda name, task: _trace(path.parent, name, task))
    examples: dict[tuple[str, ...], Example] = {}
    for place, cells in entries:
        names = [cells.get("chosen", ""), cells.get("rejected", "")]
        names = names if any(names) else [cells.get("trace", "")]
        try:
            if not all(names):
                raise InputError(f"a trace is missing; {_SHAPES}. {_LOGS}")
            example = _example([read(name, cells.get("task", "")) for name in names], cells)
        except InputError as error:
            raise file.error(str(error), place) from None
        if example:
            # A repeated row adds nothing, but two people who disagree both count.
            examples[(*names, str(isinstance(example, Labelled) and example.passed))] = example
    if not examples:
        raise file.error(f"it lists no labelled trace and no pair; {_SHAPES}")
    if left := len(entries) - len(examples):
        log.warning("%s: left out %s, repeated or not pass or fail", path, counted(left, "row"))
    return list(examples.values())


def _example(traces: list[Trace], cells: dict[str, str]) -> Example | None:
    if len(traces) == 2:
        if traces[0] is traces[1]:
            raise InputError("the chosen and the rejected trace are the same file")
        return Preference(*traces)
    if "label" not in cells:
        raise InputError(f"there is no label; {_SHAPES}")
    if (verdict := verdict_of(label := cells["label"])) is None and not is_blank(label):
        raise InputError(f"{label!r:.60} is not a label; write pass or fail")
    return Labelled(traces[0], verdict == "pass") if verdict in ("pass", "fail") else None


def _trace(folder: Path, name: str, task: str) -> Trace:
    file = folder / name if os.path.lexists(folder / name) else folder / name.replace("\\", "/")
    trace = load_trace(file)
    return trace.model_copy(update={"task": task}) if task else trace


def _entries(path: Path) -> Iterator[Entry]:
    if documents.is_json(path):
        for document, _, place in documents.in_file(path):
            values = ["" if value is None else str(value).strip() for value in document.values()]
            cells = {column: values[at] for column, at in _LABELS.find(list(document)).items()}
            yield place.removeprefix(path.name).lstrip(": "), cells
        return
    try:
        tables = read_tables(path, _PAIRS)
    except InputError as as_pairs:
        try:
            tables = read_tables(path, _LABELS)
        except InputError as as_labels:
            if str(as_labels) == str(as_pairs):
                raise
            raise InputError(f"{as_labels} (a table of pairs has chosen and rejected)") from None
    for table in tables:
        for place, (_, row) in zip(table.places(), table.rows, strict=True):
            cells = {column: unguard(row[at]).strip() for column, at in table.columns.items()}
            yield place.removeprefix(f"{path.name}: "), cells
