"""`judge ablate`. A scripted model shows that the right things are counted, and nothing more."""

import json
import signal
import subprocess
from functools import partial
from itertools import takewhile

import pytest
from typer.testing import CliRunner

from judge.cli import app
from judge.errors import InputError, WaitingForBatch
from judge_calibration.labels.load import load_labels
from loopback import Loopback, Raw, completion, prompt_of
from test_cli import command, judge
from test_experiments import answer, asked_in, requests_in, steady, write_set

BLIND = "blind:read=off,search=off,locate=off"


@pytest.fixture
def arguments(tmp_path):
    files = [write_set(tmp_path), "--human", tmp_path / "labels.csv", "--out", tmp_path / "out"]
    return ["ablate", *files, "--module", "search=words"]


@pytest.fixture
def ablate(arguments):
    """The command's rows by name, and its whole document under "all". It starts no process."""

    def run(*more, server=None, exit_code=0):
        model = ["--model", "m", "--base-url", server.url] if server else []
        at = arguments.index("--human")
        usual = [*arguments[:at], *arguments[at + 2 :]] if "--human" in more else arguments
        words = map(str, [*usual, *model, *more, "--json"])
        done = CliRunner().invoke(app, list(words), catch_exceptions=False)
        assert done.exit_code == exit_code, done.stderr
        table = json.loads(done.stdout)
        return {row["name"]: row for row in table["rows"]} | {"all": table, "said": done.stderr}

    return run


def tokens(row):
    return row["price"]["calls"], row["price"]["input_tokens"], row["price"]["output_tokens"]


def test_the_table_compares_each_row_with_people_and_with_the_base(ablate, tmp_path):
    with Loopback(steady) as server:
        rows = ablate("--config", BLIND, "--html", tmp_path / "page.html", server=server)
    base, blind, plain = rows["base"], rows["blind"], rows["plain"]
    assert (rows["all"]["n"], rows["all"]["always_majority"]["value"]) == (9, pytest.approx(5 / 9))
    assert (base["figures"]["kappa"]["value"], base["coverage"]["value"]) == (1, 1)
    assert (blind["unknown"], blind["coverage"]["value"]) == (9, 0)
    assert blind["figures"]["shift"]["value"] == pytest.approx(-5 / 9)
    assert plain["figures"]["confusion"]["false_pass"] == plain["difference"]["differing"] == 4
    assert plain["difference"]["alignment"]["value"] == pytest.approx(-4 / 9)
    assert (base["difference"], plain["price"]["calls"]) == (None, 3)
    assert sum(tokens(row)[1] for row in (base, blind, plain)) == server.input_tokens
    assert json.loads((tmp_path / "out/ablation.json").read_text()) == rows["all"]
    assert "-44.4" in (tmp_path / "page.html").read_text()
    assert [label.verdict for label in load_labels(tmp_path / "out/plain").labels] == ["pass"] * 9


def test_shared_replies_are_paid_for_once_and_priced_in_full(ablate, tmp_path):
    with Loopback(steady) as server:
        rows = ablate("--config", "twin", "--no-plain", server=server)
        later = ablate("--only-base", "--no-plain", "--out", tmp_path / "other", server=server)
    paid = (len(server.requests), server.input_tokens, server.output_tokens)
    assert tokens(rows["base"]) == tokens(rows["twin"]) == tokens(later["base"]) == paid
    assert rows["twin"]["price"]["seconds_warm"] and not rows["twin"]["price"]["tokens_estimated"]
    assert rows["said"].split()[1::3] == ["base", "twin", "twin", "base", "base", "twin"]


def test_independent_rows_ask_afresh_and_uncounted_tokens_are_estimated(ablate):
    with Loopback(lambda body: Raw(200, completion(steady(body)) | {"usage": None})) as server:
        rows = ablate("--config", "twin", "--no-plain", "--independent", server=server)
    assert len(server.requests) == 18 and rows["base"]["price"]["tokens_estimated"]
    asked = sum(len(prompt_of(request.body)) for request in server.requests) / 2
    assert asked / 4 < tokens(rows["base"])[1] == tokens(rows["twin"])[1] < asked / 2


def test_a_result_is_reused_only_while_all_that_is_behind_it_stands(ablate, tmp_path):
    (module := tmp_path / "own.py").write_text(
        "class Plan:\n    def next_action(self, case):\n        return None\n"
    )

    def judged(*more):
        own = ["--model", "rules", "--config", f"own:plan={module}:Plan"]
        lines = ablate(*own, *more)["said"].splitlines()
        return {line.partition("] ")[2] for line in lines if "(stored)" not in line}

    assert len(judged()) == 6 and judged() == set()
    (tmp_path / "one/new.txt").write_text("More.")
    task = tmp_path / "two.json"
    task.write_text(task.read_text().replace("a note", "any note"))
    result = tmp_path / "out/base/three/result.json"
    result.write_text(result.read_text().replace('"three"', '"forged"'))
    assert judged() == {"base one", "own one", "base two", "own two", "base three"}
    module.write_text(module.read_text() + "# Changed.\n")
    assert judged() == {"own one", "own two", "own three"}
    assert len(judged("--module", "read=head")) == 6


