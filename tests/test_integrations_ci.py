"""The CI recipes' own commands, run by a shell as a runner would run them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import yaml
from typer.testing import CliRunner

from integrating import FILES, MISSING, PRESENT, VARIES, says
from judge.cli import app
from loopback import Loopback

RECIPES = Path(__file__).parents[1] / "examples" / "ci"


def lay_out(project, *requirements):
    (project / "work").mkdir(parents=True)
    for name, text in FILES.items():
        (project / "work" / name).write_text(text)
    (project / "work" / "main.py").write_text("import tides\n\nprint(tides.height(6) * 100)\n")
    (project / "task.json").write_text(json.dumps({"requirements": requirements}))
    (project / "suite.jsonl").write_text('{"task": "task.json", "workspace": "work"}\n')


def exit_code(command, project, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path} | {name: str(value) for name, value in variables.items()}
    return subprocess.run(["bash", "-e", "-c", command], cwd=project, env=env).returncode


def failures(junit):
    return len(list(ElementTree.parse(junit).iter("failure")))


def test_the_workflow_gates_reports_and_resumes_from_its_cache(tmp_path):
    steps = yaml.safe_load((RECIPES / "github.yml").read_text())["jobs"]["judge"]["steps"]
    suite, report = (step["run"] for step in steps if step.get("run", "").startswith("judge "))
    restored, saved, uploaded = (
        step["with"]["path"].removeprefix("${{ runner.temp }}/")
        for step in steps
        if "path" in step.get("with", ())
    )
    project, first, second = (tmp_path / name for name in ("project", "first", "second"))
    lay_out(project, MISSING, VARIES)
    with Loopback(says("pass", "return 0.25")) as server:
        model = {"JUDGE_MODEL": "m", "JUDGE_BASE_URL": server.url, "JUDGE_API_KEY": ""}
        assert exit_code(suite, project, RUNNER_TEMP=first, JUDGE_CACHE=first / "c", **model) == 1
        summary = tmp_path / "summary.md"
        assert exit_code(report, project, RUNNER_TEMP=first, GITHUB_STEP_SUMMARY=summary) == 0
        assert "LICENSE" in summary.read_text() and failures(first / uploaded / "junit.xml") == 1
        assert (first / uploaded / "index.html").read_text().lower().startswith("<!doctype html")

        # Another runner, with a fresh checkout and nothing else but what was cached.
        second.mkdir()
        (first / saved).rename(second / restored)
        shutil.rmtree(project)
        lay_out(project, PRESENT, VARIES)
        assert exit_code(suite, project, RUNNER_TEMP=second, JUDGE_CACHE=second / "c", **model) == 0
    assert len(server.requests) == 1


def test_the_gitlab_job_gates_and_reports(tmp_path, monkeypatch):
    job = yaml.safe_load((RECIPES / "gitlab.yml").read_text())["judge"]
    lay_out(tmp_path, PRESENT, MISSING)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUDGE_MODEL", "rules")
    commands = [command.removeprefix("judge ") for command in job["script"] + job["after_script"]]
    assert [CliRunner().invoke(app, command).exit_code for command in commands] == [1, 0]
    assert failures(tmp_path / job["artifacts"]["reports"]["junit"]) == 1
    assert (tmp_path / job["cache"]["paths"][0] / "store.sqlite").is_file()
