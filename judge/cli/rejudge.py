"""`judge rejudge`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judge.cli import options
from judge.cli.judge_options import Keywords, with_deciding_options
from judge.cli.suite import Patience, see_through


@with_deciding_options
def rejudge(
    results: Annotated[
        Path,
        Argument(metavar="RESULTS", help="The folder that `judge suite` or this command filled."),
    ],
    out: Annotated[
        Path, Option(metavar="DIR", help="The folder of the new store. The same command resumes.")
    ],
    fail_under: options.FailUnder = None,
    patience: Patience = 60,
    json: options.Json = False,
    *,
    judging: Keywords,
) -> None:
    """Have another model judge stored evidence, without the workspaces."""
    from judge.notices import each_warning_once
    from judge.rejudging.suite import Appeal, open_appeal

    options.check_fail_under(fail_under)
    with each_warning_once():
        see_through(open_appeal(Appeal(results, out, judging, patience)), fail_under, json)
