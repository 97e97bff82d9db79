"""`judge mcp`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Argument

from judge.cli.judge_options import Keywords, with_judge_options


@with_judge_options
def mcp(
    folders: Annotated[
        list[Path], Argument(metavar="DIR...", help="The only folders that a client may name.")
    ],
    *,
    judging: Keywords,
) -> None:
    """Serve MCP on standard input and output, so that a coding agent can have its work judged."""
    from judge.integrations.extras import require
    from judge.integrations.mcp.confinement import Confinement
    from judge.judging import Judge

    require("mcp", "mcp")
    allowed = Confinement(folders)
    # A module of the user's may print as it loads, before the SDK guards standard output.
    with redirect_stdout(sys.stderr):
        judge = Judge(**judging)
    from judge.integrations.mcp.server import serve

    serve(judge, allowed)
