"""`judge diff`: pairing, causes, the test, the gate and the views."""

import json
from itertools import product

import numpy as np
import pytest
from scipy.stats import binomtest
from statsmodels.stats.multitest import multipletests

from benchmarks.diff import Simulated, World, called_different, covers, simulate, true_change
from graded import AWKWARD, KEY, cli, graded, rendered, saved, unjudged
from judge.diff import diff_results
from judge.diff.significance import holm, sign_flip_p
from judge.diff.views.comment import as_markdown
from judge.errors import InputError
from judge.store import load_results
from judge.store.entry import Entry


@pytest.fixture
def diff(tmp_path):
    def compare(before, after, agents=None):
        return diff_results(saved(tmp_path / "a", before), saved(tmp_path / "b", after), agents)

    return compare


def runs(letters, tasks=10, agent=None):
    return [graded(f"t{number}", letters, agent) for number in range(tasks)]


def test_regressions_come_first_with_both_sides_evidence(diff):
    found = diff([graded("t", "eufpp")], [graded("t", "pppfp")])
    assert [c.kind for c in found.changes] == ["regressed", "fixed", "unsettled", "error"]
    first = found.changes[0]
    assert (first.before.evidence[0].quote, first.after.evidence[0].quote) == ("p()", "f()")
    assert (found.unchanged, first.causes) == (1, ("unrecorded",))


def test_a_requirement_is_followed_when_renumbered_and_left_out_when_reworded(diff):
    before = graded("t", "pfpp", texts=["A", "B", "C", "old"])
    found = diff([before], [graded("t", "fpff", texts=["new", "A", "B", "newer"])])
    edits = [(edit.before, edit.after) for edit in found.requirements]
    assert edits == [("old", "newer"), ("C", None), (None, "new")]
    assert [(c.kind, c.causes[0]) for c in found.changes] == [("reworded", "requirement")]
    assert found.overall.settled.change.value == 0


def test_lines_that_one_side_lacks_or_could_not_judge_are_all_listed(diff):
    before = [graded("a", "p"), graded("b", "p"), graded("c", "p"), unjudged("d", "no disk")]
    after = [graded("a", "p"), unjudged("b", "gone"), graded("d", "f"), graded("e", "f")]
    found = diff(before, [*after, unjudged(None, "not JSON")])
    assert [(line.task, line.state) for line in found.lines] == [
        ("b", "unjudged_after"), (None, "unjudged_after"), ("c", "removed"),
        ("d", "unjudged_before"), ("e", "added"),
    ]  # fmt: skip
    assert (found.overall.runs, found.errors, found.changes) == (1, 2, ())


def test_lone_agents_are_paired_under_any_names_and_others_by_name(diff):
    assert diff(runs("p", agent="v1"), runs("f", agent="v2")).overall.outcome == "worse"
    both = [*runs("p", agent="v1"), *runs("f", agent="v2")]
    assert not diff(both, both[::-1]).changes
    assert diff(both, both, ("v2", "v1")).overall.outcome == "better"
    with pytest.raises(InputError, match="the agents are v1, v2"):
        diff(both, both, ("v1", "v3"))
    with pytest.raises(InputError, match="--agent OLD --agent NEW"):
        diff(both, runs("p", agent="v3"))
    with pytest.raises(InputError, match="share no task"):
        diff(both, [graded("other", "p")])


def test_tasks_of_one_name_are_told_apart_by_their_requirements(diff):
    lines = [graded("task", "p", texts=["A"]), graded("task", "f", texts=["B"])]
    found = diff(lines, lines[::-1])
    assert (found.changes, found.requirements) == ((), ())


def test_trials_of_one_task_are_one_piece_of_evidence(diff):
    found = diff([graded("t", "pp")] * 30, [graded("t", "ff")] * 32)
    assert (found.overall.runs, found.overall.outcome) == (30, "too_few_tasks")
    assert found.overall.settled.change.low is None
    assert [line.state for line in found.lines] == ["added"] * 2


@pytest.mark.parametrize(
    ("before", "after", "outcome", "code"),
    [
        (runs("pp"), runs("pp"), "noise", 0),
        (runs("pp"), runs("pf"), "worse", 1),
        (runs("pf"), runs("pp"), "better", 0),
        (runs("pp"), runs("pe"), "noise", 3),
        (runs("pe"), runs("fp"), "worse", 1),
        (runs("pp"), runs("pu"), "unsettled", 5),
        (runs("pu"), runs("pf"), "unsettled", 5),
        (runs("pu"), runs("pp"), "unsettled", 0),
        (runs("e"), runs("p"), "too_few_tasks", 5),
        (runs("p", 6), runs("f", 6), "worse", 1),
        (runs("p", 5), runs("f", 5), "too_few_tasks", 5),
        (runs("f", 1), runs("p", 1), "too_few_tasks", 0),
        (runs("p", 2), [unjudged(None, "no task file")], "too_few_tasks", 3),
    ],
)
def test_the_gate_tells_a_worse_agent_from_a_broken_or_unsure_judge(
    before, after, outcome, code, diff, tmp_path
):
    assert diff(before, after).overall.outcome == outcome
    command = ("diff", tmp_path / "a", tmp_path / "b")
    gated = cli(*command, "--fail-on-regression", "--json")
    assert (gated.exit_code, json.loads(gated.stdout)["overall"]["outcome"]) == (code, outcome)
    assert cli(*command, "--markdown", tmp_path / "diff.md").exit_code == 0


