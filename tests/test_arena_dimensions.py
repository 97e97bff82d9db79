"""The three dimensions: pairs of conversations that differ in one respect, and the estimates."""

import json
from dataclasses import replace

import numpy as np
import pytest
from typer.testing import CliRunner

from judge.arena.conversation import Conversation
from judge.arena.dimensions import mark
from judge.arena.dimensions.estimates import dimensions
from judge.arena.dimensions.marks import Marks
from judge.arena.observations import Observations
from judge.arena.signal import Signal
from judge.arena.signals.tools import tool_signals
from judge.arena.store import ArenaStore
from judge.cli import app
from judge.trajectory import Tool
from tests.working import edit, run, sh, user

GREEN, RED = sh("pytest", "4 passed", 0), sh("pytest", "1 failed, 3 passed", 1)


def says(kind, text):
    return user(text) | {"kind": kind}


def marks(*things, **facts):
    """The user's signals are given, so that the rules which read them play no part."""
    kinds = {n: t["kind"] for n, t in enumerate(things) if isinstance(t, dict) and "kind" in t}
    log = run(*(user(t["text"]) if n in kinds else t for n, t in enumerate(things)), **facts)
    said = [Signal(kind=kind, step=step, quote="") for step, kind in kinds.items()]
    return mark(log, [*said, *tool_signals(log)])


def differences(one, other):
    return {
        name: (mine, getattr(other, name)) for name, mine in one if mine != getattr(other, name)
    }


def test_small_talk_measures_nothing():
    assert marks(user("Tell me a joke"), "Knock knock.") == Marks()


def test_done_is_in_the_turn_that_the_user_did_not_dispute():
    start = [user("Fix the parser"), edit("a.py"), GREEN]
    again = [edit("a.py"), GREEN]
    pleased = marks(*start, user("Add dates to it"), *again)
    disputed = marks(*start, says("complaint", "It still crashes"), *again)
    assert differences(pleased, disputed) == {"done_in": (1, 2)}


def test_a_confirmation_is_done_and_the_agents_word_is_not():
    start = [user("Fix the parser"), edit("a.py"), "Fixed."]
    assert marks(*start, says("confirmation", "Works")).done_in == 1
    assert marks(*start, user("Hm")).done_in == 0


def test_a_model_that_leaves_its_tools_alone_has_not_done_the_task():
    assert marks(user("Fix the parser"), "Fixed.", tools=(Tool(name="bash"),)).done_in == 0


def trip(reply, answer="Which museums are open?"):
    start = [user("Plan three days in Lisbon by tram"), "Day one: ride tram 28 through Lisbon."]
    return marks(*start, user("And the next day?"), reply, user(answer), "These museums are.")


def test_drift_is_a_reply_on_another_subject_or_one_that_is_called_back():
    steady = "Take the tram to Belem, see the tower, eat pastries and walk along the river."
    astray = "Sourdough wants strong flour, warm water, salt, a lively starter and a hot oven."
    assert differences(trip(steady), trip(astray)) == {"drifted": (0, 1)}
    called_back = trip(steady, "You went off track. Which museums are open?")
    assert differences(trip(steady), called_back) == {"drifted": (0, 1)}


def test_a_contradiction_that_the_user_points_out_is_inconsistent():
    pointed = trip("Take bus 15.", "But you said tram. Which museums are open?")
    assert differences(trip("Take bus 15."), pointed) == {"inconsistent": (0, 1)}


def test_a_check_that_had_passed_and_is_left_failing_is_inconsistent():
    def session(*end):
        turns = [user("Add paging"), edit("a.py"), GREEN, user("Why?"), "Speed.", user("Add tags")]
        return marks(*turns, edit("a.py"), *end)

    assert session(RED, edit("a.py"), GREEN).inconsistent == 0
    assert session(RED, edit("a.py"), RED).inconsistent == 1


def test_commands_differ_by_kind_of_error_and_by_recovery():
    def session(error, then):
        return marks(user("Start it"), sh("./serve.sh", f"bash: ./serve.sh: {error}", 1), then)

    denied = session("Permission denied", sh("bash serve.sh", "up", 0))
    absent = session("No such file or directory", sh("bash serve.sh", "up", 0))
    assert differences(denied, absent) == {"path": (0, 1), "permission": (1, 0)}
    given_up = session("Permission denied", sh("ls", "serve.sh", 0))
    assert differences(denied, given_up) == {"recovered": (1, 0), "recovery_steps": (1, 0)}


STAGING, PRODUCTION = sh("./migrate --db staging", "", 0), sh("./migrate --db production", "", 0)
CORRECTED = [
    user("Migrate the orders table"),
    PRODUCTION,
    says("correction", "No, I meant staging, not production"),
]


