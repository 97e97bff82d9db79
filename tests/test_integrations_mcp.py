"""The MCP server, through the SDK's client and through bare lines of JSON."""

import asyncio
import json
import os
import subprocess
import sys
import threading

import pytest
from mcp import Client, MCPError, StdioServerParameters

from fakes import Gathers
from integrating import FILES, MISSING, OPEN, PRESENT, VARIES, breaks, says
from judge import Findings, InputError, Judge
from judge.integrations.mcp.confinement import Confinement
from judge.integrations.mcp.server import make_server
from judge.models.scripted import ScriptedModel
from logs.atif import PLAIN
from loopback import Loopback

PRIVATE = "zebra-ledger"


@pytest.fixture
def root(tmp_path):
    """The folder that is served. It has the name of a Harbor trial's folder of logs."""
    served, beside = tmp_path / "agent", tmp_path / "agent-private"
    for folder in (served / "work", beside):
        folder.mkdir(parents=True)
    for name, text in FILES.items():
        (served / "work" / name).write_text(text)
    (served / "task.md").write_text(f"- {PRESENT}\n- {MISSING}\n- {OPEN}\n")
    (served / "trajectory.json").write_text(json.dumps(PLAIN))
    (beside / "task.md").write_text(f"- `{PRIVATE}` exists.\n")
    (beside / "log.json").write_text(
        json.dumps(PLAIN).replace('"message": "', f'"message": "{PRIVATE}')
    )
    (served / "out").symlink_to(beside)
    (served / "loop").symlink_to("loop")
    (served / "round").symlink_to("loop/../out")
    (served / "work" / "LICENSE").symlink_to(beside / "task.md")
    return served


def call(roots, *calls, judge=None):
    async def talk():
        async with Client(make_server(judge or Judge("rules"), Confinement(roots))) as client:
            return [await client.call_tool(*one) for one in calls]

    return asyncio.run(talk())


def text(reply):
    return "\n".join(block.text for block in reply.content)


def test_the_sdks_client_gets_verdicts_evidence_notes_and_progress(root):
    heard = []

    async def hear(done, total, message):
        heard.append(message)

    async def talk(url):
        arguments = ["-m", "judge", "mcp", str(root), "--model", "m", "--base-url", url]
        server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        async with Client(server) as client:
            with pytest.raises(MCPError, match="there are judge_work, ask"):
                await client.call_tool("shell", {})
            work = {"workspace": "work", "requirements": [PRESENT, VARIES]}
            reply = await client.call_tool("judge_work", work, progress_callback=hear)
            return (await client.list_tools()).tools, reply

    with Loopback(says("fail", "return 0.25")) as model:
        tools, reply = asyncio.run(talk(model.url))
    assert [tool.name for tool in tools] == ["judge_work", "ask"]
    data = reply.structured_content
    assert (reply.is_error, data["score"]) == (False, {"low": 0.5, "high": 0.5})
    assert data["requirements"][1]["evidence"][-1]["lines"] == [2, 2]
    assert "2 | return 0.25" in text(reply) and data["repair_notes"] in text(reply)
    assert sorted(heard) == ["R1 pass", "R2 fail"]


def test_an_old_client_gets_protocol_alone_whatever_it_or_a_module_does(root, tmp_path):
    (tmp_path / "noisy.py").write_text(
        "import os\nfrom judge import Findings\nprint('on import')\n\n\n"
        "class Noisy:\n    def gather(self, query, context):\n"
        "        print('in passing')\n        os.write(1, b'in bytes')\n        return Findings()\n"
    )
    options = ["--model", "rules", "--module", f"search={tmp_path}/noisy.py:Noisy"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-m", "judge", "mcp", root, *options], **pipes
    ) as server:

        def send(line):
            server.stdin.write(line + b"\n")
            server.stdin.flush()

        def ask(id, method, **params):
            send(
                json.dumps(
                    {"jsonrpc": "2.0", "id": id, "method": method, "params": params}
                ).encode()
            )
            return next(m for m in map(json.loads, server.stdout) if m.get("id") == id)

        hello = {"capabilities": {}, "clientInfo": {"name": "old", "version": "1"}}
        opened = ask(1, "initialize", protocolVersion="2024-11-05", **hello)
        assert opened["result"]["protocolVersion"] == "2024-11-05"
        send(b'{"jsonrpc": "2.0", "method": "notifications/initialized"}')
        for junk in (b"{not json", b"\xff\xfe", b"", b"[]"):
            send(junk)
        assert "error" in ask(2, "tools/call", name="ask", arguments=7)
        work = {"workspace": "work", "requirements": ["Tides are computed.", PRESENT]}
        reply = ask(3, "tools/call", name="judge_work", arguments=work)["result"]
        assert "PASS" in reply["content"][0]["text"]
        rest, noise = server.communicate(timeout=60)
    assert (server.returncode, rest) == (0, b"")
    assert all(words in noise for words in (b"on import", b"in passing", b"in bytes"))


