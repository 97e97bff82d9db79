"""What a snapshot keeps of the work, and what it answers in the work's place."""

import random

import pytest

from fakes import Gathers, Says, task_of
from judge import Context, Evidence, Findings, Judge, Trajectory, Workspace
from judge.hearing import Docket, Sitting
from judge.snapshot import Snapshot, take_snapshot
from judge.snapshot.restored import Gaps, NotStored, Restored
from judge.trajectory import Step, ToolCall
from judge.verification import verify

SECRET = "hunter2hunter2hunter2"
LONG = "".join(f"x{n} = {n}\n" for n in range(1, 1_001))


class Keeps(Docket):
    def enter(self, hearing):
        self.hearing, self.snapshot = hearing, take_snapshot(hearing.case, hearing.context)


def heard(root, *evidence, run=None):
    """The snapshot, read back from JSON, of a verdict that found and cites this evidence."""
    finds = Gathers(lambda: Findings(evidence=evidence))
    off = dict.fromkeys(("locate", "search", "retrieve", "plan", "memory"), "off")
    judge = Judge("rules", modules=off | {"read": finds, "check": Says("fail", evidence)})
    docket = Keeps()
    judge.hear(task_of("It works."), judge.preparation.open(root, run), Sitting(docket=docket))
    read = Snapshot.model_validate_json(docket.snapshot.model_dump_json())
    assert set(read.attachments) == set(docket.snapshot.attached)
    return read.model_copy(update={"attached": docket.snapshot.attached}), docket.hearing


def restored(snapshot):
    return Restored(snapshot).within(Context(Workspace(None)), Gaps())


def line(path, number, quote):
    return Evidence(source=path, lines=(number, number), quote=quote)


def test_a_quote_is_shown_among_its_neighbours_and_the_rest_is_not_kept(make_workspace):
    quote = line("a.py", 500, "x500 = 500")
    snapshot, _ = heard(make_workspace({"a.py": LONG, "b.py": "other = 1\n"}).root, quote)
    around = snapshot.around(quote)
    assert (around.first_line, around.marked, len(around.lines)) == (494, (6, 7), 13)
    assert around.lines[6] == "x500 = 500"
    assert snapshot.around(line("a.py", 900, "x900")) is None
    assert snapshot.around(line("a.py", 500, "never written")) is None
    assert len(snapshot.model_dump_json()) < 4_000


def test_what_was_not_kept_is_never_taken_for_empty(make_workspace):
    root = make_workspace({"a.py": LONG, "b.py": "other = 1\n"}).root
    context = restored(heard(root, line("a.py", 500, "x500 = 500"))[0])
    lines = context.workspace.document("a.py").lines
    assert (list(context.workspace.files), len(lines)) == (["a.py", "b.py"], 1_000)
    assert verify(line("a.py", 900, "x900"), context) is None
    for reach in (
        lambda: list(lines),
        lambda: lines[0],
        lambda: context.workspace.document("b.py"),
        lambda: context.workspace.open("a.py").read(),
    ):
        with pytest.raises(NotStored):
            reach()


def test_steps_are_shown_in_context_and_no_secret_is_kept(make_workspace):
    output = "".join(f"row {n}\n" for n in range(5_000))
    call = ToolCall(name="bash", arguments={"cmd": "make", "password": SECRET}, result=output)
    steps = (Step(index=0, role="agent", text=f"token = '{SECRET}'", calls=(call,)),)
    step = Evidence(source="trajectory", step=0, quote="row 2500\nrow 2501")
    root = make_workspace({"a.py": f"password = '{SECRET}'\nrun()\n"}).root
    snapshot, _ = heard(
        root, step, line("a.py", 2, "run()"), run=Trajectory(format="test", steps=steps)
    )
    around = snapshot.around(step)
    assert (around.first_line, around.lines[0], around.marked) == (None, "row 2494", (6, 8))
    assert SECRET not in snapshot.model_dump_json() + repr(snapshot.attached)
    assert len(snapshot.model_dump_json()) < 4_000
    assert verify(step, restored(snapshot)).kind == "output"


def test_code_is_told_from_comments_as_in_the_work_itself(make_workspace):
    """Masking and cutting a line both move its comment."""
    chance = random.Random(6)
    starts = ("", f"password = '{SECRET * 3}'; ", "token = 'abc123'; ", f"s = '{'a' * 3_000}'; ")
    rows = [f"{chance.choice(starts)}call{n}()  # remark{n} here" for n in range(30)]
    quotes = [
        line("a.py", n + 1, chance.choice((f"call{n}()", f"remark{n} here"))) for n in range(30)
    ]
    snapshot, hearing = heard(make_workspace({"a.py": "\n".join(rows)}).root, *quotes)
    context = restored(snapshot)
    kinds = [verify(quote, context).kind for quote in quotes]
    assert kinds == [verify(quote, hearing.context).kind for quote in quotes]
    assert kinds == ["code" if "call" in quote.quote else "comment" for quote in quotes]


@pytest.mark.parametrize("arguments", [f"export API_KEY={SECRET}", {"cmd": f"DB_PASS={SECRET}"}])
def test_a_secret_at_the_start_of_a_command_is_not_kept(make_workspace, arguments):
    steps = (Step(index=0, role="agent", calls=(ToolCall(name="bash", arguments=arguments),)),)
    quote = Evidence(source="trajectory", step=0, quote="bash:")
    run = Trajectory(format="test", steps=steps)
    stored = heard(make_workspace({"a.py": "run()\n"}).root, quote, run=run)[0].model_dump_json()
    assert "=[masked]" in stored and SECRET not in stored
