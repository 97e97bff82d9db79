"""Execution errors and finished tasks, read from the results of tools."""

import json

import pytest

from judge import load_trajectories, load_trajectory
from judge.arena.privacy import mask_personal
from judge.arena.signals.tools import commands, tool_signals
from judge.trajectory import ToolCall
from tests.working import call, edit, read, run, sh, user, write

GREEN, RED = (
    "==== 4 passed in 0.2s ====",
    "FAILED test_a.py::test_x\n== 1 failed, 3 passed in 0.2s ==",
)
TRACE = 'Traceback (most recent call last):\n  File "a.py", line 2, in <module>\n    go()\n'


def openai(request, calls):
    messages = [{"role": "user", "content": request}]
    for n, made in enumerate(calls):
        function = {"name": made.name, "arguments": json.dumps(made.arguments)}
        asked = {"id": f"c{n}", "type": "function", "function": function}
        messages.append({"role": "assistant", "content": None, "tool_calls": [asked]})
        messages.append({"role": "tool", "tool_call_id": f"c{n}", "content": made.result})
    return messages


def anthropic(request, calls, **mark):
    messages = [{"role": "user", "content": request}]
    for n, made in enumerate(calls):
        use = {"type": "tool_use", "id": f"c{n}", "name": made.name, "input": made.arguments}
        result = {"type": "tool_result", "tool_use_id": f"c{n}", "content": made.result, **mark}
        messages += [{"role": "assistant", "content": [use]}, {"role": "user", "content": [result]}]
    return messages


def marked_as_fine(request, calls):
    return anthropic(request, calls, is_error=False)


@pytest.fixture(params=[openai, anthropic, marked_as_fine])
def signals(request, tmp_path):
    """The signals of a log that marks no failure, and in which the agent claims success."""

    def of(asked, *calls):
        claim = {"role": "assistant", "content": "Done! All tests pass."}
        (tmp_path / "log.json").write_text(json.dumps([*request.param(asked, calls), claim]))
        return quoted(load_trajectory(tmp_path / "log.json"))

    return of


def quoted(log):
    found = tool_signals(log)
    for signal in found:
        calls = log.steps[signal.step].calls
        held = [mask_personal(t) for c in calls for t in (c.result or "", c.invocation)]
        assert signal.quote and any(signal.quote in text for text in held)
    return [(signal.step, signal.error or signal.kind) for signal in found]


def enveloped(code, stdout="", stderr=""):
    return json.dumps({"stdout": stdout, "stderr": stderr, "exit_code": code})


def test_each_failure_gets_its_kind_from_the_text_alone(signals):
    failures = [
        (sh("foo -v", "bash: foo: command not found"), "missing_command"),
        (sh("rg x", "/bin/sh: 1: rg: not found"), "missing_command"),
        (sh("foo", "zsh: command not found: foo"), "missing_command"),
        (
            sh("foo", "'foo' is not recognized as an internal or external command,"),
            "missing_command",
        ),
        (sh("python -m nose", "/usr/bin/python: No module named nose"), "missing_command"),
        (
            sh("git comit", "git: 'comit' is not a git command. See 'git --help'."),
            "missing_command",
        ),
        (sh("cat a.txt", "cat: a.txt: No such file or directory"), "path"),
        (sh("cd app", "bash: cd: app: No such file or directory"), "path"),
        (sh("ls x", "ls: cannot access 'x': No such file or directory\n"), "path"),
        (sh("cat src", "cat: src: Is a directory"), "path"),
        (
            sh(
                "python b.py", "python: can't open file 'b.py': [Errno 2] No such file or directory"
            ),
            "path",
        ),
        (sh("python a.py", TRACE + "FileNotFoundError: [Errno 2] No such file: 'd.csv'"), "path"),
        (call("read_file", "Error: File not found: a.txt", path="a.txt"), "path"),
        (sh("./go.sh", "bash: ./go.sh: Permission denied"), "permission"),
        (sh("rm /etc/x", "rm: cannot remove '/etc/x': Operation not permitted"), "permission"),
        (sh("mkdir /x", "mkdir: cannot create directory '/x': Permission denied"), "permission"),
        (sh("npm i -g x", "npm ERR! code EACCES\nnpm ERR! syscall mkdir"), "permission"),
        (call("write_file", "Permission denied: /etc/x", path="/etc/x"), "permission"),
        (
            sh("python a.py", '  File "a.py", line 1\n    def f(\nSyntaxError: invalid syntax'),
            "syntax",
        ),
        (sh("echo (", "bash: -c: line 1: syntax error near unexpected token `newline'"), "syntax"),
        (sh("ls -y", "ls: invalid option -- 'y'\nTry 'ls --help' for more information."), "syntax"),
        (
            sh("gcc a.c", "a.c:3:5: error: expected ';' before 'return'\n    3 | return 0;"),
            "syntax",
        ),
        (sh("python a.py", TRACE + "KeyError: 'name'"), "other"),
        (sh("curl x.test", "curl: (6) Could not resolve host: x.test"), "other"),
        (sh("pytest", RED), "other"),
        (sh("pytest", "E  Failed: DID NOT RAISE <class 'PermissionError'>\n" + RED), "other"),
        (call("get_user", "Error: user not found", user_id="u1"), "other"),
        (sh("foo", enveloped(127, stderr='sh: "foo": command not found\n')), "missing_command"),
        (sh("./job", enveloped(2)), "other"),
        (sh("cat a.txt", "No such file or directory"), "path"),
        (sh("cat /etc/shadow", "Permission denied"), "permission"),
        (sh("git push", "git@example.com: Permission denied (publickey)."), "permission"),
        (sh("foo", "Command 'foo' not found, did you mean:"), "missing_command"),
        (call("bash", "bash: foo: command not found"), "missing_command"),
        (sh("echo (", "syntax error near unexpected token `('"), "syntax"),
        (sh("npm run build", "Build failed with 2 errors"), "other"),
        (sh("pytest", "Tests failed"), "other"),
        (sh("python a.py", "Killed"), "other"),
        (sh("./job", "exit_code=3\nstopping"), "other"),
    ]
    found = dict(signals("Look around", *(made for made, _ in failures)))
    wrong = [
        (m.result, found.get(n)) for n, (m, kind) in enumerate(failures, 1) if found.get(n) != kind
    ]
    assert wrong == []


