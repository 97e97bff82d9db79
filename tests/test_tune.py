"""`judge tune`. The models are scripts, so this tests the method, not any judge's accuracy."""

import json
import random
import re
import subprocess
import sys

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from fakes import cite, opinion, reply
from judge import InputError, ModelError, RequirementResult
from judge.jobs import load_jobs
from judge.models.scripted import ScriptedModel
from judge.profile import Profile, load_profile, log_odds
from judge.usage import Usage
from judge_calibration import calibrate
from judge_calibration.experiments.ablation.truth import load_truth
from judge_calibration.experiments.bench import Bench
from judge_calibration.experiments.configuration import Configuration
from judge_calibration.labels.label import Item
from judge_calibration.tuning.fitting import fit_odds, fit_threshold, fitted
from judge_calibration.tuning.lessons import Lesson, split
from judge_calibration.tuning.tuner import Tuner
from judge_calibration.tuning.validation import Candidate, gain

RULE = "Sample data will do."
# People pass the first two. The scripted judge fails the second until it is told the rule.
WORDINGS = {"good": "Visitors see a list.", "sample": "Visitors see a chart.", "bad": "Sales work."}


def labelled_set(folder, tasks=12, agents=("",)):
    lines, rows = [], ["task,requirement,agent,verdict,note"]
    (folder / "work").mkdir()
    (folder / "work" / "app.py").write_text("print('visitors list chart sales')\n")
    for n in range(tasks):
        asked = [{"id": key, "text": text} for key, text in WORDINGS.items()]
        task = {"name": f"t{n}", "instruction": f"Build site {n}.", "requirements": asked}
        (folder / f"t{n}.json").write_text(json.dumps(task))
        for agent in agents:
            lines.append(json.dumps({"task": f"t{n}.json", "workspace": "work", "agent": agent}))
            rows += [f"t{n},{k},{agent},{k != 'bad'},note on t{n}." for k in WORDINGS]
    (folder / "set.jsonl").write_text("\n".join(lines))
    (folder / "labels.csv").write_text("\n".join(rows))
    return folder / "set.jsonl", folder / "labels.csv"


def strict_judge(body):
    system, user = (message["content"] for message in body["messages"])
    if "<cases>" in user:
        return json.dumps({"rules": [RULE]})
    asked = re.search(r"<requirement>\n(.*)", user)[1]
    met = asked == WORDINGS["good"] or (asked == WORDINGS["sample"] and RULE in system)
    return reply(opinion("pass" if met else "fail", cite(user, "print")))


def tuned(folder, answer, **options):
    jobs_file, labels = labelled_set(folder)
    truth, model = load_truth([labels], load_jobs(jobs_file)), ScriptedModel(answer)
    tuner = Tuner(Bench(Configuration(model=model)), truth, *split(truth.jobs, 0), **options)
    return tuner.run(lambda what: None), model


