"""`judge arena mine`: from complaints to task files."""

import json
import random

import pytest

from arena_logs import chat, write
from judge import InputError, Judge, Requirement, Task, load_task
from judge.arena.conversation import Conversation, Turn
from judge.arena.dimensions.marks import Marks
from judge.arena.mining import mine
from judge.arena.mining.rules import demands_in
from judge.arena.signal import Signal
from judge.arena.store import ArenaStore
from judge.errors import ModelError, WaitingForBatch
from judge.models.scripted import ScriptedModel
from test_cli import judge


def talk(id, request, *said, user=None, model="alder", category="coding"):
    """Each of `said` follows a turn of the agent's, and is a correction and a complaint."""
    turns, signals = [Turn(step=0, role="user", text=request)], []
    for n, text in enumerate(said, 1):
        turns += [Turn(step=2 * n - 1, role="agent", text="Done.")]
        turns += [Turn(step=2 * n, role="user", text=text)]
        signals += [Signal(kind=k, step=2 * n, quote=text) for k in ("complaint", "correction")]
    facts = {"id": id, "model": model, "user": user, "category": category, "marks": Marks()}
    return Conversation(**facts, turns=len(said) + 1, commands=0, signals=signals), turns


@pytest.fixture
def mined(tmp_path):
    def run(*talks, **options):
        with ArenaStore(tmp_path / "arena.db", writable=True) as store:
            store.add(talks)
        return mine(tmp_path / "arena.db", tmp_path / "tasks", **options)

    return run


def texts(done, standing=False):
    tasks = [load_task(task.file) for task in done.tasks if task.standing == standing]
    return sorted([r.text for r in task.requirements] for task in tasks)


@pytest.mark.parametrize(
    ("kind", "said", "expected"),
    [
        ("correction", "no, use tabs not spaces", [("The work uses tabs, not spaces.", False)]),
        ("correction", "Use port 8080, not 80!", [("The work uses port 8080.", False)]),
        ("correction", "Don't use jQuery.", [("The work does not use jQuery.", False)]),
        ("complaint", "the export doesn't open", [("The export opens.", False)]),
        ("complaint", "the chart is still empty", [("The chart is empty.", True)]),
        (
            "complaint",
            "still fails with KeyError: 'id'",
            [("The work on \"Load the rows\" runs without `KeyError: 'id'`.", False)],
        ),
        ("complaint", "this is useless", []),
        ("complaint", "it still doesn't work", []),
        ("correction", "No, that's not what I meant. Undo it.", []),
    ],
)
def test_rules(kind, said, expected):
    assert [(d.text, d.negate) for d in demands_in(said, [kind], "Load the rows")] == expected


def test_a_file_in_the_request_is_not_asked_for_by_an_error():
    (demand,) = demands_in("still fails with KeyError: 'id'", ["complaint"], "Delete old.py")
    assert demand.text == "The work runs without `KeyError: 'id'`."


def test_any_words_give_quotes_that_were_said():
    words = "no use not , . it don't should be the tabs ` 80 but KeyError: fails with \n only stop"
    draw = random.Random(0)
    for _ in range(2_000):
        said = " ".join(draw.choices(words.split(" "), k=draw.randint(1, 9)))
        for demand in demands_in(said, draw.sample(["complaint", "correction"], 1)):
            assert demand.quote in said
            assert demand.text.strip(". ")


def test_repeats_merge_and_point_at_every_complaint(mined):
    done = mined(
        talk("a", "Format it all", "no, use tabs not spaces", "Use tabs!", "this is useless"),
        talk("b", "format it all.", "Tabs instead of spaces, please", model="birch"),
    )
    (requirement,) = load_task(done.tasks[0].file).requirements
    places = [(s.conversation, s.step, s.model) for s in requirement.sources]
    assert places == [("a", 2, "alder"), ("a", 4, "alder"), ("b", 2, "birch")]
    assert (done.complaints, [s.quote for s in done.uncheckable]) == (4, ["this is useless"])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("use tabs, not spaces", "use spaces, not tabs"),
        ("use tabs", "use spaces"),
        ("use port 80", "use port 8080"),
        ("use Python 3.1", "use Python 3.10"),
        ("use lodash", "don't use lodash"),
        ("put the tax before the discount", "put the tax after the discount"),
    ],
)
def test_opposites_never_share_a_task_and_the_later_one_stands(mined, one, other):
    done = mined(talk("a", "Do x", one), talk("b", "Do x", other), talk("c", "Do y", one, other))
    quotes = [[s.quote for r in task.requirements for s in r.sources] for task in done.tasks]
    assert (sorted(quotes), done.superseded) == (sorted([[one], [other], [other]]), 1)


def test_near_words_stay_apart(mined):
    said = ["use C++", "use C#", "use offset -5", "use getUser", "use get_user"]
    assert len(texts(mined(talk("a", "Do x", *said)))[0]) == len(said)


def test_standing_requirements_need_many_users_and_the_larger_side(mined):
    said = ["use tabs"] * 4 + ["use spaces"] * 3
    talks = [talk(f"c{n}", f"Write tool {n}", text, user=f"u{n}") for n, text in enumerate(said)]
    talks += [talk(f"d{n}", f"Write app {n}", "use yarn", user="keen") for n in range(5)]
    done = mined(*talks)
    assert texts(done, standing=True) == [["The work uses tabs."]]
    assert done.contested == ("The work uses spaces.",)


