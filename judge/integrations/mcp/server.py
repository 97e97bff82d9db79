"""The tools on the wire. While it serves, the SDK sends all other output to standard error."""

import asyncio
import os
import signal
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from itertools import count
from typing import Any

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server
from pydantic import ValidationError

from judge.errors import JudgeError
from judge.integrations.mcp.confinement import Confinement
from judge.integrations.mcp.tools import TOOLS, Reply
from judge.judging import Judge
from judge.masking import mask
from judge.result import RequirementResult
from judge.schedule import OnResult
from judge.text import listed, printable

Request = ServerRequestContext[Any]


def serve(judge: Judge, allowed: Confinement) -> None:
    """Answer one client, until it closes standard input or a signal comes."""
    asyncio.run(_talk(make_server(judge, allowed)))


async def _talk(server: Server[Any]) -> None:
    loop, heard = asyncio.get_running_loop(), list[int]()

    def leave(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        heard.append(number)
        loop.call_soon_threadsafe(run.cancel)

    async with stdio_server() as (read, write):
        run = loop.create_task(server.run(read, write, server.create_initialization_options()))
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, leave)
        with suppress(asyncio.CancelledError):
            await run
        if heard:
            # The runs tidy up first. The SDK's reader would wait for a line that may never come.
            await loop.shutdown_default_executor()
            os._exit(128 + heard[0])


def make_server(judge: Judge, allowed: Confinement) -> Server[Any]:
    """The judge's settings are fixed here, and no tool has an argument for any of them."""
    return Server(
        "agentic-judge",
        version=version("agentic-judge"),
        instructions=printable(
            f"Judges work inside {allowed}. A relative path starts from {allowed.roots[0]}."
        ),
        on_list_tools=_list_tools,
        on_call_tool=partial(_call_tool, judge, allowed),
    )


async def _list_tools(request: Request, params: object) -> types.ListToolsResult:
    tools = []
    for name, arguments in TOOLS.items():
        schema = arguments.model_json_schema()
        tool = types.Tool(
            name=name,
            description=schema.pop("description"),
            input_schema=schema,
            annotations=types.ToolAnnotations(read_only_hint=True),
        )
        tools.append(tool)
    return types.ListToolsResult(tools=tools)


async def _call_tool(
    judge: Judge, allowed: Confinement, request: Request, params: types.CallToolRequestParams
) -> types.CallToolResult:
    if params.name not in TOOLS:
        raise MCPError(types.INVALID_PARAMS, f"no such tool; there are {listed(TOOLS)}")
    try:
        tool = TOOLS[params.name].model_validate(params.arguments or {})
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))[:60]}: {e['msg']}" for e in error.errors())
        return _result(_refusal(listed(faults)))
    try:
        return _result(await tool.run(judge, allowed, _progress(request)))
    except JudgeError as error:
        return _result(_refusal(str(error)))


def _progress(request: Request) -> OnResult:
    """A client that hears of each verdict need not give up on a long run."""
    loop, done = asyncio.get_running_loop(), count(1)

    def tell(result: RequirementResult) -> None:
        note = request.session.report_progress(next(done), None, f"{result.id} {result.verdict}")
        asyncio.run_coroutine_threadsafe(note, loop)

    return tell


def _refusal(cause: str) -> Reply:
    return Reply((printable(mask(cause)),), is_error=True)


def _result(reply: Reply) -> types.CallToolResult:
    content: list[types.ContentBlock] = [types.TextContent(text=text) for text in reply.texts]
    data: dict[str, Any] = {} if reply.data is None else {"structured_content": reply.data}
    return types.CallToolResult(content=content, is_error=reply.is_error, **data)