def judge(*arguments):
    command = [sys.executable, "-m", "judge", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def simulated(seed, stated_for, tasks=20):
    rng, held = random.Random(seed), {}
    for n in range(tasks * 15):
        passed = rng.random() < 0.7
        stated = round(stated_for(passed, rng), 3)
        ruled = RequirementResult(
            id=str(n), text="x", verdict="unknown", p_pass=stated, reason="", usage=Usage()
        )
        held[Item(str(n % tasks), str(n))] = Lesson(str(n % tasks), ruled, stated, passed, "")
    return held


def test_the_odds_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    stated = rng.uniform(0.02, 0.98, 5_000)
    x = np.array([log_odds(p) for p in stated])
    people = rng.random(5_000) < 1 / (1 + np.exp(-(0.8 + 0.5 * x)))
    ours, theirs = fit_odds(stated, people), LogisticRegression(C=1e6).fit(x[:, None], people)
    assert ours.intercept == pytest.approx(theirs.intercept_[0], abs=0.005)
    assert ours.slope == pytest.approx(theirs.coef_[0, 0], abs=0.005)


@pytest.mark.parametrize("people", [[True, False], [False, True], [True, True]])
def test_the_odds_stay_finite_and_rising_on_degenerate_labels(people):
    odds = fit_odds([1.0, 0.0] * 20, people * 20)
    assert abs(odds.intercept) < 10 and 0 < odds.slope < 10


@pytest.mark.parametrize("seed", range(20))
def test_no_threshold_comes_closer_to_people_s_pass_rate(seed):
    rng = np.random.default_rng(seed)
    p_pass, people = rng.uniform(0.01, 0.99, 40).round(rng.integers(2, 4)), rng.random(40) < 0.7
    misses = [abs((p_pass >= cut).sum() - people.sum()) for cut in np.linspace(0, 1, 2_001)]
    assert abs((p_pass >= fit_threshold(p_pass, people)).sum() - people.sum()) == min(misses)


def test_a_wanted_sureness_widens_the_band_that_is_withheld():
    profile = fitted(Profile(), [0.1, 0.4, 0.6, 0.9] * 5, [False, False, True, True] * 5, sure=0.9)
    assert (profile.fail_below, profile.pass_from) == (0.1, 0.9)


def test_a_judge_that_is_too_strict_gains_from_a_threshold():
    held = simulated(0, lambda passed, rng: rng.uniform(0.25, 0.55) if passed else rng.random() / 4)
    found = gain([Candidate(Profile(), held)], sure=0)
    assert found.before.agreement.shift.value < -0.5
    assert abs(found.after.agreement.shift.value) < 0.02
    assert found.after.coverage.value == 0
    assert found.difference.kappa.low > 0.5 and found.brier.high < 0


def test_choosing_among_candidates_of_pure_noise_seldom_shows_a_gain():
    def noise(seed):
        truth, rng = simulated(seed, lambda passed, rng: rng.random(), 8), random.Random(-seed)
        for n in range(3):
            held = {
                i: Lesson(x.task, x.ruled, rng.random(), x.passed, "") for i, x in truth.items()
            }
            yield Candidate(Profile(guidance="x" * n), held)

    gains = [gain(list(noise(seed)), sure=0).difference.kappa for seed in range(1, 16)]
    assert sum(kappa.low > 0 for kappa in gains) <= 1


def test_guidance_that_helps_is_kept_and_no_task_is_judged_on_its_own_labels(tmp_path):
    tuning, model = tuned(tmp_path, strict_judge)
    assert tuning.gained and tuning.profile.summary.startswith("Tuning helped")
    assert tuning.held_out.before.agreement.alignment.value == pytest.approx(2 / 3)
    assert tuning.held_out.after.agreement.alignment.value == 1
    assert tuning.profile.guidance == f"- {RULE}"
    assert (len(tuning.profile.tasks), len(tuning.profile.precedents)) == (12, 36)
    sent = json.dumps(model.requests)
    assert all(f"note on {task}." in sent for task in tuning.studied_tasks)
    assert not any(f"note on {task}." in sent for task in tuning.held_out_tasks)


def test_guidance_that_harms_is_dropped_and_no_gain_is_claimed(tmp_path):
    def confused(body):
        system, user = (message["content"] for message in body["messages"])
        return reply(opinion("pass", cite(user, "print"))) if RULE in system else strict_judge(body)

    tuning, _ = tuned(tmp_path, confused)
    assert not tuning.gained and tuning.profile.summary.startswith("No clear gain")
    assert (tuning.profile.guidance, tuning.profile.precedents) == ("", ())


def test_a_task_s_agents_stay_on_one_side(tmp_path):
    study, held = split(load_jobs(labelled_set(tmp_path, agents=("a", "b"))[0]), seed=3)
    assert (len(study), len(held)) == (12, 12)
    assert not {job.task.name for job in study} & {job.task.name for job in held}


def test_through_a_batch_to_a_profile_that_run_loads(tmp_path):
    jobs_file, labels = labelled_set(tmp_path, tasks=7)
    batch, profile = tmp_path / "batch", tmp_path / "profile.json"
    model, rounds = ("--model", "m", "--batch", batch, "--json"), []
    command = ("tune", jobs_file, "--human", labels, "--out", profile, *model)
    while (done := judge(*command)).returncode == 4 and len(rounds) < 5:
        requests = [json.loads(x) for x in (batch / "requests.jsonl").read_text().splitlines()]
        rounds.append(len(requests))
        with (batch / "replies.jsonl").open("a") as replies:
            for request in requests:
                message = {"content": strict_judge(request["body"])}
                response = {"status_code": 200, "body": {"choices": [{"message": message}]}}
                print(json.dumps({**request, "response": response}), file=replies)
    assert done.returncode == 0, done.stderr
    assert rounds == [21, 1, 15]
    assert json.loads(done.stdout)["profile"]["guidance"] == load_profile(profile).guidance
    judge("run", tmp_path / "t0.json", "-w", tmp_path / "work", "--profile", profile, *model)
    assert RULE in (batch / "requests.jsonl").read_text()


@pytest.mark.parametrize(
    ("tasks", "extra", "cause"),
    [
        (3, (), "there are labels on 3 tasks"),
        (6, ("--out", "labels.csv"), "is not a profile"),
        (6, ("--out", "work/p.json"), "--out"),
        (6, ("--held-out", "set.jsonl"), "t0"),
    ],
)
def test_what_cannot_be_tuned_is_refused_at_once(tmp_path, monkeypatch, tasks, extra, cause):
    monkeypatch.chdir(tmp_path)
    jobs_file, labels = labelled_set(tmp_path, tasks)
    before = labels.read_text()
    done = judge(
        "tune", jobs_file, "--human", labels, "--out", "p.json", "--model", "rules", *extra
    )
    assert done.returncode == 2 and cause in done.stderr and "Traceback" not in done.stderr
    assert labels.read_text() == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"task": "t0.json"}', "workspace is missing"),
        ('{"task": "t0.json", "workspace": "nowhere"}', "is not a folder"),
        ('{"task": "none.json", "workspace": "work"}', "none.json: no such file"),
        ('{"task": "t0.json", "worksapce": "work"}', "workspace"),
        ('{"task": "t0.json", "workspace": ["work"]}', "must be text"),
        ('"t0.json"', "write it as"),
    ],
)
def test_a_fault_in_a_set_is_named_with_its_line(tmp_path, line, cause):
    jobs_file, _ = labelled_set(tmp_path, tasks=1)
    jobs_file.write_text(f"{jobs_file.read_text()}\r\n\r\n{line}", encoding="utf-16")
    with pytest.raises(InputError, match=rf"set\.jsonl: line 3: .*{cause}"):
        load_jobs(jobs_file)


