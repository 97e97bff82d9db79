"""`judge miniset evaluate`, its splits and its page."""

from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from scipy.stats import kendalltau

from judge import InputError
from judge.miniset import Study, fit, predict
from judge.miniset.evaluation.figures import over_splits, tau_shares
from judge.miniset.lineage import dates_of, guessed_families
from judge.miniset.reading import Results
from judge.miniset.splits import newest_splits, random_split, random_splits
from matrices import miniset_command, miniset_json, simulated, write_long

MATRIX = simulated(30, 40)
QUICK = ("--size", 8, "--jobs", 1, "--methods", "greedy,random")


def test_a_random_split_holds_out_the_first_fifth_of_a_permutation():
    train, test = random_split(112, 1_000)
    assert set(test) == set(np.random.default_rng(1_000).permutation(112)[:22])
    assert sorted([*train, *test]) == list(range(112))


@pytest.mark.parametrize("seed", range(5))
def test_tau_is_kendalls_tau_b(seed):
    predicted, true = np.random.default_rng(seed).integers(0, 6, (2, 15)) / 5
    assert tau_shares(predicted, true).mean() == pytest.approx(kendalltau(predicted, true)[0])


def test_intervals_over_splits_allow_for_shared_agents():
    held, covered = [split.test for split in random_splits(40, range(30))], 0
    for seed in range(100):
        errors = abs(np.random.default_rng(seed).normal(0, 0.05, 40))
        figure = over_splits([errors[rows] for rows in held], held, (0, 1))
        covered += figure.low <= 0.05 * np.sqrt(2 / np.pi) <= figure.high
    assert 88 <= covered < 100


def test_the_figures_are_those_of_fitting_and_predicting_each_split():
    found, errors = Study(8, ["irt", "greedy"], splits=2, seed=7).evaluate(MATRIX), []
    for seed in (7, 8):
        train, test = map(MATRIX.of, random_split(30, seed))
        agents = predict(fit(train, 8, method="irt", seed=seed), test).agents
        errors.append(abs([one.score.value for one in agents] - test.outcomes.mean(axis=1)).mean())
    row = found["irt"]
    assert row.error.value == pytest.approx(np.mean(errors), abs=1e-5)
    assert row.error.deviation == pytest.approx(np.std(errors, ddof=1), abs=1e-5)
    assert row.error_difference.value == pytest.approx(
        row.error.value - found["greedy"].error.value
    )


def test_the_default_and_adaptive_stand_beside_the_baselines(tmp_path):
    matrix = simulated(30, 40)
    matrix.outcomes[np.random.default_rng(0).random((30, 40)) < 0.1] = np.nan
    results = write_long(tmp_path / "all.csv", matrix)
    found = miniset_json("evaluate", results, "--size", 8, "--splits", 2, "--jobs", 1)
    rows = {row["name"]: row for row in found["methods"]}
    assert rows.keys() >= {"default", "adaptive", "greedy", "stratified", "random"}
    for name in ("default", "adaptive"):
        assert rows[name]["error"]["value"] < rows["random"]["error"]["value"]
        assert rows[name]["coverage"]["value"] > 0.7


def test_several_processes_give_the_same_figures():
    study = Study(8, ["greedy"], splits=2)
    assert replace(study, jobs=2).evaluate(MATRIX) == study.evaluate(MATRIX)


def test_the_recommended_size_is_the_smallest_that_meets_the_error():
    found = Study(8, ["greedy"], splits=3, target_error=0.025).evaluate(MATRIX)
    errors, size = {row.size: row.error.value for row in found.sizes}, found.recommended[0].size
    assert errors[size] <= 0.025 < min(error for at, error in errors.items() if at < size)


def test_all_of_the_tasks_surely_meet_any_error():
    found = Study(8, ["greedy"], splits=2, sizes=[8, 40], target_error=0.001).evaluate(MATRIX)
    assert found.recommended[0].size == found.recommended[0].safe_size == 40


def test_five_agents_are_too_few_to_hold_one_out():
    with pytest.raises(InputError, match="too few agents: no random split of these 5"):
        Study(8).evaluate(MATRIX.of(np.arange(5)))


def test_sweeps_show_a_planted_process_signal_and_the_worth_of_more_agents():
    noise = np.random.default_rng(0).normal(0, 0.02, (30, 40, 1))
    steps = 2 - MATRIX.outcomes.mean(axis=1)[:, None, None] + noise
    traced = replace(MATRIX, measures=("steps",), process=steps)
    study = Study(4, ["greedy"], splits=3, sweeps=["views"], gammas=[0, 1], training_agents=[5, 99])
    found = study.evaluate(traced)
    outcomes, process, both = (row.error.value for row in found.views)
    assert max(process, both) < outcomes
    assert [row.error.value for row in found.gammas] == [outcomes, process, both]
    few, many = found.training_agents
    assert (few.agents, many.agents) == (5, 24)
    assert few.error.value > many.error.value == found["greedy"].error.value


