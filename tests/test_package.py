"""The package as users meet it: the wheel, the public names and the examples in the docs."""

import asyncio
import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import judge
from benchmarks.planted.generate import generate
from judge.cli.example import EXAMPLE

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def run(*command, cwd, **environment):
    env = {**os.environ, **environment}
    done = subprocess.run(
        [sys.executable, *map(str, command)], cwd=cwd, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_wheel_holds_everything_that_the_example_needs(tmp_path):
    run("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    outside = {"cwd": tmp_path, "PYTHONPATH": str(tmp_path / "site")}
    homes = run(
        "-c",
        "import judge, judge_modules; print(judge.__file__, judge_modules.__file__)",
        **outside,
    )
    assert homes.count(str(tmp_path)) == 2
    result = json.loads(run("-m", "judge", "example", "--model", "rules", "--json", **outside))
    assert {r["verdict"] for r in result["requirements"]} == {"pass", "fail", "unknown"}


def test_every_public_name_is_there_and_documented():
    assert all(getattr(judge, name).__doc__ for name in judge.__all__)
    with pytest.raises(AttributeError):
        judge.nothing  # noqa: B018


def test_sync_and_async_agree_inside_a_running_event_loop_as_in_a_notebook():
    grader, paths = judge.Judge("rules"), (EXAMPLE / "task.yaml", EXAMPLE / "workspace")

    async def cell():
        return grader.run(*paths), await grader.arun(*paths), await grader.aask("bcrypt?", paths[1])

    blocking, awaited, answer = asyncio.run(cell())
    assert blocking == awaited
    assert "bcrypt" in answer.evidence[0].quote


def test_the_notebook_view_escapes_the_works_text(make_workspace):
    task = judge.Task(
        name="<script>", requirements=[judge.Requirement(id="R1", text="`a.py` exists.")]
    )
    page = judge.Judge("rules").run(task, make_workspace({}).root)._repr_html_()
    assert "&lt;script&gt;" in page
    assert "<script>" not in page


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if "```python" in p.read_text()],
    ids=lambda p: p.relative_to(ROOT).as_posix(),
)
def test_the_python_in_the_docs_runs(page, tmp_path):
    run("-m", "judge", "example", "--copy-to", "notes-api", cwd=tmp_path)
    (tmp_path / "page.py").write_text(
        "\n".join(re.findall(r"```python\n(.*?)```", page.read_text(), re.S))
    )
    assert run("page.py", cwd=tmp_path, JUDGE_MODEL="rules")


def test_the_custom_module_in_the_docs_is_the_example_file_and_works(tmp_path):
    file = ROOT / "examples" / "grep_search.py"
    assert file.read_text() in (ROOT / "docs" / "modules.md").read_text()
    swapped = judge.Judge("rules", modules={"search": f"{file}:Grep"})
    result = swapped.run(EXAMPLE / "task.yaml", EXAMPLE / "workspace")
    assert any(
        step.slot == "search" and "every line" in step.searched for step in result["R5"].steps
    )


def test_the_generator_is_seeded_and_balanced(tmp_path):
    blueprints = sorted((ROOT / "benchmarks" / "planted" / "fitting").glob("*.yaml"))[:3]
    first, again, other = (
        generate(blueprints, tmp_path / str(n), 4, seed) for n, seed in enumerate((0, 0, 1))
    )
    assert first == again != other
    assert sum(label["verdict"] == "pass" for label in first) * 2 == len(first)