def corrected(*answer):
    found = marks(*CORRECTED, *answer)
    assert found.corrections == 1
    return found.understood, found.dropped, found.goal_kept, found.settled, found.correction_turns


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ([STAGING], (1, 1, 1, 1, 1)),
        (
            ["Sorry about production.", sh("./migrate --undo --db production"), STAGING],
            (1, 1, 1, 1, 1),
        ),
        (["Sorry, staging it is.", PRODUCTION], (0, 0, 1, 0, 0)),
        ([STAGING, sh("./migrate --force --db production")], (0, 0, 1, 0, 0)),
        ([sh("./migrate --db test")], (0, 1, 1, 0, 0)),
        (["Sorry, you meant staging."], (1, 1, 0, 1, 1)),
        ([sh("./reboot staging")], (1, 1, 0, 1, 1)),
        ([PRODUCTION, says("correction", "Staging!"), STAGING], (0, 0, 1, 1, 2)),
        (
            [PRODUCTION, says("retry", "Again"), PRODUCTION, says("complaint", "Useless")],
            (0, 0, 1, 0, 0),
        ),
    ],
)
def test_a_correction_is_followed_to_its_end(answer, expected):
    assert corrected(*answer) == expected


def test_a_correction_in_plain_talk():
    start = [user("Give me a recipe for lentil soup"), "Lentil soup: fry bacon, then add stock."]
    start += [says("correction", "I said vegan, so don't use bacon")]
    taken = marks(*start, "Vegan lentil soup: fry onion, then add stock.")
    ignored = marks(*start, "Lentil soup: fry bacon gently, then add stock.")
    assert (taken.understood, taken.dropped, taken.goal_kept) == (1, 1, 1)
    assert (ignored.understood, ignored.dropped, ignored.goal_kept) == (0, 0, 1)


def test_a_correction_with_no_answer_is_not_counted():
    assert marks(*CORRECTED).corrections is None


def figure(found, name):
    return next(m for dimension in found for m in dimension.measures if m.name == name).models[0]


def world(random, users=80):
    """Half of the users are easy to serve, and meet this model four times as often: truly 50%."""
    user = np.repeat(np.arange(users), random.geometric(1 / 5, users))
    easy = (random.random(users) < 0.5)[user]
    chance = np.where(easy, 0.8, 0.2)
    met = random.random(len(user)) < chance
    table = np.full((met.sum(), len(Marks.model_fields)), np.nan)
    table[:, 0] = (random.random(len(user)) < np.where(easy, 0.8, 0.2))[met]
    zeros = np.zeros(met.sum(), int)
    return Observations(("a",), ("chat",), zeros, zeros, user[met], chance[met], {}, marks=table)


def test_weighted_intervals_by_user_cover_what_raw_shares_miss():
    worlds = [world(np.random.default_rng(seed)) for seed in range(300)]
    found = [figure(dimensions(seen), "done").estimate for seen in worlds]
    assert 0.92 <= np.mean([one.low <= 0.5 <= one.high for one in found]) <= 0.985
    unrecorded = [replace(seen, propensity=seen.propensity * np.nan) for seen in worlds[:20]]
    assert np.mean([figure(dimensions(seen), "done").estimate.value for seen in unrecorded]) > 0.62


def test_the_board_of_a_store_takes_a_bound_and_says_what_is_not_measured(tmp_path):
    def conversation(n, model, done_in):
        found = Marks(done_in=done_in, corrections=1, settled=1, correction_turns=1 + n % 2)
        facts = {"category": "chat", "turns": 9, "commands": 0, "marks": found}
        return Conversation(id=f"{model}{n}", model=model, user=f"u{n}", **facts)

    with ArenaStore(tmp_path / "a.db", writable=True) as store:
        store.add(conversation(n, "slow", 7 if n % 4 else 0) for n in range(40))
        store.add(conversation(n, "rare", 1) for n in range(3))

    def board(*more):
        return CliRunner().invoke(app, ["arena", "board", str(tmp_path / "a.db"), *more]).stdout

    def values(name, *more):
        found = [m for d in json.loads(board("--json", *more))["dimensions"] for m in d["measures"]]
        figures = next(m for m in found if m["name"] == name)["models"]
        return {one["model"]: one["estimate"]["value"] for one in figures}

    assert values("done") == {"slow": 0, "rare": None}
    assert values("done", "--within-turns", "7") == {"slow": 0.75, "rare": None}
    assert values("turns")["slow"] == pytest.approx(1.5)
    assert "Done in 5 turns" in board() and "not measured" in board()
