"""The exports by name, and how each one's files can be known."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.errors import InputError
from judge.report.exports import csv, jsonl, junit, markdown
from judge.report.exports.lines import COLUMNS
from judge.report.summary import Summary
from judge.store.entry import Results
from judge.stored import refuse_overwrite

_STARTS = {
    "jsonl": r'\{"format": 1, "task"',
    "csv": ",".join(COLUMNS),
    "junit": r"<\?xml[^>]*>\s*<testsuite",
    "markdown": "## Judge report",
}


def exported(format: str, results: Results, summary: Summary) -> Iterator[str]:
    """The text of one export."""
    if format == "markdown":
        return markdown(results, summary)
    return {"jsonl": jsonl, "csv": csv, "junit": junit}[format](results)


def refuse_overwrite_by(format: str, file: Path, sources: Sequence[Path]) -> None:
    """An export replaces only an earlier one, and never a suite, labels or a README."""
    if os.path.realpath(file) in map(os.path.realpath, sources):
        raise InputError(f"{file}: --{format} would overwrite the results that it reads")
    refuse_overwrite(file, f"^{_STARTS[format]}", "an earlier export", f"--{format}")