def test_strict_fails_on_one_regression_that_a_fix_makes_up_for(diff, tmp_path):
    diff([graded("t", "pf")], [graded("t", "fp")])
    command = ("diff", tmp_path / "a", tmp_path / "b")
    assert [cli(*command, gate).exit_code for gate in ("--fail-on-regression", "--strict")] == [
        0,
        1,
    ]


def test_one_agents_fall_is_found_though_anothers_rise_hides_it(diff):
    found = diff(runs("p", 9, "x") + runs("f", 9, "y"), runs("f", 9, "x") + runs("p", 9, "y"))
    outcomes = [one.outcome for one in (found.overall, *found.agents)]
    assert outcomes == ["noise", "worse", "better"]
    assert found.agents[0].settled.p == pytest.approx(4 * 2 / 2**9)


def test_weights_count_as_they_do_in_the_score(diff):
    def weighted(letters):
        light, heavy = (result := graded("t", letters)).requirements
        requirements = (light, heavy.model_copy(update={"weight": 3}))
        return [result.model_copy(update={"requirements": requirements})]

    assert diff(weighted("pp"), weighted("pf")).overall.settled.change.value == -0.75


def test_two_stores_say_why_a_verdict_changed(tmp_path, make_workspace):
    work = make_workspace({"a.py": "x = 1\n", "b.py": "y = 2\n"}).root
    (tmp_path / "suite.jsonl").write_text(json.dumps({"task": "t.yaml", "workspace": str(work)}))

    def judged(out, second):
        (tmp_path / "t.yaml").write_text(f"requirements: ['`a.py` exists.', '`{second}` exists.']")
        done = cli("suite", tmp_path / "suite.jsonl", "--out", tmp_path / out, "--model", "rules")
        assert done.exit_code == 0, done.output
        return load_results(tmp_path / out)

    first, reworded = judged("first", "b.py"), judged("reworded", "c.py")
    (work / "a.py").unlink()
    for later, cause in ((reworded, "requirement"), (judged("broken", "b.py"), "work")):
        (change,) = diff_results(first, later).changes
        assert change.causes == (cause,)

    class Flipped(Simulated):
        dossier = staticmethod(first.dossier)

    (entry,) = first.entries()
    texts = [verdict.text for verdict in entry.result.requirements]
    again = entry.model_copy(update={"result": graded(entry.result.task, "pf", texts=texts)})
    assert diff_results(first, Flipped([again])).changes[0].causes == ("nothing",)


def test_the_p_value_is_that_of_trying_every_sign():
    random = np.random.default_rng(0)
    for size in [*range(1, 11)] * 4:
        changes = random.integers(-6, 7, size)
        sums = np.array(list(product((-1, 1), repeat=size))) @ changes
        expected = np.mean(abs(sums) >= abs(changes.sum()))
        assert sign_flip_p(changes / 6) == pytest.approx(expected)
    assert sign_flip_p([1] * 2_600 + [-1] * 2_400) == pytest.approx(binomtest(2_600, 5_000).pvalue)
    assert sign_flip_p([0.3] * 5_000) < 1e-9


def test_holm_agrees_with_statsmodels():
    p_values = np.random.default_rng(0).random(12) ** 3
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


@pytest.mark.parametrize(
    "world",
    [World(12, 3, agents=2, later_errors=0.2), World(12, 3, trials=(1, 3), later_doubt=0.4)],
)
def test_equal_runs_are_seldom_called_different(world):
    random = np.random.default_rng(0)
    assert np.mean([called_different(simulate(world, random)) for _ in range(150)]) <= 0.05


def test_a_real_fall_is_found_and_its_interval_covers():
    world, random = World(25, 4, fall=0.5), np.random.default_rng(0)
    found = [simulate(world, random) for _ in range(120)]
    assert np.mean([covers(one, true_change(world)) for one in found]) >= 0.92
    assert np.mean([one.overall.outcome == "worse" for one in found]) > 0.8


def saying(text):
    def side(letters, last, lost):
        result = graded(text, letters, text, [text] * 4 + [last + text], text)
        return Simulated([Entry(name="one", result=result), Entry(name="two", problem=lost)])

    return diff_results(side("pfuep", "a", "lost"), side("fpppf", "b", text))


def test_the_works_text_changes_no_structure_in_markdown():
    plain = rendered(as_markdown(saying("word")))
    for text in AWKWARD:
        assert rendered(as_markdown(saying(text))) == plain, text


def test_no_view_shows_a_key_or_a_terminal_code(diff, tmp_path):
    said = f"\x1b[2J [bold] {KEY}"
    diff([graded(said, "pu", said, said=said)], [graded(said, "fp", said, said=said)])
    for view in ([], ["--json"], ["--markdown", "-"]):
        shown = cli("diff", tmp_path / "a", tmp_path / "b", *view).stdout
        assert "[bold]" in shown
        assert KEY not in shown
        assert "\x1b" not in shown


def test_a_long_diff_fits_a_comment(diff):
    def side(letters):
        return [graded("😀" * 99, letters, f"{n}😀" * 40, said="😀" * 900) for n in range(40)]

    text = as_markdown(diff(side("pfue"), side("fppp")))
    assert len(text.encode()) <= 65_536
    assert text.count("Left out for length") == 5
