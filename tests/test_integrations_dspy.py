"""The metric under DSPy's own evaluator and optimisers. Every model is a script."""

import dspy
import pytest
from dspy.utils import DummyLM

from integrating import FILES, MISSING, OPEN, PRESENT, VARIES, breaks, says
from judge import InputError, Judge
from judge.integrations.dspy import JudgeMetric, MetricStopped
from judge.integrations.number import NoScore
from judge.models.scripted import ScriptedModel
from loopback import prompt_of

FLAT, WAVY = FILES["tides.py"], "def height(hour):\n    return abs(6 - hour % 12)\n"


def on_code(model=None, **more):
    def answer(body):
        wavy = "hour % 12" in prompt_of(body)
        return (says("pass", "hour % 12") if wavy else says("fail", "return 0.25"))(body)

    judge = more.pop("judge", None) or Judge(ScriptedModel(model or answer))
    return JudgeMetric([VARIES], text="code", text_as="tides.py", judge=judge, **more)


def examples(*wishes):
    return [dspy.Example(wish=wish).with_inputs("wish") for wish in wishes]


@pytest.fixture
def lm():
    with dspy.context(lm=DummyLM({"a lake": {"code": FLAT}, "a sea": {"code": WAVY}})):
        yield dspy.settings.lm


def test_the_work_may_be_a_folder_or_files_and_the_task_the_examples_own(make_workspace):
    gold, rules = dspy.Example(task=[PRESENT, MISSING, OPEN, "`tides.py` exists."]), Judge("rules")
    pred = dspy.Prediction(path=str(make_workspace(FILES).root), made=FILES | {"../LICENSE": "MIT"})
    in_folder = JudgeMetric(folder="path", judge=rules)(gold, pred)
    as_files = JudgeMetric(files="made", judge=rules, unknown="pass")(gold, pred)
    assert (in_folder.score, as_files.score) == (0.5, 0.75)
    assert MISSING in in_folder.feedback and "'../LICENSE'" in as_files.feedback
    assert JudgeMetric(folder="path", judge=rules)(gold, dspy.Prediction(path="")).score == 0


def test_plain_text_can_pass_on_what_it_says():
    judge = Judge(ScriptedModel(says("pass", "moon")))
    metric = JudgeMetric(["The cause of tides is named."], text="answer", judge=judge)
    assert metric(None, dspy.Prediction(answer="The moon pulls at the sea.")).score == 1


def test_evaluate_gives_the_mean(lm):
    evaluate = dspy.Evaluate(devset=examples("a lake", "a sea"), metric=on_code(), num_threads=2)
    assert evaluate(dspy.Predict("wish -> code")).score == 50
    assert len(lm.history) == 2


@pytest.mark.parametrize("threads", [1, 2])
def test_evaluate_cannot_turn_an_error_into_zero_unless_asked_to(lm, threads):
    evaluate = dspy.Evaluate(devset=examples("a sea"), num_threads=threads)
    with pytest.raises(MetricStopped, match="timed out") as raised:
        evaluate(dspy.Predict("wish -> code"), metric=on_code(breaks))
    assert isinstance(raised.value.__cause__, NoScore)
    assert not evaluate(dspy.Predict("wish -> code"), on_code(breaks, stop_on_error=False)).score


def test_bootstrapping_keeps_only_what_passes(lm):
    optimiser = dspy.BootstrapFewShot(metric=on_code(), max_labeled_demos=0)
    tuned = optimiser.compile(dspy.Predict("wish -> code"), trainset=examples("a lake", "a sea"))
    assert [demo.wish for demo in tuned.demos] == ["a sea"]


def test_the_judges_calls_stay_out_of_the_optimisers_trace(lm):
    # This memory has the requirements judged in the caller's own thread.
    model = ScriptedModel(says("fail", "return 0.25"))
    metric = on_code(judge=Judge(model, modules={"memory": "experimental-verdicts"}))
    with dspy.context(trace=[]):
        graded = metric(None, dspy.Prediction(code=FLAT), dspy.settings.trace)
        assert model.requests and dspy.settings.trace == lm.history == []
    assert "tides.py:2" in graded.feedback


def test_gepa_learns_from_the_feedback():
    class Writer(dspy.Module):
        def __init__(self):
            self.write = dspy.Predict("wish -> code")

        def forward(self, wish):
            told = "Use the hour" in self.write.signature.instructions
            return self.write(wish="a sea" if told else wish)

    reflection = DummyLM([{"new_instruction": "```\nUse the hour.\n```"}] * 5)
    optimiser = dspy.GEPA(
        on_code(), max_metric_calls=4, reflection_lm=reflection, reflection_minibatch_size=1
    )
    with dspy.context(lm=DummyLM({"a lake": {"code": FLAT}, "a sea": {"code": WAVY}})):
        tuned = optimiser.compile(Writer(), trainset=examples("a lake"))
    assert "Use the hour" in tuned.write.signature.instructions
    assert "Repair notes" in str(reflection.history[0]) and "tides.py:2" in str(reflection.history)


def test_a_slip_in_the_settings_is_no_zero_either():
    with pytest.raises(InputError, match="name the field"):
        JudgeMetric([PRESENT], judge=Judge("rules"))
    with pytest.raises(MetricStopped, match="has no code, only answer"):
        on_code()(None, dspy.Prediction(answer=FLAT))
    with pytest.raises(MetricStopped, match="is a list, not text"):
        on_code()(None, dspy.Prediction(code=[FLAT]))
