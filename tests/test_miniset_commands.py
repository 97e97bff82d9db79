"""`judge miniset fit`, `predict` and `next`."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from judge import InputError
from judge.miniset import fit, load_miniset, next_steps, predict
from matrices import miniset_command, miniset_json, newcomer, simulated, write_long

SIZE = 14
KNOWN = simulated(40, 50)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("miniset")
    write_long(folder / "known.csv", KNOWN, cost=lambda _, task: 1 + 99 * (task % 2))
    return folder


@pytest.fixture(scope="module")
def summary(folder):
    options = ("--size", SIZE, "--out", folder / "set.json", "--tasks", folder / "tasks.txt")
    return miniset_json("fit", folder / "known.csv", *options)


@pytest.fixture(scope="module")
def file(folder, summary):
    return folder / "set.json"


@pytest.fixture(scope="module")
def miniset(file):
    return load_miniset(file)


def test_fit_lists_exactly_k_tasks_and_says_what_it_used(folder, summary):
    assert len(set(summary["tasks"]) & set(KNOWN.tasks)) == len(summary["tasks"]) == SIZE
    assert (folder / "tasks.txt").read_text().splitlines() == summary["tasks"]
    assert summary["outcomes_alone"]
    assert "uses outcomes alone" in summary["notes"][-1]
    error = summary["expected_error"]
    assert 0 < error["low"] < error["value"] < error["high"] < 0.12


def test_a_second_fit_saves_the_same_bytes(folder, file, summary):
    before = file.read_bytes()
    options = ("--size", SIZE, "--out", file, "--tasks", "-")
    assert miniset_command("fit", folder / "known.csv", *options).stdout.split() == summary["tasks"]
    assert file.read_bytes() == before
    assert len(before) < 100_000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--size", 51], "--size 51 is more than the 50 tasks in .*known.csv"),
        (["--size", 0], "--size 0: it must be at least 1"),
        (["--method", "best"], '--method "best": choose from auto'),
        (["--gamma", 0.5], "no process measures"),
        (["--out", "known.csv"], "--out would overwrite this input"),
        (["--out", "-"], "--out -: name a file"),
        (["--out", "tasks.txt"], "it is not a miniset"),
        (["--tasks", "set.json"], "it is not a list of these tasks"),
    ],
)
def test_fit_refuses_bad_options(folder, file, monkeypatch, arguments, message):
    monkeypatch.chdir(folder)
    with pytest.raises(InputError, match=message):
        miniset_command("fit", "known.csv", *arguments)


def test_too_few_agents_are_named():
    with pytest.raises(InputError, match=r"too few agents: .* 2 agents \(a000, a001\).* needs 5"):
        fit(KNOWN.of(np.arange(2)), 5)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace('"format": 1', '"format": 2'), "its format is 2"),
        (lambda text: text.replace('"t0', '"u0', 1), "damaged or edited"),
        (lambda text: text.replace('"known"', '"other"'), "not a valid miniset"),
        (lambda text: text[:-200], "changed.json"),
        (lambda text: "agent,task,outcome", "this is not a miniset"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(file, tmp_path, change, message):
    (tmp_path / "changed.json").write_text(change(file.read_text()))
    with pytest.raises(InputError, match=message):
        load_miniset(tmp_path / "changed.json")


def test_a_file_that_was_only_laid_out_anew_still_loads(file, miniset, tmp_path):
    (tmp_path / "set.json").write_text(
        json.dumps(json.loads(file.read_text()), indent=4, sort_keys=True)
    )
    assert load_miniset(tmp_path / "set.json") == miniset


def test_new_agents_are_predicted_and_rarely_warned_of(file, miniset, tmp_path):
    others = simulated(100, 50, seed=1)
    true = others.outcomes.mean(axis=1)
    results = write_long(tmp_path / "new.csv", others.on(miniset.tasks))
    agents = miniset_json("predict", file, results)["agents"]
    value, low, high = (
        np.array([a["score"][end] for a in agents]) for end in ("value", "low", "high")
    )
    assert abs(value - true).mean() < 0.06
    assert ((low <= true) & (true <= high)).mean() >= 0.85
    assert sum("unlike" in str(agent["warnings"]) for agent in agents) <= 3
    known = KNOWN.outcomes.mean(axis=1)
    for agent, score in zip(agents, value, strict=True):
        rank = agent["rank"]
        assert (
            rank["low"] <= rank["value"] == 1 + (known > score + 1e-5).sum() <= rank["high"] <= 41
        )


@pytest.mark.parametrize(
    ("outcomes", "warning"),
    [
        (np.arange(SIZE) >= SIZE / 2, "is unlike the agents"),
        (np.ones(SIZE), "better than all known agents"),
        (np.zeros(SIZE), "worse than all known agents"),
    ],
)
def test_a_strange_agent_is_warned_of(file, miniset, tmp_path, outcomes, warning):
    results = write_long(tmp_path / "new.csv", newcomer(sorted(miniset.tasks), outcomes))
    assert warning in miniset_command("predict", file, results).stderr


def test_a_score_from_every_task_is_exact_and_is_not_doubted():
    whole = fit(KNOWN, 50)
    perfect = newcomer(KNOWN.tasks, np.ones(50))
    for (found,) in (predict(whole, perfect).agents, next_steps(whole, perfect).agents):
        assert found.score.low == found.score.value == found.score.high == 1
        (warning,) = found.warnings
        assert warning.startswith("new is better than all known agents")
        assert "estimate" not in warning
    (warning,) = predict(whole, newcomer(KNOWN.tasks, np.arange(50) >= 25)).agents[0].warnings
    assert warning.endswith("fails ones that they find easy")


def test_lacking_tasks_are_named_and_never_read_as_failures(miniset):
    *_, lacking = tasks = sorted(miniset.tasks)
    outcomes = (np.arange(SIZE - 4) < 6).astype(float)
    part = newcomer(tasks[:-4], outcomes)
    with pytest.raises(InputError, match=f"new lacks 4 of the {SIZE} chosen tasks: .*{lacking}"):
        predict(miniset, part)
    estimated = predict(miniset, part, partial=True).agents[0]
    failed = predict(miniset, newcomer(tasks, [*outcomes, 0, 0, 0, 0])).agents[0]
    assert estimated.missing == tuple(tasks[-4:])
    assert estimated.score.value > failed.score.value
    assert estimated.score.high > failed.score.high


def test_extra_tasks_change_nothing_and_are_said(miniset, caplog):
    whole = newcomer([*KNOWN.tasks, "novel"], [*KNOWN.outcomes[20], 1])
    found = predict(miniset, whole)
    assert found.agents[0].score == predict(miniset, whole.on(miniset.tasks)).agents[0].score
    assert "36 results on tasks that were not chosen" in found.notes[0]
    assert "never saw them: 1 task (novel)" in caplog.text


def test_process_measures_that_are_missing_or_far_out_are_said():
    noise = np.random.default_rng(0).normal(0, 1, (40, 50, 1))
    steps = 40 - 30 * KNOWN.outcomes.mean(axis=1)[:, None, None] + noise
    traced = replace(KNOWN, measures=("steps",), process=steps)
    miniset, one = fit(traced, 6, gamma=0.5), traced.of(np.array([20]))
    assert predict(miniset, one).agents[0].warnings == ()
    (bare,) = predict(miniset, replace(one, measures=(), process=None)).agents
    assert "has no steps" in bare.warnings[0]
    assert bare.score.low < one.outcomes.mean() < bare.score.high
    (slow,) = predict(miniset, replace(one, process=one.process * 100)).agents
    assert "unlike the agents that this was fitted on in steps" in slow.warnings[0]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("agent,task,outcome\n", ["--agent", "new"]),
        ("agent,task,outcome\nnew,,\n", []),
        ("agent,task,outcome\nnew,t000,\n", []),
        ("", ["--agent", "new"]),
    ],
)
def test_next_starts_an_agent_with_no_results(file, tmp_path, text, options):
    (tmp_path / "so far.csv").write_text(text)
    (step,) = miniset_json("next", file, tmp_path / "so far.csv", *options)["agents"]
    assert (step["agent"], step["results"], step["done"]) == ("new", 0, False)
    assert step["next"] in KNOWN.tasks
    assert step["score"]["low"] < step["score"]["value"] < step["score"]["high"]


def test_a_harness_runs_batches_until_it_is_done(file, tmp_path):
    results, asked = tmp_path / "so far.csv", []
    results.write_text("task,outcome\n")
    outcomes = dict(zip(KNOWN.tasks, simulated(40, 50, seed=2).outcomes[25], strict=True))
    while batch := miniset_command("next", file, results, "--count", 4, "--plain").stdout.split():
        asked.append(batch)
        results.write_text(results.read_text() + "".join(f"{t},{outcomes[t]}\n" for t in batch))
    assert list(map(len, asked)) == [4, 4, 4, 2]
    assert len({task for batch in asked for task in batch}) == SIZE
    (step,) = miniset_json("next", file, results)["agents"]
    assert (step["done"], step["reason"], step["batch"]) == (True, "size", [])
    assert step["score"]["value"] == pytest.approx(np.mean(list(outcomes.values())), abs=0.15)


def test_next_stops_at_a_width_or_when_nothing_is_left(miniset):
    most = newcomer(KNOWN.tasks[:45], KNOWN.outcomes[20, :45])
    assert next_steps(miniset, most, width=0.2).agents[0].reason == "width"
    assert not next_steps(miniset, most, width=0.001).agents[0].done
    (step,) = next_steps(miniset, KNOWN, agent="a020", width=0.001).agents
    assert (step.next, step.reason) == (None, "nothing left")
    assert step.score.value == pytest.approx(KNOWN.outcomes[20].mean())


def test_a_run_that_broke_is_no_failure_and_is_not_named_again(miniset, tmp_path):
    (first,) = next_steps(miniset).agents
    (tmp_path / "so far.csv").write_text(f"agent,task,outcome\nnew,{first.next},error")
    (step,) = next_steps(miniset, tmp_path / "so far.csv", count=50, size=50).agents
    assert step.score == first.score
    assert set(step.batch) == set(KNOWN.tasks) - {first.next}


def test_next_favours_cheap_tasks_on_request(miniset):
    def dear(**options):
        batch = next_steps(miniset, count=10, **options).agents[0].batch
        return sum(KNOWN.tasks.index(task) % 2 for task in batch)

    assert dear(cost_weight=1) == 0 < dear()
    with pytest.raises(InputError, match="the fit had no costs"):
        next_steps(miniset.model_copy(update={"costs": None}), cost_weight=1)


def test_next_loads_nothing_heavy(file, folder):
    command = ["-X", "importtime", "-m", "judge", "miniset", "next", file, folder / "known.csv"]
    done = subprocess.run(
        [sys.executable, *command, "--agent", "a001"], capture_output=True, text=True
    )
    assert done.returncode == 0
    loaded = {line.rpartition("| ")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in loaded
    assert loaded.isdisjoint({"scipy", "rich", "jinja2", "judge.process", "dspy"})


def test_the_python_in_the_docs_runs(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[1] / "docs" / "minisets" / "README.md").read_text()
    monkeypatch.chdir(tmp_path)
    exec(page.partition("```python\n")[2].partition("```")[0], {})
    assert len(capsys.readouterr().out.splitlines()) == 3