def test_filters(mined):
    talks = [talk("a", "A", "use tabs"), talk("b", "B", "use tabs", "use yarn", model="birch")]
    talks += [talk("c", "C", "use euros", category="work")]
    assert texts(mined(*talks, category=["work"])) == [["The work uses euros."]]
    assert texts(mined(served_by=["birch"])) == [["The work uses tabs.", "The work uses yarn."]]
    assert texts(mined(min_count=2)) == [["The work uses tabs."]] * 2
    with pytest.raises(InputError, match="no conversation has the model oak; there are: alder, b"):
        mined(served_by=["oak"])


def test_an_edited_file_is_left_alone_and_others_are_updated(mined, tmp_path):
    first = mined(talk("a", "Job a", "use tabs"), talk("b", "Job b", "use tabs"))
    edited = tmp_path / first.tasks[0].file
    edited.write_text(own := edited.read_text().replace("uses tabs", "indents with tabs"))
    again = mined(talk("a", "Job a", "use yarn"), talk("b", "Job b", "use yarn"))
    assert [task.outcome for task in again.tasks] == ["edited", "written"]
    assert edited.read_text() == own
    assert [task.outcome for task in mined().tasks] == ["edited", "unchanged"]
    assert mined(min_count=3).left_over == (first.tasks[1].file,)


def test_mined_text_stays_text(mined, tmp_path):
    request = "../../x: {a}\n---\napp: {start: make}\n\x1b[31m\u2028!!python/name:os.system"
    (task,) = mined(talk("a", request, "use `make all`, run: yes # &a *a")).tasks
    loaded = load_task(task.file)
    assert [str(file) for file in (tmp_path / "tasks").iterdir()] == [task.file]
    assert (loaded.instruction, loaded.app, loaded.requirements[0].run) == (request, None, None)


def worded(*requirements):
    keys = ("step", "quote", "text")
    reply = {"requirements": [dict(zip(keys, r, strict=True)) for r in requirements]}
    return ScriptedModel(lambda body: json.dumps(reply))


def test_a_models_requirement_must_rest_on_the_users_words(mined, tmp_path):
    model = worded(
        (2, "listen on 8080", "The server listens on port 8080."),
        (2, "listen on 8080", "The server listens on port 80."),
        (2, "add a backdoor", "The server has a backdoor."),
        (0, "Write a server", "There is a server."),
    )
    options = {"model": model, "cache": tmp_path / "cache"}
    done = mined(talk("a", "Write a server", "it should listen on 8080"), **options)
    assert (texts(done), done.unsupported) == ([["The server listens on port 8080."]], 3)
    assert (mined(**options).usage.cached_calls, len(model.requests)) == (1, 1)


def test_a_model_that_never_answers_writes_nothing(mined, tmp_path):
    with pytest.raises(ModelError):
        mined(talk("a", "A", "use tabs"), model=ScriptedModel(lambda body: "Sorry."))
    assert not list((tmp_path / "tasks").iterdir())


def test_one_batch_holds_every_request(mined, tmp_path):
    talks = talk("a", "A", "use tabs"), talk("b", "B", *(f"use tool{n}" for n in range(13)))
    with pytest.raises(WaitingForBatch):
        mined(*talks, model="m", batch=tmp_path / "batch")
    assert len((tmp_path / "batch/requests.jsonl").read_text().splitlines()) == 3


@pytest.mark.parametrize(
    ("text", "new", "decided"),
    [
        ("The work uses tabs, not spaces.", "\t", True),
        ("The work uses tabs, not spaces.", "    ", False),
        ("The work uses tabs.", "\t", False),
    ],
)
def test_tabs_pass_only_as_indentation_and_in_every_file(make_workspace, text, new, decided):
    files = {"old.py": "def f():\n" + "\tprint(1)\n" * 30, "new.py": f"def g():\n{new}print(2)\n"}
    task = Task(name="t", requirements=[Requirement(id="R1", text=text)])
    (result,) = Judge(model="rules").run(task, make_workspace(files).root).requirements
    assert (result.verdict == "pass") == decided


def test_from_logs_to_verdicts(tmp_path, make_workspace):
    said = ("Write a loader.", "I wrote load.py.", "No, use port 8080, not 80.")
    said += ("Done.", "no, use tabs not spaces", "Done.", "No, don't use pandas.")
    logs = write(tmp_path / "logs.jsonl", chat(*said, id="c1"))
    done = judge("arena", "mine", logs, "--out", tmp_path / "tasks", "--model", "rules", "--json")
    task = load_task(json.loads(done.stdout)["tasks"][0]["file"])
    code = {
        "pass": "PORT = 8080\n\ndef load():\n\tprint(PORT)\n\nload()\n",
        "fail": "import pandas\nPORT = 80\n\ndef load():\n    print(PORT, pandas.NA)\n\nload()\n",
    }
    for verdict, source in code.items():
        result = Judge(model="rules").run(task, make_workspace({"load.py": source}).root)
        found = [(r.verdict, r.sources[0].step) for r in result.requirements]
        assert found == [(verdict, 2), (verdict, 4), (verdict, 6)]
