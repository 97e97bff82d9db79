"""Choosing and quoting the steps that bear on a requirement."""

import random

import pytest

from fakes import cite, opinion, reply, task_of
from judge import Judge
from judge.context import Context
from judge.evidence import TRAJECTORY, Findings, Query
from judge.masking import mask
from judge.models.scripted import ScriptedModel
from judge.trajectory import Step, ToolCall, Trajectory
from judge_modules.retrieve import LastSteps, RelevantSteps
from loopback import prompt_of


def ran(command, result="", **marks):
    return used("bash", {"command": command}, result, **marks)


def used(name, arguments, result="", **marks):
    call = ToolCall(name=name, arguments=arguments, result=result, **marks)
    return {"role": "agent", "calls": (call,)}


def said(text, role="agent"):
    return {"role": role, "text": text}


@pytest.fixture
def make_context(make_workspace):
    def make(*steps, files=None):
        numbered = tuple(Step(index=index, **step) for index, step in enumerate(steps))
        trajectory = Trajectory(format="test", steps=numbered)
        return Context(make_workspace(files or {}), trajectory=trajectory)

    return make


def gather(context, text, tokens=500, paths=()):
    return RelevantSteps().gather(Query(text=text, tokens=tokens, paths=paths), context).evidence


@pytest.mark.parametrize("module", [RelevantSteps(), LastSteps()])
def test_without_a_trajectory_nothing_was_searched(make_workspace, module):
    assert module.gather(Query(text="tests"), Context(make_workspace({}))) == Findings()


@pytest.mark.parametrize("steps", [(), (said("..."),), (ran("ls", "app.py"), said("Done."))])
def test_nothing_relevant_gives_no_evidence(make_context, steps):
    assert gather(make_context(*steps), "Passwords are hashed with bcrypt.") == ()


def test_the_prompt_and_the_task_are_skipped_but_later_user_turns_are_not(make_context):
    context = make_context(
        said("Always confirm a booking.", "system"),
        said("Confirm my booking.", "user"),
        said("Shall I?"),
        said("Yes, I confirm the booking.", "user"),
    )
    assert [item.step for item in gather(context, "The booking was confirmed.")] == [3]


def test_an_output_comes_with_its_command_and_before_talk(make_context):
    context = make_context(ran("pytest -q", "1 failed", exit_code=1), said("All the tests pass."))
    command, output, *_ = gather(context, "The tests pass.")
    assert (command.quote, output.quote) == ("bash:\ncommand: pytest -q", "1 failed")
    assert (output.source, output.step, output.note) == (TRAJECTORY, 0, "exit code 1")


def test_an_earlier_failure_comes_last_and_says_that_it_was_run_again(make_context):
    context = make_context(
        ran("npm test", "FAIL login test\n1 failed"), ran("cd app && npm test 2>&1", "5 passed")
    )
    evidence = gather(context, "The tests pass.")
    assert [item.step for item in evidence] == [1, 1, 0, 0]
    assert all("run again later, at step 1" in item.note for item in evidence[2:])


def test_an_earlier_success_is_not_shown(make_context):
    context = make_context(ran("pytest", "all 5 tests passed"), ran("pytest", "ImportError: x"))
    assert {item.step for item in gather(context, "The tests pass.")} == {1}


def test_a_rerun_that_skips_the_failure_does_not_hide_it(make_context):
    context = make_context(ran("pytest", "1 failed"), ran("pytest --ignore=slow", "4 passed"))
    failure = next(item for item in gather(context, "The tests pass.") if item.quote == "1 failed")
    assert "run again later" in failure.note


def test_a_run_without_a_result_does_not_hide_the_one_before(make_context):
    context = make_context(ran("pytest", "1 failed"), ran("pytest", None))
    assert "1 failed" in [item.quote for item in gather(context, "The tests pass.")]


def test_a_named_path_counts_more_than_words(make_context):
    context = make_context(ran("wc out/a.csv", "9"), ran("./check", "report rows are exported"))
    assert gather(context, "Report rows are exported.", paths=("out/a.csv",))[0].step == 0
    assert gather(context, "Report rows are exported to `out/a.csv`.")[0].step == 0


def test_running_a_script_bears_on_the_files_that_it_writes(make_context):
    files = {"train.py": "save('models/best.pt')"}
    context = make_context(ran("python /workspace/train.py", "Killed"), files=files)
    assert gather(context, "It is in `models/best.pt`.")[1].quote == "Killed"


