"""From a task file to verdicts, with the work really run."""

import json
import os
import sys
from pathlib import Path

import pytest

from fakes import opinion, reply
from judge import Judge, Requirement, Task
from judge.errors import WaitingForBatch
from judge.limits import Limits
from judge.task import App
from loopback import completion
from running import needs_npm, package
from test_cli import judge
from test_sandbox import first_on_path, needs_bwrap, program

pytestmark = needs_bwrap

TESTS = "The tests pass."
QUICK = "[pytest]\naddopts = --disable-plugin-autoload\n"
PASSING, FAILING = "def test_a():\n    assert 1 + 1 == 2\n", "def test_b():\n    assert 1 == 3\n"


@pytest.fixture
def judged(make_workspace, monkeypatch):
    """The results for some requirements, each a text or a requirement's fields."""
    first_on_path(monkeypatch, Path(sys.executable).parent)

    def run(files, *requirements, app=None, model="rules", record=None, **options):
        fields = ({"text": r} if isinstance(r, str) else r for r in requirements)
        listed = [Requirement(id=f"R{n}", **each) for n, each in enumerate(fields, 1)]
        task = Task(name="task", requirements=listed, app=app)
        root = make_workspace(files).root
        options = {"execute": "traces" not in options, **options}
        return Judge(model, **options).run(task, root, record=record).requirements

    return run


def quoted(result):
    return "\n".join(item.quote for item in result.evidence)


@pytest.mark.parametrize(
    ("tests", "verdict", "said"),
    [
        (PASSING, "pass", "exit code 0; 1 test ran"),
        (PASSING + FAILING, "fail", "assert 1 == 3"),
        ("import pytest\n", "fail", "exit code 5; no tests ran"),
        ("import pytest\n@pytest.mark.skip\n" + PASSING, "fail", "exit code 0; no tests ran"),
    ],
    ids=["passing", "failing", "none collected", "all skipped"],
)
def test_the_planner_runs_the_tests(judged, tests, verdict, said):
    (result,) = judged({"pytest.ini": QUICK, "test_a.py": tests}, TESTS)
    assert result.verdict == verdict
    assert said in quoted(result)


def test_work_with_no_tests_does_not_pass_on_its_word(judged):
    (result,) = judged({"README.md": "All tests pass.", "a.py": "x = 1"}, TESTS)
    assert result.verdict == "unknown"


@needs_npm
@pytest.mark.parametrize(
    ("api", "web", "verdict"),
    [(PASSING, "throw Error()", "fail"), (FAILING, "", "fail"), ("import pytest", "", "pass")],
    ids=["the second fails", "the first fails", "the first is empty"],
)
def test_every_projects_tests_count(judged, api, web, verdict):
    files = {
        "api/requirements.txt": "",
        "api/pytest.ini": QUICK,
        "api/test_a.py": api,
        "web/package.json": package(scripts={"test": "node --test"}),
        "web/a.test.js": f"require('node:test')('a', () => {{{web}}})",
    }
    assert judged(files, TESTS)[0].verdict == verdict


def test_the_entry_point_is_run(judged):
    files = {"main.py": "print('hello')", "train.py": "1 / 0"}
    runs, crashes, prints, does_not, fault = judged(
        files,
        "`main.py` runs without errors.",
        "`train.py` runs without errors.",
        'The program prints "hello" when run.',
        'The program prints "goodbye" when run.',
        {"text": "`train.py` crashes when run.", "negate": True},
    )
    assert [r.verdict for r in (runs, crashes, prints)] == ["pass", "fail", "pass"]
    assert "ZeroDivisionError" in quoted(crashes)
    assert does_not.verdict == "unknown"
    assert fault.verdict != "pass"


def test_a_requirements_own_command_decides_it(judged):
    works, exits = "It works.", "It exits with code 2 on bad input."
    cases = [
        (works, "true", "pass", "exit code 0"),
        (works, "echo no; exit 3", "fail", "exit code 3"),
        (works, "sleep 30", "fail", "stopped after 1 s"),
        (works, "yes", "fail", "stopped at 1 MB of output"),
        (works, "echo 'Network is unreachable'; false", "unknown", "needs the network"),
        (works, "PASSWORD='right-one' && test ${PASSWORD%-*} = right", "pass", "[masked]"),
        (works, "PASSWORD='wrong-one' && test ${PASSWORD%-*} = right", "fail", "[masked]"),
        (exits, "exit 2", "pass", "exit code 2"),
        (exits, "exit 1", "fail", "exit code 1"),
        (exits, "sleep 30", "fail", "stopped after 1 s"),
    ]
    requirements = ({"text": text, "run": run} for text, run, _, _ in cases)
    results = judged({"a": ""}, *requirements, limits=Limits(seconds=1, output_mb=1))
    for (_, run, verdict, said), result in zip(cases, results, strict=True):
        assert (run, result.verdict) == (run, verdict)
        assert said in quoted(result)


