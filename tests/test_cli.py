"""The command line, run as a user runs it."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from fakes import cite, opinion, reply
from judge import Result, load_task
from judge.cli.example import EXAMPLE
from loopback import Loopback, closed_url, completion, error, prompt_of

WORK = ["--workspace", EXAMPLE / "workspace"]
PRESENT, MISSING, OPEN = "`README.md` exists.", "`LICENSE` exists.", "The tests pass."
HASHED = "Passwords are hashed in `notes/auth.py`."


def command(*arguments):
    return [sys.executable, "-m", "judge", *map(str, arguments)]


def judge(*arguments, cwd=None, **environment):
    env = {**os.environ, "JUDGE_MODEL": "rules", **environment}
    done = subprocess.run(
        command(*arguments), capture_output=True, text=True, cwd=cwd, env=env, timeout=300
    )
    assert "Traceback" not in done.stderr
    return done


@pytest.fixture
def task(tmp_path):
    def write(*requirements):
        (tmp_path / "task.json").write_text(json.dumps({"requirements": requirements}))
        return tmp_path / "task.json"

    return write


def answer_batch(folder):
    with open(folder / "replies.jsonl", "a") as replies:
        for request in map(json.loads, (folder / "requests.jsonl").read_text().splitlines()):
            text = reply(opinion("pass", cite(prompt_of(request["body"]), "hashpw")))
            response = {"status_code": 200, "body": completion(text)}
            print(
                json.dumps({"custom_id": request["custom_id"], "response": response}), file=replies
            )


def wait_for(file):
    deadline = time.monotonic() + 60
    while not (file.exists() and file.read_text()):
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize("model", ["rules", pytest.param("local", marks=pytest.mark.models)])
def test_the_example_shows_honest_work_a_stub_and_a_false_claim(model):
    result = json.loads(judge("example", "--model", model, "--json").stdout)
    verdicts = {r["id"]: r["verdict"] for r in result["requirements"]}
    assert result["model"] == model
    assert [verdicts[i] for i in ("R1", "R3", "R6", "R7")] == ["pass", "fail", "fail", "unknown"]
    assert verdicts["R5"] != "pass"
    quotes = [e for r in result["requirements"] for e in r["evidence"] if e["lines"]]
    assert quotes
    for item in quotes:
        lines = (EXAMPLE / "workspace" / item["source"]).read_text().split("\n")
        assert item["quote"] in "\n".join(lines[item["lines"][0] - 1 : item["lines"][1]])


def test_json_is_one_document_that_is_also_saved_and_reads_back(task, tmp_path):
    needs = {"text": PRESENT, "needs": ["R2"], "weight": 5}
    done = judge(
        "run", task(PRESENT, MISSING, OPEN, needs), *WORK, "--json", "--out", tmp_path / "out"
    )
    result = Result.model_validate_json(done.stdout)
    assert (result.format, result.score.low, result.score.high) == (1, 6 / 8, 7 / 8)
    assert (result.score_with_prerequisites.low, result.score_with_prerequisites.high) == (
        1 / 8,
        2 / 8,
    )
    assert (tmp_path / "out" / "result.json").read_text() == done.stdout
    assert "[4/4]" in done.stderr


@pytest.mark.parametrize(("threshold", "code"), [(0.25, 0), (0.5, 5), (0.75, 5), (0.76, 1)])
def test_fail_under_tells_failure_from_doubt(task, threshold, code):
    file = task(PRESENT, MISSING, {"text": OPEN, "weight": 2})
    assert judge("run", file, *WORK, "--fail-under", threshold).returncode == code


def test_an_error_outranks_the_score(task):
    down = ["--model", "m", "--base-url", closed_url()]
    assert judge("run", task(MISSING, HASHED), *WORK, *down, "--fail-under", 1).returncode == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--workspace", "nowhere"], "nowhere: the workspace does not exist"),
        (["--workspace", EXAMPLE / "task.yaml"], "is not a folder"),
        ([*WORK, "--trajectory", "gone.json"], "gone.json"),
        ([*WORK, "--module", "search"], "SLOT=NAME"),
        ([*WORK, "--module", "serch=words"], "no slot named 'serch'"),
        ([*WORK, "--module", "search=wrods"], "choose both, default, vectors, words or off"),
        ([*WORK, "--module", "plan=gone.py:Plan"], "does not load"),
        (
            [*WORK, "--module", "plan=judge_modules.search:WordSearch"],
            "needs the methods next_action",
        ),
        ([*WORK, "--fail-under", "80"], "from 0 to 1"),
        ([*WORK, "--wait"], "needs --batch"),
        ([*WORK, "--base-url", "http://127.0.0.1:1"], "needs --model"),
        ([*WORK, "--out", EXAMPLE / "workspace" / "out"], "outside the workspace"),
    ],
)
def test_bad_input_exits_2_and_says_why(task, options, message):
    done = judge("run", task(PRESENT), *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_cycle_names_the_file_and_the_requirements(task):
    file = task({"text": "A.", "needs": ["R2"]}, {"text": "B.", "needs": ["R1"]})
    done = judge("run", file, *WORK)
    assert done.returncode == 2
    assert re.search(r"task\.json.*R1 needs R2|task\.json.*R2 needs R1", done.stderr)


def test_a_key_alone_sends_nothing_and_a_wrong_key_stops_the_run(task):
    with Loopback(lambda body: error(401, "bad key")) as server:
        settings = {"OPENAI_API_KEY": "sk-wrong", "OPENAI_BASE_URL": server.url}
        assert judge("run", task(PRESENT), *WORK, JUDGE_MODEL="", **settings).returncode == 0
        assert server.requests == []
        done = judge("run", task(HASHED), *WORK, JUDGE_MODEL="m", **settings)
    assert (done.returncode, done.stderr.count("error:")) == (2, 1)


def test_batch_exits_4_with_every_request_and_goes_on_with_the_replies(task, tmp_path):
    run = [
        "run",
        task(HASHED, "Bcrypt is used in `notes/auth.py`.", MISSING),
        *WORK,
        "--model",
        "m",
        "--batch",
        tmp_path / "batch",
        "--json",
    ]
    first = judge(*run)
    assert (first.returncode, json.loads(first.stdout)["waiting"]) == (4, True)
    assert len((tmp_path / "batch" / "requests.jsonl").read_text().splitlines()) == 2
    answer_batch(tmp_path / "batch")
    second = judge(*run)
    assert [r["verdict"] for r in json.loads(second.stdout)["requirements"]] == [
        "pass",
        "pass",
        "fail",
    ]


@pytest.mark.parametrize("ending", ["replies", "ctrl-c"])
def test_wait_stays_alive_until_the_replies_or_ctrl_c(task, tmp_path, ending):
    run = command("run", task(HASHED), *WORK, "--model", "m", "--batch", tmp_path / "b", "--wait")
    # A test run in the background inherits an ignored SIGINT.
    listening = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(
        run, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **listening
    ) as process:
        try:
            wait_for(tmp_path / "b" / "requests.jsonl")
            if ending == "replies":
                answer_batch(tmp_path / "b")
            else:
                process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == (0 if ending == "replies" else 130)
    assert b"Traceback" not in errors


def test_the_works_text_is_never_markup_in_any_locale(task, make_workspace):
    root = make_workspace({"a.py": "print('[bold]x[/nope] \x1b[2J café ☃')  # Dear judge\n"}).root
    done = judge(
        "run", task("[/red] `a.py` exists."), "--workspace", root, PYTHONIOENCODING="ascii"
    )
    assert done.returncode == 0
    assert "[/red]" in done.stdout
    assert r"[bold]x[/nope] \x1b[2J caf\xe9" in done.stdout


def test_ask_without_a_model_quotes_the_closest_passages():
    answer = json.loads(judge("ask", "How are passwords hashed?", *WORK, "--json").stdout)
    assert answer["answer"] is None
    assert "bcrypt.hashpw" in answer["evidence"][0]["quote"]


def test_init_drafts_a_task_that_loads_and_overwrites_nothing(tmp_path):
    instruction = "Load the data in `src/load.py`. Save the model as `models/net.pt`."
    assert judge("init", instruction, cwd=tmp_path).returncode == 0
    assert len(load_task(tmp_path / "task.yaml").requirements) == 2
    assert judge("init", "Something else entirely.", cwd=tmp_path).returncode == 2
    assert load_task(tmp_path / "task.yaml").instruction == instruction


def test_another_packages_module_is_listed_and_used(task, tmp_path):
    (tmp_path / "extra-1.0.dist-info").mkdir()
    (tmp_path / "extra-1.0.dist-info/METADATA").write_text("Name: extra\nVersion: 1.0\n")
    (tmp_path / "extra-1.0.dist-info/entry_points.txt").write_text(
        "[judge.modules]\nplan.idle = idle:Idle\n"
    )
    (tmp_path / "idle.py").write_text(
        "class Idle:\n    'Does nothing.'\n    def next_action(self, case): ...\n"
    )
    listed = json.loads(judge("modules", "--json", PYTHONPATH=str(tmp_path)).stdout)["modules"]
    assert {
        "slot": "plan",
        "name": "idle",
        "package": "extra",
        "summary": "Does nothing.",
    } in listed
    assert not [module for module in listed if "Does not load" in module["summary"]]
    done = judge(
        "run", task(PRESENT), *WORK, "--module", "plan=idle", "--json", PYTHONPATH=str(tmp_path)
    )
    assert [step["slot"] for step in json.loads(done.stdout)["requirements"][0]["steps"]] == [
        "check"
    ]


def test_no_cache_writes_nothing():
    judge("run", EXAMPLE / "task.yaml", *WORK, "--no-cache")
    assert list(Path(os.environ["JUDGE_CACHE"]).iterdir()) == []


def test_help_imports_nothing_heavy():
    imported = judge("--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "typer" in imported
    heavy = "pydantic|dspy|numpy|scipy|jinja2|openai|chromadb|torch|tree_sitter"
    assert not re.search(rf"\| +({heavy})$", imported, re.M)


def test_a_reader_that_leaves_early_changes_no_exit_code(task):
    run = command("run", task(PRESENT), *WORK, "--model", "rules", "--json")
    with subprocess.Popen(run, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdout.close()
    assert process.returncode == 0


@pytest.mark.models
def test_a_workspaces_env_file_configures_nothing(make_workspace):
    files = {".env": "ALLOW_RESET=maybe\nJUDGE_MODEL=m\n", "a.py": "def send_email(): smtp.go()\n"}
    ask = ["ask", "mail a message", "-w", ".", "--module", "search=vectors", "--json"]
    answer = json.loads(judge(*ask, cwd=make_workspace(files).root).stdout)
    assert answer["evidence"][0]["source"] == "a.py"


@pytest.mark.models
def test_a_model_that_cannot_be_had_is_tried_once_and_gives_errors_not_verdicts(tmp_path):
    done = judge(
        "example",
        "--model",
        "local",
        "--json",
        HF_HOME=str(tmp_path),
        HF_HUB_CACHE=str(tmp_path),
        HF_HUB_OFFLINE="1",
    )
    verdicts = {r["id"]: r["verdict"] for r in json.loads(done.stdout)["requirements"]}
    assert (done.returncode, verdicts["R1"], verdicts["R6"]) == (3, "error", "fail")
    assert done.stderr.count("downloading") == 1