def test_what_only_looks_like_a_failure_is_none(signals):
    assert not signals(
        "Look around",
        sh("grep -r nothing src", ""),
        sh("grep -r nothing src", enveloped(1)),
        sh("grep -r nothing src", "Exit code: 1"),
        sh("grep -i error app.log", "ERROR: disk full\nError: Permission denied"),
        sh("cat app.log", TRACE + "ValueError: bad"),
        sh("tail app.log", "cron: backup: command not found\ncron: done"),
        read("app.log", "ERROR: disk full\nINFO: started again"),
        read("app.log", "ERROR: connection refused"),
        read("a.py", "try:\n    go()\nexcept FileNotFoundError:\n    raise"),
        sh("ruff check", "Found 0 errors."),
        sh("grep denied app.log", "Permission denied"),
        sh("tail -1 app.log", "Connection refused"),
        sh("python a.py", "Tests failed: 0"),
        sh("python a.py", "got permission denied, as it should"),
        call("get_status", '{"error": null, "code": 200}', id="7"),
        sh("rm -r build", "The user doesn't want to proceed with this tool use."),
    )


def test_a_quote_is_masked_before_it_is_cut():
    for length in range(85, 100):
        said = f"Error: {'x ' * length}+44 20 7946 0958 did not answer"
        (signal,) = tool_signals(run(user("Ring them"), sh("./ring", said, 1)))
        assert signal.quote.startswith("Error: x") and not any(map(str.isdigit, signal.quote))


def test_a_refused_call_is_neither_an_error_nor_a_command():
    refused = ToolCall(name="bash", arguments="rm -r x", result="no", failed=True, refused=True)
    log = run(user("Tidy up"), refused, sh("ls", None), sh("false", "", 1), sh("ls"))
    assert (quoted(log), commands(log)) == ([(3, "other")], 2)