def test_a_check_that_breaks_does_not_clear_the_work_of_a_fault(judged):
    cases = {
        "grep -r KEY .": "fail",
        "grep -r TOKEN .": "pass",
        "grep KEY missing.py": "unknown",
        "python3 -c 'import missing'": "unknown",
        "yes": "unknown",
    }
    faults = ({"text": "A key is hard-coded.", "negate": True, "run": run} for run in cases)
    results = judged({"a.py": "KEY = 1"}, *faults, limits=Limits(output_mb=1))
    assert [result.verdict for result in results] == list(cases.values())


def test_a_sandbox_that_does_not_start_is_an_error(judged, tmp_path, monkeypatch):
    program(tmp_path / "bwrap", "echo 'bwrap: No permissions to create new namespace' >&2; exit 1")
    first_on_path(monkeypatch, tmp_path)
    results = judged(
        {"index.html": "<p>Hello", "test_a.py": PASSING},
        TESTS,
        {"text": "`out.txt` is written.", "run": "touch out.txt"},
        {"text": "The page greets.", "steps": [{"do": "expect", "value": "Hello"}]},
    )
    assert [result.verdict for result in results] == ["error"] * 3
    assert all("the sandbox did not start" in result.reason for result in results)


def test_without_bubblewrap_only_the_flag_runs_the_work(make_workspace, tmp_path):
    (task := tmp_path / "task.yaml").write_text("requirements: [{text: It works., run: 'true'}]")
    run = ("run", task, "-w", make_workspace({"a": ""}).root, "--execute", "--json")
    refused = judge(*run, PATH=os.devnull)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "apt install bubblewrap" in refused.stderr
    done = judge(*run, "--no-sandbox", PATH=os.devnull)
    assert json.loads(done.stdout)["requirements"][0]["verdict"] == "pass"
    assert "no sandbox" in done.stderr


def test_stored_traces_give_the_same_verdicts_with_nothing_run(judged, tmp_path, monkeypatch):
    files = {"pytest.ini": QUICK, "test_a.py": FAILING}
    asked = (TESTS, {"text": "It tells the time.", "run": "date +%N"})
    first = judged(files, *asked, record=tmp_path / "traces")
    monkeypatch.setenv("PATH", os.devnull)
    new = {"text": "It lists its files.", "run": "ls"}
    *again, never_run = judged(files, *asked, new, traces=tmp_path / "traces")
    assert [(r.verdict, r.evidence) for r in again] == [(r.verdict, r.evidence) for r in first]
    assert [r.verdict for r in (*again, never_run)] == ["fail", "pass", "unknown"]


@pytest.mark.parametrize(
    ("requirement", "app"),
    [
        ({"text": "It tells the time.", "run": "date +%N"}, None),
        ({"text": "It exits with code 2 at night.", "run": "exit 2"}, App(setup="date +%N; false")),
        ("A user can add an item.", App(start="date +%N; false")),
    ],
    ids=["a command", "a failed set-up", "a failed start"],
)
def test_a_batch_asks_the_same_though_output_never_repeats(judged, tmp_path, requirement, app):
    answered = set()
    for _ in range(6):
        try:
            judged({"a.py": "x = 1"}, requirement, app=app, model="m", batch=tmp_path)
            break
        except WaitingForBatch:
            lines = (tmp_path / "requests.jsonl").read_text().splitlines()
        answered |= {json.loads(line)["custom_id"] for line in lines}
        response = {"status_code": 200, "body": completion(reply(opinion("unknown")))}
        replies = (json.dumps({"custom_id": id, "response": response}) for id in answered)
        (tmp_path / "replies.jsonl").write_text("\n".join(replies) + "\n")
    else:
        pytest.fail("every run asked something new")
    assert answered
    assert list(tmp_path.glob("traces/*/*.trace.json"))


@pytest.mark.parametrize(("code", "verdict"), [("{}['id']", "fail"), ("{}.get('id')", "pass")])
def test_an_error_that_a_requirement_names_is_looked_for_in_the_output(judged, code, verdict):
    text = """The work on "Load the rows" runs without `KeyError: 'id'`."""
    (result,) = judged({"main.py": f"print({code})\n"}, text)
    assert result.verdict == verdict


def test_a_run_does_not_show_that_a_file_or_a_library_is_not_needed(judged):
    files = {"main.py": "import json\nprint(open('rows.csv').read(), 'json')\n", "rows.csv": "1"}
    for needed in ("rows.csv", "json"):
        (result,) = judged(files, f"The program runs without `{needed}`.")
        assert result.verdict != "pass" and "It shows" not in result.reason
