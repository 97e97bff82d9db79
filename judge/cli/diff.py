"""`judge diff`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from judge.cli import console, options
from judge.cli.console import Exit
from judge.errors import InputError

if TYPE_CHECKING:
    from judge.diff import Diff


def diff(
    before: Annotated[
        Path,
        Argument(metavar="A", help="A suite's folder, saved results, or a JSONL export."),
    ],
    after: Annotated[
        Path | None,
        Argument(metavar="[B]", help="The later results. Leave it out to compare two agents in A."),
    ] = None,
    agent: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Only this agent's runs. Give it twice for A's and then B's."),
    ] = None,
    fail_on_regression: Annotated[
        bool,
        Option(
            "--fail-on-regression",
            help="Exit 1 if B is worse beyond noise, 5 if it may be, and 3 if it has errors.",
        ),
    ] = False,
    strict: Annotated[
        bool, Option("--strict", help="Exit 1 also if any one pass became a fail, noise or not.")
    ] = False,
    show: Annotated[int, Option(metavar="N", min=0, help="Changes to list, of each kind.")] = 10,
    markdown: Annotated[
        Path | None,
        Option(metavar="FILE", help="Save a comment for a pull request; - prints it instead."),
    ] = None,
    json: options.Json = False,
) -> None:
    """Show what changed between two sets of results, why, and whether that exceeds noise."""
    from judge.diff import diff_results
    from judge.diff.views.comment import TITLE, as_markdown
    from judge.diff.views.terminal import for_terminal
    from judge.store import load_results
    from judge.stored import refuse_overwrite

    agents, printed = _agents(agent or [], after), markdown == console.STANDARD_OUTPUT
    if printed and json:
        raise InputError("--json and --markdown - both print; give --markdown a file")
    if markdown and not printed:
        refuse_overwrite(markdown, f"^{TITLE}", "an earlier diff", "--markdown")
    first = load_results(before)
    found = diff_results(first, load_results(after) if after else first, agents)
    if printed:
        console.emit(as_markdown(found), end="")
    else:
        text = console.as_json(found.model_dump(mode="json")) if json else ""
        files = {markdown: as_markdown(found)} if markdown else {}
        console.report(text, None if json else for_terminal(found, show), files)
    if (fail_on_regression or strict) and (objection := _objection(found, strict)):
        console.say(f"The gate fails: {objection[1]}.")
        raise typer.Exit(objection[0])


def _agents(names: list[str], after: Path | None) -> tuple[str, str] | None:
    if names[2:]:
        raise InputError("--agent names one agent for both sides, or one for each")
    if after is None and len(set(names)) < 2:
        raise InputError("name two sets of results, or two agents of one: --agent OLD --agent NEW")
    return (names[0], names[-1]) if names else None


def _objection(found: "Diff", strict: bool) -> tuple[Exit, str] | None:
    """As in `judge run`, an error outranks the score."""
    from judge.diff.significance import LEVEL

    each = (found.overall, *found.agents)
    if found.errors:
        return Exit.ERROR, f"B has errors or lines that were not judged ({found.errors:,})"
    if any(one.outcome == "worse" for one in each):
        return Exit.BELOW, "B is worse, beyond noise"
    if strict and any(change.kind == "regressed" for change in found.changes):
        return Exit.BELOW, "a requirement that passed now fails"
    if not found.overall.runs:
        return Exit.UNSETTLED, "no requirement was judged on both sides"
    if any(one.outcome == "unsettled" and one.fell(LEVEL) for one in each):
        return Exit.UNSETTLED, "whether B is worse depends on how unknown verdicts count"
    if found.overall.outcome == "too_few_tasks" and found.overall.fell():
        return Exit.UNSETTLED, "the score fell, and there are too few tasks to tell that from noise"
    return None
