"""A profile in a run: its odds, its thresholds, its guidance and its precedents."""

import json
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fakes import Says, cite, crash, opinion, reply, task_of
from judge import Evidence, InputError, Judge
from judge.models.scripted import ScriptedModel
from judge.profile import Odds, Precedent, Profile, load_profile
from judge_modules.memory import DiskMemory

FILES = {"notes.py": "def delete_note(notes, key):\n    del notes[key]\n\ndelete_note({1: 2}, 1)\n"}
QUOTE = (Evidence(source="notes.py", lines=(2, 2), quote="del notes[key]"),)
TASK = task_of("Users can delete a note.")
PRECEDENTS = (
    Precedent(
        task="blog", requirement="Users can delete a post.", verdict="fail", note="No button"
    ),
    Precedent(task="shop", requirement="Prices include tax.", verdict="pass"),
    Precedent(
        task="TEST", requirement="Users can delete a note.", verdict="fail", note="OWN LABEL"
    ),
)


def passing_model():
    def answer(body):
        return reply(opinion("pass", cite(body["messages"][-1]["content"], "del notes")))

    return ScriptedModel(answer)


@pytest.mark.parametrize(
    ("said", "profile", "verdict", "p_pass"),
    [
        ("pass", Profile(odds=Odds(intercept=1)), "pass", 0.961),
        ("pass", Profile(pass_from=0.95), "unknown", 0.9),
        ("fail", Profile(odds=Odds(intercept=3), fail_below=0.6), "unknown", 0.691),
        ("fail", Profile(fail_below=0.6), "fail", 0.1),
        ("unknown", Profile(odds=Odds(intercept=9), pass_from=0.6), "unknown", 1.0),
    ],
)
def test_a_profile_moves_odds_and_withholds_verdicts_but_makes_none(
    make_workspace, said, profile, verdict, p_pass
):
    judge = Judge("rules", modules={"check": Says(said, QUOTE)}, profile=profile)
    result = judge.run(TASK, make_workspace(FILES).root)
    assert (result["R1"].verdict, result["R1"].p_pass) == (verdict, p_pass)
    assert result.profile == profile.name != Profile().name
    assert not result.tuned_on_task


@settings(derandomize=True)
@given(st.floats(-50, 50), st.floats(0.01, 50), st.floats(0, 1), st.floats(0, 1))
def test_calibrated_odds_stay_chances_and_keep_their_order(intercept, slope, one, other):
    odds = Odds(intercept=intercept, slope=slope)
    assert 0 <= odds.adjust(min(one, other)) <= odds.adjust(max(one, other)) <= 1


def test_the_model_sees_guidance_and_like_precedents_but_none_from_its_own_task(make_workspace):
    model = passing_model()
    profile = Profile(guidance="- Sample data will do.", precedents=PRECEDENTS)
    assert Judge(model, profile=profile).run(TASK, make_workspace(FILES).root).tuned_on_task
    system, user = (message["content"] for message in model.requests[0]["messages"])
    assert "- Sample data will do." in system
    assert "fail: Users can delete a post. (No button)" in user
    assert "Prices" not in user and "OWN LABEL" not in user


@dataclass(frozen=True)
class Offers(DiskMemory):
    offer: object = None

    def precedents(self, requirement, context):
        return self.offer()


@pytest.mark.parametrize("memory", ["off", Offers(lambda: PRECEDENTS[2:]), Offers(crash)])
def test_no_memory_can_show_a_task_its_own_labels_or_cost_it_a_verdict(make_workspace, memory):
    model = passing_model()
    judge = Judge(model, modules={"memory": memory}, profile=Profile(precedents=PRECEDENTS))
    assert judge.run(TASK, make_workspace(FILES).root)["R1"].verdict == "pass"
    assert "<precedents>" not in model.requests[0]["messages"][-1]["content"]


def test_with_no_model_precedents_move_only_the_guess(make_workspace):
    task, root = task_of("Deleting a post feels smooth to users."), make_workspace(FILES).root
    plain = Judge("rules").run(task, root)["R1"]
    advised = Judge("rules", profile=Profile(precedents=PRECEDENTS[:2])).run(task, root)["R1"]
    assert plain.verdict == advised.verdict == "unknown"
    assert advised.p_pass == pytest.approx(plain.p_pass * 4 / 5, abs=0.001)


@pytest.mark.parametrize(("memory", "shown"), [("default", 0), ("experimental-verdicts", 1)])
def test_only_the_experimental_memory_shows_one_verdict_to_another(make_workspace, memory, shown):
    model, task = passing_model(), task_of("Users can delete a note.", "A note can be removed.")
    Judge(model, modules={"memory": memory}).run(task, make_workspace(FILES).root)
    prompts = [request["messages"][-1]["content"] for request in model.requests]
    assert sum("pass: Users can delete a note." in prompt for prompt in prompts) == shown


def test_a_profile_that_lies_in_the_workspace_is_no_part_of_the_work(make_workspace):
    saved = Profile(precedents=PRECEDENTS).model_dump_json()
    root, model = make_workspace({**FILES, "tuned.json": saved}).root, passing_model()
    Judge(model, profile=root / "tuned.json").run(TASK, root)
    assert "tuned.json" not in json.dumps(model.requests)


def test_a_profile_of_format_1_opens(tmp_path):
    (tmp_path / "p.json").write_text(
        """{"format": 1, "model": "m", "tasks": ["a"], "odds": {"intercept": 0.5, "slope": 0.8},
        "threshold": 0.6, "fail_below": 0.6, "pass_from": 0.7, "guidance": "- Be fair.",
        "precedents": [{"task": "a", "requirement": "It sorts.", "verdict": "pass", "note": "",
        "by": "person"}], "summary": "No clear gain."}""",
        encoding="utf-16",
    )
    profile = load_profile(tmp_path / "p.json")
    assert (profile.calibrated(0.5), profile.threshold) == (0.622, 0.6)
    assert profile.precedents[0].requirement == "It sorts."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[1]", "not a profile"),
        ('{"format": 2}', "its format is 2"),
        ('{"format": 1, "odds": {"slope": -1}}', "odds.slope"),
        ('{"format": 1, "threshold": NaN}', "threshold"),
        ('{"format": 1,', "ends too soon"),
        (
            '{"format": 1, "precedents": '
            '[{"task": "a", "requirement": "b", "verdict": "pass", "by": "judge"}]}',
            "people's verdicts only",
        ),
    ],
)
def test_a_bad_profile_is_refused_by_name(tmp_path, text, cause):
    (tmp_path / "p.json").write_text(text)
    with pytest.raises(InputError, match=rf"p\.json.*{cause}"):
        Judge("rules", profile=tmp_path / "p.json")
