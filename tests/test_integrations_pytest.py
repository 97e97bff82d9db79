"""The fixture, in a pytest of its own that finds it by its entry point."""

import subprocess
import sys
from textwrap import dedent
from xml.etree import ElementTree

import pytest

from integrating import FILES, MISSING, OPEN, PRESENT, VARIES, says
from loopback import Loopback, error


@pytest.fixture
def outcome(tmp_path, make_workspace, monkeypatch):
    """In this process, and without `pytester`, which unloads what a test imports."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    root = str(make_workspace(FILES).root)

    def run(checks, *options):
        tests = (
            f"def test_{name}(judge):\n    judge.check({task!r}, {root!r}, {more})\n"
            for name, (task, more) in checks.items()
        )
        (tmp_path / "test_work.py").write_text("\n".join(tests))
        sys.modules.pop("test_work", None)
        # That plugin ends by collecting garbage five times, which is slow in a large process.
        plugins = ["-p", "judge", "-p", "no:unraisableexception"]
        return pytest.main([*plugins, "--import-mode=importlib", *options])

    return run


def test_the_four_outcomes_stay_apart_and_a_failure_shows_its_evidence(outcome, tmp_path, capsys):
    def answer(body):
        return "no verdict" if "moon" in str(body) else says("fail", "return 0.25")(body)

    checks = {
        "pass": ([PRESENT], ""),
        "fail": ([PRESENT, VARIES], ""),
        "unknown": (["`README.md` names an author."], ""),
        "error": ([MISSING, "`tides.py` follows the moon."], ""),
    }
    with Loopback(answer) as server:
        (tmp_path / "tox.ini").write_text(
            f"[pytest]\njudge_model = m\njudge_base_url = {server.url}"
        )
        assert outcome(checks, "--junitxml=out.xml") == 1
    said = capsys.readouterr().out
    assert pytest.RunResult.parse_summary_nouns(said.splitlines()) == dict.fromkeys(
        ("passed", "failed", "unknown", "errors"), 1
    )
    assert "tides.py:2" in said and "2 | return 0.25" in said and PRESENT + "\n" not in said
    assert "UNKNOWN test_work.py::test_unknown" in said and "could not settle R1" in said
    cases = ElementTree.parse(tmp_path / "out.xml").iter("testcase")
    marks = [[mark.get("value") for mark in case.iter("property")] for case in cases]
    assert marks == [[], [], ["unknown"], ["error"]]


@pytest.mark.parametrize(
    ("task", "more", "option", "expected"),
    [
        ([PRESENT, OPEN], "", "raise", "1 unknown"),
        ([PRESENT, OPEN], "", "skip", "1 skipped"),
        ([PRESENT, OPEN], "", "fail", "1 failed"),
        ([PRESENT, OPEN], "unknown='pass'", "fail", "1 passed"),
        ([PRESENT, OPEN], "at_least=0.5", "raise", "1 passed"),
        ([MISSING, OPEN], "", "skip", "1 failed"),
        ([PRESENT], "at_least=80", "raise", "1 error"),
        ([PRESENT], "", "zero", "1 error"),
        ("no-such-task.yaml", "", "skip", "1 error"),
    ],
)
def test_unknown_matters_only_where_it_decides(outcome, capsys, task, more, option, expected):
    outcome({"it": (task, more)}, "--judge-model=rules", f"--judge-unknown={option}")
    assert f"= {expected} in" in capsys.readouterr().out.splitlines()[-1]


def test_a_wrong_key_is_an_error_and_an_option_beats_the_file(outcome, tmp_path, capsys):
    (tmp_path / "tox.ini").write_text("[pytest]\njudge_model = rules")
    with Loopback(lambda body: error(401, "Wrong key.")) as server:
        outcome({"it": ([VARIES], "")}, "--judge-model=m", f"--judge-base-url={server.url}")
    assert "= 1 error in" in capsys.readouterr().out.splitlines()[-1]


def test_a_suite_that_does_not_use_it_pays_for_no_import(tmp_path):
    test = """
        import sys

        def test_it():
            ours = {name for name in sys.modules if name.split(".")[0] == "judge"}
            assert ours == {"judge", "judge.integrations", "judge.integrations.pytest"}
        """
    (tmp_path / "test_it.py").write_text(dedent(test))
    done = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
