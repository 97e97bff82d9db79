"""The summary by agent, and the command `judge report`."""

import json
import random
from pathlib import Path

import pytest
from typer.testing import CliRunner

from judge.cli import app
from judge.errors import InputError
from judge.estimate import share
from judge.report.standings import cautions, cost, placeless
from judge.report.summary import summarize
from judge.store.entry import Entry
from judge.usage import Usage
from judge_calibration.report.measure import calibrate
from tests.reports import entry, saved


def report(*arguments):
    return CliRunner().invoke(app, ["report", *map(str, arguments)], catch_exceptions=False)


def test_agents_are_ranked_and_a_line_that_was_not_judged_is_in_no_score():
    paid = Usage(calls=1, input_tokens=10, cost=0.25)
    lost = Entry(name="c-weak", task="c", agent="weak", problem="no such folder")
    summary = summarize([
        entry("a", "weak", "pfue", usage=paid),
        entry("b", "weak", "ff", usage=paid),
        lost,
        entry("a", "strong", "pppf"),
    ])  # fmt: skip
    strong, weak = summary.agents
    assert (strong.agent, strong.usage.cost) == ("strong", None)
    assert (weak.score.low, weak.score.high) == (0.125, 0.375)
    assert (weak.runs, weak.unjudged, weak.usage.cost) == (2, 1, 0.5)
    assert weak.verdicts == {"pass": 1, "fail": 3, "unknown": 1, "error": 1}
    assert [line.problem for line in summary.unjudged] == ["no such folder"]
    assert "not all judged on the same tasks" in " ".join(cautions(summary))


def test_repeated_trials_of_a_task_do_not_count_as_more_tasks():
    letters = "ppfpffpf"
    trials = [entry(f"t{n}", None, one) for n, one in enumerate(letters) for _ in range(20)]
    found = summarize(trials).overall.low
    as_if_independent = share([one == "p" for one in letters * 20], range(160))
    assert found.value == 0.5
    assert found.high - found.low > 3 * (as_if_independent.high - as_if_independent.low)


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("/home/ann/work/a: no such folder", "…/a: no such folder"),
        ("cannot open '/srv/models/small'", "cannot open '…/small'"),
        (r"C:\Users\ann\task.yaml: empty", r"…\task.yaml: empty"),
        ("work/a/b and http://localhost/v1/chat", "work/a/b and http://localhost/v1/chat"),
    ],
)
def test_absolute_paths_lose_their_folders(message, shown):
    assert placeless(message) == shown


def test_a_small_cost_does_not_read_as_none():
    costs = [cost(Usage(cost=amount)) for amount in (None, 0, 0.00002, 0.0042, 1234.5)]
    assert costs == ["-", "0.00", "<0.0001", "0.0042", "1,234.50"]


def test_with_no_option_the_page_is_saved_in_the_folder_and_saved_again(tmp_path):
    saved(tmp_path, entry("a", "coder", "pf"), entry("b", "coder", "pp"))
    for _ in range(2):
        done = report(tmp_path)
        assert done.exit_code == 0
        assert "coder" in done.stdout and "75.0" in done.stdout
        assert str(tmp_path / "report.html") in done.stderr
    assert str(tmp_path) not in (tmp_path / "report.html").read_text()


def test_another_tool_s_page_is_replaced_only_when_it_is_named(tmp_path):
    theirs = saved(tmp_path, entry("a", "coder", "p")) / "report.html"
    theirs.write_text("<!doctype html><title>Coverage</title>")
    with pytest.raises(InputError, match="name a file with --html"):
        report(tmp_path)
    report(tmp_path, "--html", theirs)
    assert "Judge report" in theirs.read_text()


def test_several_sources_are_read_as_one(tmp_path):
    sources = [saved(tmp_path / name, entry("a", None, name)) for name in ("pp", "pf")]
    found = json.loads(report(*sources, "--json", "--out", tmp_path / "A.HTM").stdout)
    assert (found["format"], found["overall"]["runs"]) == (1, 2)
    assert found["overall"]["low"]["value"] == 0.75
    assert (tmp_path / "A.HTM").read_text().startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--out", "report.pdf"], "ends in one of"),
        (["--html", "runs/a-coder/result.json"], "it is not a page"),
        (["--html", "runs"], "takes a file"),
        (["--html", "-"], "give it a file"),
        (["--html", "r.html", "--out", "r.html"], "two options"),
        (["runs/../runs"], "named twice"),
        (["--fail-under", "80"], "fractions"),
        (["--labels", "none.csv"], "no such file"),
    ],
)
def test_a_slip_is_refused_and_nothing_is_written(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    saved(Path("runs"), entry("a", "coder", "p"))
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(InputError, match=cause):
        report("runs", *arguments)
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("letters", "bar", "code"),
    [("ppuf", "0.5", 0), ("ppuf", "0.6", 5), ("ppuf", "0.8", 1), ("pppe", "0.5", 3), ("e", "", 0)],
)
def test_the_gate_sets_the_exit_code_after_the_page_is_saved(tmp_path, letters, bar, code):
    saved(tmp_path, entry("a", None, letters))
    assert report(tmp_path, *(["--fail-under", bar] if bar else [])).exit_code == code
    assert (tmp_path / "report.html").exists()


def test_a_result_that_cannot_be_read_fails_the_gate(tmp_path):
    saved(tmp_path, entry("a", None, "p"), entry("b", None, "p"))
    (tmp_path / "b-None" / "result.json").write_text("{")
    done = report(tmp_path, "--fail-under", "0.5")
    assert done.exit_code == 2
    assert "Not judged" in done.stdout
    assert str(tmp_path) not in (tmp_path / "report.html").read_text()


@pytest.fixture
def labelled(tmp_path):
    """A judge that passes too much, and a way to label the first requirement of each run."""
    rng = random.Random(0)
    runs = [(f"t{n}", agent, rng.choices("pppf", k=4)) for n in range(30) for agent in "xy"]
    saved(tmp_path / "runs", *(entry(task, agent, "".join(found)) for task, agent, found in runs))

    def label(sample):
        rows = ["task,agent,requirement,verdict,sample", f"other,x,R1,pass,{sample}"]
        for task, agent, found in runs:
            met = found[0] == "p" and rng.random() < 0.6
            rows.append(f"{task},{agent},R1,{'pass' if met else 'fail'},{sample}")
        (tmp_path / "labels.csv").write_text("\n".join(rows))
        return tmp_path / "runs", "--labels", tmp_path / "labels.csv", "--html", tmp_path / "r.html"

    return label


def test_corrected_scores_are_those_of_judge_calibrate(labelled, tmp_path):
    found = json.loads(report(*labelled("random"), "--json").stdout)["corrected"]
    theirs = calibrate(tmp_path / "labels.csv", tmp_path / "runs").corrected
    assert {score["agent"]: score["corrected"]["value"] for score in found["agents"]} == {
        score.name: pytest.approx(score.corrected.value) for score in theirs.agents
    }
    assert found["overall"]["corrected"]["high"] < found["overall"]["judge_only"]["value"]
    page = (tmp_path / "r.html").read_text()
    assert f"{theirs.overall.corrected.value * 100:.1f}" in page
    assert "biased upwards" in page and "1 labelled by people only" in page


def test_labels_chosen_for_doubt_correct_nothing(labelled, tmp_path):
    found = json.loads(report(*labelled("doubtful"), "--json").stdout)["corrected"]
    assert found["overall"]["corrected"]["value"] is None
    assert "only a random sample can correct a score" in (tmp_path / "r.html").read_text()
