"""`judge mcp`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from judge.cli import options


def mcp(
    folders: Annotated[
        list[Path], Argument(metavar="DIR...", help="The only folders that a client may name.")
    ],
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    module: options.Modules = None,
    profile: options.Profile = None,
    execute: options.Execute = False,
    limit: options.Limit = None,
    no_cache: options.NoCache = False,
) -> None:
    """Serve MCP on standard input and output, so that a coding agent can have its work judged."""
    from judge.integrations.extras import require
    from judge.integrations.mcp.confinement import Confinement
    from judge.judging import Judge

    require("mcp", "mcp")
    allowed = Confinement(folders)
    judge = Judge(
        model,
        base_url=base_url,
        modules=options.module_choices(module),
        profile=profile,
        cache=not no_cache,
        execute=execute,
        limits=options.limit_choices(limit),
    )
    from judge.integrations.mcp.server import serve

    serve(judge, allowed)
