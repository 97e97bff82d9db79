"""The scorer in real evaluations, on Inspect's mock model and local sandbox."""

import inspect_ai
import pytest
from inspect_ai.dataset import Sample
from inspect_ai.log import read_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.solver import generate, use_tools
from inspect_ai.tool import tool
from inspect_ai.util import registry_create, sandbox

from integrating import FILES, MISSING, OPEN, PRESENT, VARIES, saw, says
from judge import InputError, Result
from judge.integrations.inspect import judge_scorer
from loopback import Loopback

MOCK = "mockllm/model"


@tool
def shell():
    async def execute(command: str):
        """Run a command.

        Args:
            command: What to run.
        """
        return (await sandbox().exec(["sh", "-c", command])).stdout

    return execute


def agent(messages, tools, *others):
    """Runs its prompt as a command. Given its usage, the mock model downloads no tokenizer."""
    if tools and len(messages) == 1:
        output = ModelOutput.for_tool_call(MOCK, "shell", {"command": messages[0].text})
    else:
        output = ModelOutput.from_content(MOCK, "Done.")
    output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
    return output


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)

    def run(samples, scorer, boxed=False):
        more = {"solver": [use_tools(shell()), generate()], "sandbox": "local"} if boxed else {}
        task = inspect_ai.Task(dataset=samples, scorer=scorer, fail_on_error=False, **more)
        model = get_model(MOCK, custom_outputs=agent, memoize=False)
        [log] = inspect_ai.eval(task, model=model, display="none", log_realtime=False)
        return read_eval_log(log.location)

    return run


def score_of(sample):
    [score] = sample.scores.values()
    return score


def test_samples_have_their_own_work_and_a_broken_judge_scores_nothing(evaluate, make_workspace):
    def answer(body):
        return "no verdict" if "moon" in str(body) else says("fail", "return 0.25")(body)

    root = str(make_workspace(FILES).root)
    tasks = [[PRESENT, VARIES], ["`tides.py` follows the moon."], None]
    samples = [Sample("Build it.", metadata={"task": t, "workspace": root}) for t in tasks]
    with Loopback(answer) as server:
        log = evaluate(samples, judge_scorer(model="m", base_url=server.url))
    good, broken, bare = log.samples
    assert score_of(good).value == log.results.scores[0].metrics["mean"].value == 0.5
    assert "2 | return 0.25" in score_of(good).explanation
    assert Result(**score_of(good).metadata["result"])["R2"].evidence[-1].lines == (2, 2)
    assert not broken.scores and "the judge broke on R1" in broken.error.message
    assert not bare.scores and 'metadata["task"]' in bare.error.message


def test_work_is_copied_out_of_the_sandbox_and_kept_for_scoring_again(evaluate, tmp_path):
    (tmp_path / "licence").write_text("MIT")
    (tmp_path / "task.md").write_text(f"- {PRESENT}\n- {MISSING}\n")
    commands = [
        f"echo Tides > README.md; ln -s {tmp_path}/licence LICENSE",
        "echo MIT > LICENSE; ln LICENSE README.md; mkdir .venv; truncate -s 200M .venv/big",
        "truncate -s 200M big",
    ]
    scorer = judge_scorer("task.md", from_sandbox=".", keep="kept", model="rules")
    log = evaluate([Sample(command) for command in commands], scorer, boxed=True)
    assert [score_of(sample).value for sample in log.samples[:2]] == [0.5, 1]
    assert "over 100 MB" in log.samples[2].error.message

    del log.samples[2]
    other = {"task": [MISSING, OPEN], "from_sandbox": ".", "model": "rules", "unknown": "pass"}
    again = {"action": "overwrite", "display": "none", "model": MOCK}
    by_name = registry_create("scorer", "judge/judge_scorer", keep="kept", **other)
    scored = inspect_ai.score(log, by_name, **again)
    assert [score_of(sample).value for sample in scored.samples] == [0.5, 1]
    with pytest.raises(Exception, match="no copy of its work was kept"):
        inspect_ai.score(log, judge_scorer(**other), **again)


def test_the_transcript_is_the_trajectory_and_the_target_is_withheld(evaluate):
    sample = Sample(f"echo {'ebb ' * 100}; echo neap tide", target="the secret answer")
    with Loopback(saw(1, "neap tide")) as server:
        scorer = judge_scorer(["The agent ran echo."], model="m", base_url=server.url)
        log = evaluate([sample], scorer, boxed=True)
        again = inspect_ai.score(log, scorer, action="overwrite", display="none", model=MOCK)
    live, later = (Result(**score_of(one.samples[0]).metadata["result"]) for one in (log, again))
    assert live["R1"].verdict == "pass" and live["R1"].evidence[0].source == "trajectory"
    assert later["R1"].evidence == live["R1"].evidence
    assert "ebb " * 90 in str(server.requests)
    assert (len(server.requests), "secret answer" in str(server.requests)) == (1, False)


@pytest.mark.parametrize(
    "wrong", [{"unknown": "zero"}, {"keep": "k"}, {"workspace": "w", "from_sandbox": "."}]
)
def test_wrong_settings_are_refused_before_any_sample_runs(wrong):
    with pytest.raises(InputError):
        judge_scorer([PRESENT], model="rules", **wrong)
