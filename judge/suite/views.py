"""How a suite went: for people, and as one JSON document that is never whole in memory."""

import json
from collections.abc import Iterator

from rich.console import Group, RenderableType

from judge.errors import CapReached, WaitingForBatch
from judge.models.batch_replies import request_files
from judge.report import standings
from judge.report.summary import Summary
from judge.store.files import as_document
from judge.suite.run import SuiteRun
from judge.terminal import literal
from judge.text import counted


def json_lines(run: SuiteRun, summary: Summary) -> Iterator[str]:
    """The document, with a line of text for each result."""
    totals, waiting = summary.overall, isinstance(run.stop, WaitingForBatch)
    files = list(map(str, request_files(run.settings.batch))) if run.settings.batch else []
    head = {
        "format": 1,
        "score": totals.score and totals.score.model_dump(),
        "lines": len(run.items),
        "unjudged": totals.unjudged,
        "verdicts": totals.verdicts,
        "disagreed": totals.disagreed,
        "usage": totals.usage.model_dump(),
        "paid": run.paid.model_dump(),
        "new_verdicts": run.made,
        "stopped": run.stop and str(run.stop),
        **({"capped": True} if isinstance(run.stop, CapReached) else {}),
        **({"waiting": True, "requests": files[0], "files": files} if waiting and files else {}),
        "agents": [agent.model_dump(mode="json") for agent in summary.agents],
    }
    yield json.dumps(head, indent=2).removesuffix("\n}") + ',\n  "results": ['
    for number, entry in enumerate(run.entries(), 1):
        yield "    " + json.dumps(as_document(entry)) + "," * (number < len(run.items))
    yield "  ]\n}"


def for_terminal(run: SuiteRun, summary: Summary) -> RenderableType:
    """The table by agent, and then what this go added."""
    table = [standings.for_terminal(summary)] if summary.overall.runs else []
    return Group(*table, *map(literal, _closing(run, summary)))


def _closing(run: SuiteRun, summary: Summary) -> Iterator[str]:
    paid = run.paid
    tokens = counted(paid.input_tokens + paid.output_tokens, "token")
    cost = "" if paid.cost is None else f", cost {standings.cost(paid)}"
    bill = f", {counted(paid.calls, 'model call')}, {tokens}{cost}" if paid.calls else ""
    if disagreed := summary.overall.disagreed:
        yield f"The judges disagree on {counted(disagreed, 'verdict')}."
    yield f"This time: {counted(run.made, 'new verdict')}{bill}."
    if (errors := summary.overall.verdicts["error"]) and not run.stop:
        yield f"{counted(errors, 'verdict')} ended in error. The same command tries those again."
    if summary.overall.runs:
        yield f"See the evidence with: judge report {run.settings.out}"
