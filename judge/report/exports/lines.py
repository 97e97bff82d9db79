"""A line for each result, or a row for each verdict."""

import json
from collections.abc import Iterator

from judge.masking import mask, mask_json
from judge.report.summary import agent_of, problem_of, task_of
from judge.spreadsheet import Row, csv_lines
from judge.store.entry import Entry, Results
from judge.store.files import as_document

COLUMNS = (
    "task", "agent", "requirement", "verdict", "p_pass", "weight", "category", "needs", "text",
    "reason", "evidence", "searched", "line", "judged_with", "calls", "input_tokens",
    "output_tokens", "cost",
)  # fmt: skip
# Excel's cells hold 32,767 characters, and escapes can lengthen a text sixfold.
_CELL_CHARS = 5_000


def jsonl(results: Results) -> Iterator[str]:
    """Each result as `judge run --json` prints it. A line that has none says why."""
    for entry in results.entries():
        yield json.dumps(mask_json(as_document(entry))) + "\n"


def csv(results: Results) -> Iterator[str]:
    """A row for each verdict, and one with no requirement for a line that was not judged."""
    rows = (row for entry in results.entries() for row in _rows(entry))
    return csv_lines(COLUMNS, ({name: _fit(cell) for name, cell in row.items()} for row in rows))


def _rows(entry: Entry) -> Iterator[Row]:
    about: Row = {"task": task_of(entry), "agent": agent_of(entry), "line": entry.name}
    if entry.result is None:
        yield about | {"verdict": "error", "reason": problem_of(entry)}
        return
    for verdict in entry.result.requirements:
        yield {
            **about,
            **verdict.model_dump(include=set(COLUMNS)),
            **verdict.usage.model_dump(include=set(COLUMNS)),
            "requirement": verdict.id,
            "needs": ", ".join(verdict.needs),
            "evidence": "\n\n".join(f"{e.where}\n{e.quote}" for e in verdict.evidence),
            "searched": "\n".join(verdict.searched),
            "judged_with": entry.result.model,
        }


def _fit(cell: str | float | None) -> str | float | None:
    if not isinstance(cell, str):
        return cell
    text = mask(cell)
    over = len(text) - _CELL_CHARS
    return text if over <= 0 else f"{text[:_CELL_CHARS]} [{over:,} characters left out]"