def test_calibrate_decides_an_unknown_at_the_threshold_of_its_run(tmp_path):
    ruled = [{"id": str(n), "verdict": "unknown", "p_pass": n / 10} for n in (6, 7, 8)]
    result = {"format": 1, "task": "t", "threshold": 0.7, "requirements": ruled}
    (tmp_path / "result.json").write_text(json.dumps(result))
    (tmp_path / "labels.csv").write_text("task,requirement,verdict\nt,6,no\nt,7,yes\nt,8,yes")
    found = calibrate(tmp_path / "labels.csv", tmp_path / "result.json", unknown="guess")
    assert found.alignment.value == 1


def test_withheld_verdicts_show_as_lost_coverage(tmp_path):
    held_out = tuned(tmp_path, strict_judge, sure=1)[0].held_out
    assert (held_out.before.coverage.value, held_out.after.coverage.value) == (1, 0)


def test_a_failure_to_write_guidance_says_what_to_do(tmp_path):
    def mute(body):
        return "No." if "<cases>" in body["messages"][-1]["content"] else strict_judge(body)

    with pytest.raises(ModelError, match=r"no guidance was written.*--no-guidance"):
        tuned(tmp_path, mute)


def test_each_person_s_file_has_a_vote(tmp_path):
    jobs_file, _ = labelled_set(tmp_path, tasks=1)
    files = [tmp_path / f"rater-{n}.csv" for n in range(3)]
    for file, verdict in zip(files, ("pass", "pass", "fail"), strict=True):
        file.write_text(f"task,requirement,verdict\nt0,good,{verdict}")
    jobs = load_jobs(jobs_file)
    assert load_truth([*files, files[2]], jobs).passed == {Item("t0", "good"): True}


@pytest.mark.parametrize("command", [("ablate", "--human", "labels.csv", "--out", "o"), ("probe",)])
@pytest.mark.parametrize("target", ["labels.csv", "set.jsonl"])
def test_a_page_never_replaces_an_input(tmp_path, monkeypatch, command, target):
    monkeypatch.chdir(tmp_path)
    jobs_file, _ = labelled_set(tmp_path, tasks=1)
    before = (tmp_path / target).read_text()
    done = judge(*command, jobs_file, "--model", "rules", "--html", target)
    assert done.returncode == 2 and "not a page" in done.stderr
    assert (tmp_path / target).read_text() == before


def test_columns_that_were_taken_for_raters_are_named(tmp_path):
    jobs_file, labels = labelled_set(tmp_path, tasks=1)
    labels.write_text("task,requirement,first,second\nt0,good,yes,yes\nt0,bad,no,no")
    assert '"second"' in load_truth([labels], load_jobs(jobs_file)).notes[0]