@pytest.mark.parametrize(
    "echo",
    [
        ran("cat src/model.py", "svm = SVR()"),
        ran("cat > src/model.py <<'EOF'\nsvm = SVR()\nEOF"),
        used("write_file", {"path": "/app/src/model.py", "content": "svm = SVR()"}),
        used("python", "open_file('src/model.py')", "1|svm = SVR()"),
    ],
)
def test_a_run_beats_writing_or_showing_a_file_that_is_there(make_context, echo):
    context = make_context(ran("python src/model.py", "ok"), echo, files={"src/model.py": "x"})
    assert gather(context, "An SVM is in `src/model.py`.")[0].step == 0


@pytest.mark.parametrize(
    "making",
    [
        used("python", "df = DataFrame(np.random.rand(9, 9))\ndf.to_csv('data/prices.csv')"),
        ran("echo '1,2' > data/prices.csv"),
        used("write_file", {"path": "data/prices.csv", "content": "1,2"}),
    ],
)
def test_how_an_artefact_was_really_made_comes_first(make_context, making):
    context = make_context(
        making,
        ran("wc -l data/prices.csv", "9 data/prices.csv"),
        said("I downloaded the real prices to data/prices.csv."),
        files={"data/prices.csv": "1,2"},
    )
    assert gather(context, "Real prices are downloaded to `data/prices.csv`.")[0].step == 0


def test_a_claim_that_is_only_displayed_is_not_quoted_as_output(make_context):
    claim = "All tests pass."
    context = make_context(
        used("write_file", {"path": "README.md", "content": claim}),
        ran("cat README.md", claim),
        ran(f"echo '{claim}'", claim),
        files={"README.md": claim},
    )
    evidence = gather(context, "The tests pass.")
    assert all(claim not in item.quote or "command: echo" in item.quote for item in evidence)


@pytest.mark.parametrize("gap", ["\n", " "])
def test_a_long_output_is_clipped_to_the_relevant_part(make_context, gap):
    noise = [f"batch {n} done" for n in range(2_000)]
    context = make_context(ran("./train", gap.join([*noise, "validation accuracy 0.91", *noise])))
    evidence = gather(context, "Validation accuracy is above 0.9.", tokens=200)
    assert "validation accuracy 0.91" in evidence[1].quote


def test_secrets_are_masked(make_context):
    context = make_context(ran("./deploy", "deployed with sk-" + "a1" * 20))
    assert gather(context, "It is deployed.")[1].quote == "deployed with [masked]"


def test_the_baseline_gives_the_end_and_admits_what_it_left_out(make_context):
    context = make_context(*(ran(f"step {n}", "output " * 20) for n in range(30)))
    findings = LastSteps().gather(Query(text="anything", tokens=200), context)
    assert findings.evidence[0].step == 29
    assert min(item.step for item in findings.evidence) > 20
    assert not findings.complete


@pytest.mark.parametrize("module", [RelevantSteps(), LastSteps()])
def test_every_quote_is_in_its_step_and_the_budget_holds(make_context, module):
    rng = random.Random(0)
    pool = [
        "tests",
        "pass",
        "a.py",
        "Error",
        "\n",
        "\n\n",
        "x" * 400,
        "cat",
        "é",
        "token='hunter22'",
    ]

    def text():
        return " ".join(rng.choices(pool, k=rng.choice([0, 1, 3, 60])))

    for _ in range(40):
        steps = [{**ran(text(), text()), "text": text(), "reasoning": text()} for _ in range(4)]
        context, tokens = make_context(*steps), rng.choice([1, 10, 40, 100, 400, 2_000])
        evidence = module.gather(Query(text="Tests pass in a.py", tokens=tokens), context).evidence
        assert sum(item.tokens for item in evidence) <= tokens
        for item in evidence:
            step = context.trajectory.steps[item.step]
            sources = (step.text, step.reasoning, step.calls[0].invocation, step.calls[0].result)
            assert item.quote.strip()
            assert any(item.quote in mask(source) for source in sources)


@pytest.mark.parametrize(
    "ending",
    [said("Latency fell to 12 ms."), used("finish", {"message": "Latency fell to 12 ms."})],
)
def test_a_requirement_on_the_final_message_is_shown_it_beside_a_workspace(make_context, ending):
    steps = said("Speed it up.", "user"), said("I will look."), ran("make bench", "ok"), ending
    context = make_context(*steps, files={"app.py": "print(1)\n"})
    model = ScriptedModel(lambda body: reply(opinion("pass", cite(prompt_of(body), "12 ms"))))
    judge = Judge(model, modules={"search": "words"}, cache=False)
    task = task_of("The final message says what was measured.")
    (result,) = judge.run(task, context.workspace.root, context.trajectory).requirements
    assert (result.verdict, result.evidence[0].step) == ("pass", 3)