def test_whole_families_and_the_newest_agents_are_held_out(tmp_path):
    file = write_long(tmp_path / "all.csv", MATRIX, family=lambda agent, _: "xyz"[agent % 3])
    splits = miniset_json("evaluate", file, *QUICK, "--split", "family")["splits"]
    assert {s["name"]: tuple(s["agents"]) for s in splits} == {
        family: MATRIX.agents[at::3] for at, family in enumerate("xyz")
    }
    with pytest.raises(InputError, match="cannot be told apart by date"):
        miniset_command("evaluate", file, *QUICK, "--split", "newest")
    rows = (f"{agent},{30 - at}/01/2025\n" for at, agent in enumerate(MATRIX.agents))
    (tmp_path / "dates.csv").write_text("".join(["agent,released\n", *rows]))
    options = ("--split", "newest", "--agent-table", tmp_path / "dates.csv")
    (split,) = miniset_json("evaluate", file, *QUICK, *options)["splits"]
    assert (split["name"], split["agents"]) == ("2025-01-25 to 2025-01-30", list(MATRIX.agents[:6]))


def test_families_of_unlike_size_are_said_to_count_equally():
    families = {
        agent: "small" if at < 2 else "xy"[at % 2] for at, agent in enumerate(MATRIX.agents)
    }
    found = Study(8, ["greedy"], "family").evaluate(Results(MATRIX, families=families))
    errors = [split.errors["greedy"] for split in found.splits]
    assert found["greedy"].error.value == pytest.approx(np.mean(errors))
    assert any("each split counts equally" in note for note in found.notes)


def test_the_newest_are_predicted_from_older_agents_alone():
    dates = [date(2025, 1, day) for day in (1, 2, 3, 4, 4)] + [None]
    first, second, _ = newest_splits(dates, 0)
    assert (list(first.train), list(first.test)) == ([0, 1, 2], [3, 4])
    assert (list(second.train), list(second.test)) == ([0, 1], [2])


def test_families_and_dates_are_guessed_from_names():
    names = ["claude_code_glm_4", "20250102_tools_Sonnet-20240620", "x-o3-mini", "solo1 2025-03-04"]
    assert guessed_families(names) == ["glm", "claude", "gpt", None]
    assert guessed_families(["our-red-1", "our-red-2", "our-blue"]) == ["red", "red", None]
    assert dates_of(Results(MATRIX), names) == [None, date(2025, 1, 2), None, date(2025, 3, 4)]
    with pytest.raises(InputError, match='"01/02/2025" are unclear'):
        dates_of(Results(MATRIX, dates={"a": {"01/02/2025"}}), ["a"])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"size": 41}, "--size 41 is more than the 40 tasks"),
        ({"methods": ["best"]}, '--methods "best": choose from default, adaptive'),
        ({"target_error": 3}, "--target-error 3: give a fraction of 1"),
        ({"gammas": [2]}, "--gammas 2: it must be from 0 to 1"),
        ({"sizes": [5, 41]}, "--sizes 41 is more than the 40 tasks"),
        ({"hold_out": 0.9}, "--hold-out 0.9 holds out 27 of the 30 agents"),
        ({"hold_out": 0.01}, "--hold-out 0.01 holds out 0 of the 30 agents"),
        ({"split": "family"}, "cannot be told apart by family"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        Study(**settings).evaluate(MATRIX)


def test_the_page_shows_predictions_sizes_and_behaviour(tmp_path):
    matrix = replace(MATRIX, tasks=tuple(f"<b>{task}" for task in MATRIX.tasks))
    file = write_long(tmp_path / "all.csv", matrix, steps=lambda agent, task: 60 - agent + task % 3)
    shown = miniset_command("evaluate", file, *QUICK, "--splits", 3, "--html", tmp_path / "a.html")
    assert "Number of tasks" in shown.stdout
    page = (tmp_path / "a.html").read_text()
    assert "Predicted against true" in page
    assert "Error against number of tasks" in page
    assert "Steps is lower for strong agents than for weak" in page
    assert (page.count("&lt;b&gt;t0"), page.count("<b>t0")) == (8, 0)
    with pytest.raises(InputError, match="it is not a page"):
        miniset_command("evaluate", file, "--html", file)