def test_a_signal_ends_it_though_the_client_keeps_the_pipe_open(root):
    command = [sys.executable, "-m", "judge", "mcp", root, "--model", "rules"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        os.write(server.stdin.fileno(), b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
        assert json.loads(server.stdout.readline())["id"] == 1
        server.terminate()
        assert server.wait(60) == 143


def test_a_task_file_a_log_and_a_question(root):
    work = {"workspace": str(root / "work"), "trajectory": "trajectory.json"}
    judged, asked = call(
        [root],
        ("judge_work", {"task": "work/../task.md", **work}),
        ("ask", {"question": "How is the height computed?", **work}),
    )
    verdicts = [one["verdict"] for one in judged.structured_content["requirements"]]
    assert (verdicts[0], verdicts[2]) == ("pass", "unknown") and verdicts[1] != "pass"
    assert "def height" in text(asked) and PRIVATE not in text(judged) + text(asked)


@pytest.mark.parametrize(
    ("argument", "name"), [("workspace", "."), ("task", "task.md"), ("trajectory", "log.json")]
)
def test_what_lies_outside_is_refused_just_as_what_is_not_there(root, argument, name):
    ways = ["../agent-private", f"{root}-private", "out", "round", "work/../out", "../none", "none"]
    paths = [f"{way}/{name}" for way in ways]
    replies = call([root], *(("judge_work", {"task": "task.md", argument: p}) for p in paths))
    assert all(reply.is_error for reply in replies)
    causes = {text(reply).removeprefix(path) for path, reply in zip(paths, replies, strict=True)}
    assert causes == {f": there is nothing by that name inside {root}"}


def test_any_folder_that_was_given_will_do_by_either_of_its_names(root):
    paths = [str(root / "out" / "task.md"), f"{root}-private/task.md"]
    replies = call([root / "work", root / "out"], *(("judge_work", {"task": p}) for p in paths))
    assert all(PRIVATE in text(reply) and not reply.is_error for reply in replies)
    with pytest.raises(InputError, match="no such folder"):
        Confinement([root / "task.md"])


def test_a_log_pulls_in_nothing_from_outside(root, tmp_path):
    (tmp_path / "result.json").write_text(json.dumps({"task_name": PRIVATE}))
    file = root / "trajectory.json"
    assert Confinement([tmp_path]).trajectory(file, None).task == PRIVATE
    for sequel in ("out/log.json", "../agent-private/log.json", f"{root}-private/log.json"):
        file.write_text(json.dumps(PLAIN | {"continued_trajectory_ref": sequel}))
        assert PRIVATE not in Confinement([root]).trajectory(file, None).model_dump_json()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *(({name: "x"}, f"{name}: Extra") for name in ("model", "base_url", "modules", "execute")),
        ({}, "either `task` or `requirements`"),
        ({"requirements": []}, "no requirements"),
        ({"requirements": [" "]}, "has no text"),
        ({"requirements": [{"text": "A.", "run": "true"}]}, "requirements.0: Input should be"),
        ({"requirements": ["A."] * 201}, "at most 200"),
        ({"task": "a\0b"}, "nothing by that name"),
        ({"task": "work"}, "this is a folder"),
        ({"task": "task.md", "workspace": "task.md"}, "is not a folder"),
        ({"task": "task.md", "trajectory": "work"}, "name the log's file"),
    ],
)
def test_bad_arguments_are_explained_and_the_server_goes_on(root, arguments, cause):
    bad, good = call([root], ("judge_work", arguments), ("judge_work", {"requirements": [MISSING]}))
    assert bad.is_error and cause in text(bad) and not good.is_error


def test_a_broken_judge_is_the_tools_error_and_no_failure(root):
    work = {"workspace": "work", "requirements": [VARIES]}
    [reply] = call([root], ("judge_work", work), judge=Judge(ScriptedModel(breaks)))
    assert reply.is_error and reply.structured_content["score"] == {"low": 0, "high": 1}


def test_cancelling_a_call_stops_its_run(root):
    begun, release = threading.Semaphore(0), threading.Event()

    def hang():
        begun.release()
        release.wait(60)
        return Findings()

    async def talk():
        judge = Judge("rules", modules={"search": Gathers(hang)}, concurrency=1)
        async with Client(make_server(judge, Confinement([root])), mode="legacy") as client:
            work = {"requirements": ["Tides are computed.", "Tides are drawn."]}
            pending = asyncio.create_task(client.call_tool("judge_work", work))
            assert await asyncio.to_thread(begun.acquire, timeout=60)
            pending.cancel()
            await asyncio.wait([pending])
            assert (await client.list_tools()).tools
            release.set()
            # This waits for the run's thread, with the server still up.
            await asyncio.get_running_loop().shutdown_default_executor()

    asyncio.run(talk())
    assert not begun.acquire(blocking=False)
