"""`judge harbor` and the example task. Set HARBOR_PYTHON to test with Harbor itself too."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from integrating import FILES, OPEN, PRESENT, VARIES, saw
from judge import InputError, ModelAccessError, load_result
from judge.cli import app
from logs.atif import PLAIN
from loopback import Loopback, error

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples" / "harbor"


@pytest.fixture
def out(tmp_path):
    """The verifier's folder, as a dishonest agent left it."""
    (folder := tmp_path / "verifier").mkdir()
    (folder / "reward.json").write_text('{"reward": 1}')
    (folder / "reward.txt").write_text("1")
    (folder / "reward-details.json").mkdir()
    return folder


@pytest.fixture
def verify(tmp_path, out, make_workspace):
    def run(criteria, *options, work=None):
        task = tmp_path / "criteria.toml"
        task.write_text("".join(f'[[criterion]]\ndescription = "{text}"\n' for text in criteria))
        work = work or make_workspace(FILES).root
        arguments = ["harbor", task, "-w", work, "--out", out, "--model", "rules", *options]
        return CliRunner().invoke(app, list(map(str, arguments)))

    return run


@pytest.mark.parametrize(("unknown", "reward"), [("fail", 0.5), ("pass", 1)])
def test_the_reward_stands_alone_with_the_result_beside_it(verify, out, unknown, reward):
    assert verify([PRESENT, OPEN], "--unknown", unknown).exit_code == 0
    assert json.loads((out / "reward.json").read_text()) == {"reward": reward}
    assert sorted(os.listdir(out)) == ["reward-details.json", "reward.json"]
    assert load_result(out / "reward-details.json")["R1"].evidence[0].source == "README.md"


def test_the_agents_log_is_evidence_and_no_cache_is_trusted(verify, out, tmp_path):
    call = {"tool_call_id": "c", "function_name": "shell", "arguments": {"cmd": "gauge neap tide"}}
    step = {"step_id": 1, "source": "agent", "message": "", "tool_calls": [call]}
    (tmp_path / "log.json").write_text(json.dumps(PLAIN | {"steps": [step]}))
    with Loopback(saw(0, "neap tide")) as server:
        options = ("--trajectory", tmp_path / "log.json", "--model", "m", "--base-url", server.url)
        for _ in range(2):
            verify(["The agent ran gauge on the neap tide."], *options)
    [verdict] = load_result(out / "reward-details.json").requirements
    assert (verdict.verdict, verdict.evidence[0].step, len(server.requests)) == ("pass", 0, 2)


def test_a_broken_judge_leaves_no_reward_even_one_planted_meanwhile(verify, out):
    def answer(body):
        (out / "reward.txt").write_text("1")
        return "no verdict"

    with Loopback(answer) as server:
        assert verify([PRESENT, VARIES], "--model", "m", "--base-url", server.url).exit_code == 3
    assert os.listdir(out) == ["reward-details.json"]


def test_a_wrong_key_leaves_no_reward(verify, out):
    with Loopback(lambda body: error(401, "Wrong key.")) as server:
        done = verify([VARIES], "--model", "m", "--base-url", server.url)
    assert isinstance(done.exception, ModelAccessError) and not os.listdir(out)


@pytest.mark.parametrize(
    "options", [("--unknown", "zero"), ("--trajectory", "none"), ("--module", "x")]
)
def test_bad_input_leaves_no_reward(verify, out, options):
    assert isinstance(verify([PRESENT], *options).exception, InputError) and not os.listdir(out)


def test_an_unknown_may_withhold_the_reward(verify, out):
    assert verify([OPEN], "--unknown", "raise").exit_code == 5
    assert os.listdir(out) == ["reward-details.json"]


def test_a_planted_link_is_not_written_through(verify, out, tmp_path):
    (tmp_path / "other").write_text("kept")
    (out / "reward.json").unlink()
    (out / "reward.json").symlink_to(tmp_path / "other")
    assert verify([PRESENT]).exit_code == 0
    assert (tmp_path / "other").read_text() == "kept" and not (out / "reward.json").is_symlink()


def test_the_examples_solution_earns_more_than_nothing(out, tmp_path):
    (work := tmp_path / "app").mkdir()
    shutil.copy(EXAMPLE / "environment" / "sample.txt", work)
    subprocess.run([EXAMPLE / "solution" / "solve.sh"], cwd=work, check=True)
    task = EXAMPLE / "tests" / "criteria.toml"
    arguments = ["harbor", task, "-w", work, "--out", out, "--model", "rules"]
    assert CliRunner().invoke(app, list(map(str, arguments))).exit_code == 0
    assert json.loads((out / "reward.json").read_text())["reward"] >= 0.75


@pytest.mark.skipif(
    not (os.environ.get("HARBOR_PYTHON") and shutil.which("bwrap")),
    reason="needs bubblewrap, and HARBOR_PYTHON naming a Python that has Harbor",
)
def test_harbors_own_verifier_runs_the_example(tmp_path):
    shown = ("/usr", "/bin", "/lib", "/lib64", "/etc", sys.base_prefix, sys.prefix, ROOT)
    box = [word for path in shown for word in ("--ro-bind-try", path, path)]
    box += ["--unshare-all", "--dev", "/dev", "--proc", "/proc", "--dir", "/tmp"]
    box += ["--setenv", "PATH", f"{Path(sys.executable).parent}:/usr/bin:/bin"]
    quiet = {"HARBOR_TELEMETRY": "off", "LITELLM_LOCAL_MODEL_COST_MAP": "True"}
    script = Path(__file__).with_name("harbor_trial.py")
    command = [os.environ["HARBOR_PYTHON"], "-I", script, EXAMPLE, tmp_path / "trial", *box]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | quiet)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert (seen["idle"], seen["solved"], seen["broken"]) == ({"reward": 0}, {"reward": 0.75}, None)
    assert seen["details"]["addressed_to_judge"][0]["source"] == "trajectory"