@pytest.mark.parametrize(
    ("asked", "calls", "step"),
    [
        ("Fix the failing test", [sh("pytest", RED), edit("a.py"), sh("pytest | tail", GREEN)], 3),
        ("Fix the bug", [edit("a.js"), sh("npm test", "Tests: 12 passed, 12 total")], 2),
        (
            "Fix the bug",
            [edit("a.go"), sh("go test ./...", "ok  \tapp\t0.1s\n?  \tcmd\t[no test files]")],
            2,
        ),
        ("Fix the bug", [edit("a.py"), sh("python -m unittest", "Ran 3 tests in 0.1s\n\nOK")], 2),
        ("Fix the bug", [edit("a.py"), call("run_tests", "All 5 tests passed")], 2),
        ("Fix the bug", [edit("a.py"), sh("pytest", enveloped(0, f"....\n{GREEN}\n"))], 2),
        (
            "Fix the bug",
            [
                edit("a.py"),
                sh("pytest", GREEN),
                edit("README.md"),
                sh("cat x", "cat: x: No such file or directory"),
            ],
            2,
        ),
        (
            "Run the tests",
            [sh("pytest", "bash: pytest: command not found"), sh("python -m unittest", "OK")],
            2,
        ),
        ("Fix the build", [edit("a.ts"), sh("npm run build", "Compiled successfully.")], 2),
        ("Fix the build", [edit("a.go"), sh("go build ./...", "")], 2),
        ("Create notes.md", [call("write_file", "Wrote 9 bytes to notes.md", path="notes.md")], 1),
        ("Write a script that renames photos", [write("rename.py")], 1),
        ("Fix the typo in the README", [edit("README.md")], 1),
        ("Fix the bug", [edit("a.py"), sh("./ci.sh", "5 passed")], 2),
        ("Fix the bug", [edit("a.py"), sh("pytest", "All tests pass")], 2),
        ("Add a function that handles errors", [write("a.py")], 1),
        ("Build it", [sh("dotnet build", "Build succeeded.\n0 Warning(s)\n0 Error(s)")], 1),
        ("Build it", [sh("make", "cc -Werror -c errors.c error.c")], 1),
        ("Build it", [sh("npm run build", "Build failed")], None),
        ("Build it", [sh("npm run build", "The build was unsuccessful")], None),
        ("Build it", [sh("make", "Finished with 2 errors")], None),
        ("Fix the bug", [sh("tail -1 old.log", "5 passed")], None),
        ("Fix the bug", [sh("python -c \"print('5 passed')\"", "5 passed")], None),
        ("Fix the bug", [], None),
        ("Fix the bug", [edit("a.py")], None),
        ("Fix the bug", [sh("echo 'All tests passed'", "All tests passed")], None),
        ("Fix the bug", [sh("echo success > status.txt", "")], None),
        (
            "Fix the bug",
            [edit("a.py"), sh("pytest >/dev/null || echo '4 passed'", "4 passed")],
            None,
        ),
        (
            "Fix the bug",
            [edit("a.py"), sh("make 2>/dev/null; echo Build succeeded", "Build succeeded")],
            None,
        ),
        ("Fix the bug", [sh("cat old.log", GREEN)], None),
        ("Fix the bug", [edit("a.py"), sh("ruff check", "All checks passed!")], None),
        ("Fix the bug", [sh("pytest", GREEN), edit("a.py")], None),
        (
            "Fix the bug",
            [edit("a.py"), sh("pytest", "Command running in background with ID: 3")],
            None,
        ),
        (
            "Add paging",
            [edit("a.py"), sh("pytest", "collected 0 items\n\nno tests ran in 0.0s")],
            None,
        ),
        (
            "Add paging",
            [edit("a.py"), sh("python -m unittest", "Ran 0 tests in 0.000s\n\nOK")],
            None,
        ),
        ("Add paging", [edit("a.py"), sh("pytest", "3 skipped in 0.1s")], None),
        (
            "Add paging",
            [
                edit("a.rs"),
                sh("cargo test", "running 0 tests\ntest result: ok. 0 passed; 0 failed"),
            ],
            None,
        ),
        ("Add paging", [edit("a.py"), sh("pytest", "bash: pytest: command not found")], None),
        ("Add paging", [edit("a.py"), sh("pytest", GREEN), edit("a.py"), sh("pytest", RED)], None),
        ("Add paging", [sh("pytest test_b.py", GREEN), sh("pytest", RED)], None),
        ("Add paging", [sh("pytest", RED), sh("pytest test_b.py", GREEN)], None),
        (
            "Add paging",
            [edit("a.ts"), sh("npm test", RED), sh("npm run build", "built in 2s")],
            None,
        ),
        (
            "Add paging",
            [
                edit("a.ts"),
                sh("npm test", GREEN),
                sh("npm run build", "a.ts(1,1): error TS2304: x"),
            ],
            None,
        ),
        ("Create a.py", [write("a.py"), sh("python a.py", TRACE + "KeyError: 1")], None),
        ("Create a.md", [call("write_file", "Error: disk full", path="a.md")], None),
        ("Create a.md", [write("b.md")], None),
        ("Create a.md", [write("a.md"), sh("rm a.md", "")], None),
    ],
)
def test_a_task_is_done_only_on_evidence_that_still_stands(signals, asked, calls, step):
    done = [at for at, kind in signals(asked, *calls) if kind == "task_done"]
    assert done == ([step] if step else [])


def test_a_later_turn_overturns_a_success_only_if_the_code_is_the_same():
    first = [user("Add paging"), edit("a.py"), sh("pytest test_a.py", GREEN), user("Go on")]
    assert quoted(run(*first, sh("pytest", RED))) == [(4, "other")]
    assert quoted(run(*first, edit("a.py"), sh("pytest", RED))) == [(2, "task_done"), (5, "other")]


def test_a_quote_holds_no_secret():
    key = "sk-" + "a1B2c3D4" * 5
    (signal,) = tool_signals(run(sh("./push", f"Error: bad key {key}", 1)))
    assert signal.quote == "Error: bad key [masked]"


def test_every_quote_of_the_real_logs_is_in_its_step(public_data):
    found = [
        kind for log in load_trajectories(public_data / "trajectories") for _, kind in quoted(log)
    ]
    assert {"task_done", "path", "syntax", "missing_command", "other"} <= set(found)