def test_errors_are_counted_left_out_of_every_row_and_tried_again(ablate):
    def flaky(body):
        prompt = prompt_of(body)
        breaks = "<source>" in prompt or (asked_in(prompt) == "rename" and "Build two" in prompt)
        return "Not JSON." if breaks and broken else steady(body)

    with Loopback(flaky) as server:
        broken = True
        rows = ablate("--only-base", server=server, exit_code=3)
        broken, asked = False, len(server.requests)
        assert ablate("--only-base", server=server)["all"]["n"] == 9
    assert (rows["all"]["n"], rows["base"]["errors"], rows["plain"]["errors"]) == (8, 1, 9)
    assert rows["plain"]["figures"] is None and rows["base"]["figures"]["alignment"]["value"] == 1
    assert len(server.requests) == asked + 4


def test_one_round_of_a_batch_serves_every_configuration(ablate, tmp_path):
    batch = tmp_path / "batch"
    more = ["--model", "m", "--batch", batch, "--config", "twin", "--config", "big:model=x"]
    with pytest.raises(WaitingForBatch, match="12 requests"):
        ablate(*more, "--config", "free:model=rules")
    assert {request["body"]["model"] for request in requests_in(batch / "@x")} == {"x"}
    answer(batch), answer(batch / "@x")
    assert ablate(*more)["big"]["figures"]["kappa"]["value"] == 1
    with pytest.raises(WaitingForBatch):
        ablate(*more, "--independent")
    assert requests_in(batch / "twin") and len(requests_in(batch / "plain")) == 3


def test_waiting_is_stopped_by_ctrl_c_and_taken_up_again(arguments, tmp_path, request):
    batch = tmp_path / "batch"
    words = [*arguments, "--model", "m", "--batch", batch, "--config", "free:model=rules"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

    # A test run in the background inherits an ignored SIGINT.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)

    def waiting():
        process = subprocess.Popen(command(*words, "--wait"), preexec_fn=listen, **pipes)
        request.addfinalizer(process.kill)
        return process, "".join(takewhile(lambda line: "Waiting" not in line, process.stderr))

    first, _ = waiting()
    first.send_signal(signal.SIGINT)
    assert "Traceback" not in first.communicate(timeout=60)[1] and first.returncode == 130
    second, said = waiting()
    answer(batch)
    shown = second.communicate(timeout=60)[0]
    assert said.count("(stored)") == 3 and second.returncode == 0
    assert "9 items in 3 tasks" in shown and "-44.4" in shown


def test_waiting_exits_4_with_one_document(arguments, tmp_path):
    done = judge(*arguments, "--only-base", "--model", "m", "--batch", tmp_path / "b", "--json")
    assert done.returncode == 4
    assert json.loads(done.stdout)["files"] == [str(tmp_path / "b/requests.jsonl")]


def test_no_judge_sees_the_labels_and_a_tuned_task_is_warned_of(ablate, tmp_path):
    labels = (tmp_path / "labels.csv").rename(tmp_path / "one/answers.csv")
    (profile := tmp_path / "two/tuned.json").write_text('{"format": 1, "tasks": ["TWO", "x"]}')
    with Loopback(steady) as server:
        rows = ablate("--human", labels, "--config", f"fit:profile={profile}", server=server)
    prompts = "".join(prompt_of(request.body) for request in server.requests)
    assert "app.py" in prompts and "answers" not in prompts and "tuned" not in prompts
    assert (
        "1 task in this set (two), so the figures for fit are too good" in rows["all"]["notes"][0]
    )


def test_the_default_is_leave_one_out_and_rules_have_no_plain_row(ablate, tmp_path):
    (tmp_path / "labels.csv").write_text("task,requirement,verdict\none,export,1\nnone,R1,0")
    table = ablate("--model", "rules")["all"]
    names = [row["name"].removeprefix("no-") for row in table["rows"]]
    assert names == ["base", "graph", "locate", "read", "search", "memory", "plan"]
    assert (table["n"], table["workspaces"]) == (1, 1)
    assert "one class" in table["rows"][0]["figures"]["kappa"]["undefined"]
    assert "plain baseline is left out: it needs a chat model" in table["notes"][-1]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--config", "x:read=nothing"], "the configuration x: no read module is named"),
        (["--config", "x:profile=gone.json"], "the configuration x: gone.json: no such file"),
        (["--config", "Base"], "2 configurations are named base"),
        (["--human", "other.csv"], "no label settles a requirement"),
        (["--out", "one/out"], "--out must be outside the workspace"),
        (["--html", "one"], "this is a folder"),
        (["--wait"], "needs --batch"),
    ],
)
def test_bad_input_is_refused_before_any_call(ablate, tmp_path, monkeypatch, more, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.csv").write_text("task,requirement,verdict\nelse,R9,pass")
    with Loopback(steady) as server, pytest.raises(InputError, match=message):
        ablate(*more, server=server)
    assert not server.requests and not (tmp_path / "one/out").exists()
