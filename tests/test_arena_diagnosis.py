"""Each model's weakest category and signal, and the conversations that show them."""

import json
import random
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from benchmarks.arena.chats import chats, write
from benchmarks.arena.worlds import World
from judge.arena.conversation import Turn
from judge.arena.diagnosis.excerpt import excerpt
from judge.arena.diagnosis.weakest import diagnosed
from judge.arena.ranking import rank
from judge.arena.signal import Signal
from judge.cli import app
from tests.arena_logs import stored, take

EQUAL = World(600, 300, (0, 0, 0), mix=(3, 2, 2, 1), heavy=1, timed=False)


def board_of(world, seed=0, weights=None):
    return diagnosed(rank(world.draw(seed), weights, redraws=9))


def test_planted_faults_are_found_and_shown_by_their_own_conversations(tmp_path):
    store = tmp_path / "arena.db"
    take(write(tmp_path / "chats.jsonl", chats(450, ("aspen", "birch", "cedar"))), store)
    said = CliRunner().invoke(app, ["arena", "board", str(store), "--json"]).stdout
    rows, known = {row["model"]: row for row in json.loads(said)["models"]}, stored(store)
    work, slips = rows["birch"]["weakest_category"], rows["cedar"]["weakest_signal"]
    assert (work["name"], work["verdict"], work["among"]) == ("work", "clear", 3)
    assert (slips["name"], slips["verdict"]) == ("exec_error", "clear")
    shown = [known[example["conversation"]] for example in work["examples"]]
    assert [(one.model, one.category) for one in shown] == [("birch", "work")] * 2
    assert shown[0].user != shown[1].user
    assert [example["signal"]["kind"] for example in slips["examples"]] == ["exec_error"] * 2
    lines = CliRunner().invoke(app, ["arena", "board", str(store)]).stdout.splitlines()
    assert any(line.startswith("birch: work -") and "beyond noise" in line for line in lines)


def test_the_worst_of_equal_models_is_seldom_more_than_noise():
    claimed = by_its_own_interval = 0
    for seed in range(40):
        rows = board_of(EQUAL, seed).ranked
        found = [one for row in rows for one in (row.weakest_category, row.weakest_signal) if one]
        claimed += any(one.verdict == "clear" for one in found)
        by_its_own_interval += any(one.gap.low > 0 or one.gap.high < 0 for one in found)
    assert claimed <= 3
    assert by_its_own_interval >= 12


def test_the_best_model_is_not_called_behind_and_the_worst_is_behind_everywhere():
    best, worst = board_of(World(3000, 3000, (0.5, -0.5), mix=(1, 1, 1))).ranked
    assert best.weakest_category.verdict == best.weakest_signal.verdict == "not_behind"
    assert (worst.weakest_category.verdict, len(worst.weakest_category.also)) == ("clear", 2)


def test_weights_decide_which_signal_costs_most():
    world = World(effects=(0.3, -0.3))
    assert board_of(world, weights={"praise": 9}).ranked[1].weakest_signal.name == "praise"
    alone = board_of(world, weights={"praise": 0, "complaint": 0, "task_done": 0}).ranked[1]
    assert (alone.weakest_signal.name, alone.weakest_signal.among) == ("exec_error", 1)


def test_a_signal_that_never_occurs_is_no_models_weakest():
    seen = World(effects=(0.5, -0.5)).draw(0)
    seen.signals["task_done"][:] = 0
    weakest = diagnosed(rank(seen, redraws=9)).ranked[0].weakest_signal
    assert (weakest.name != "task_done", weakest.among) == (True, 3)


def test_one_category_has_no_weakest_and_an_unranked_model_no_weakness():
    *ranked, rare = board_of(replace(EQUAL, mix=(1,), shares=(50, 50, 1))).models
    assert [(row.weakest_category, bool(row.weakest_signal)) for row in ranked] == [
        (None, True)
    ] * 2
    assert rare.weakest_category is rare.weakest_signal is None


@pytest.mark.parametrize("kind", ["complaint", "exec_error"])
def test_an_excerpt_is_short_and_marks_the_quote_once_wherever_it_lies(kind):
    rng = random.Random(0)
    for _ in range(200):
        texts = ["x" * rng.randrange(2000) + rng.choice(["", "it broke"]) + "y" * 900 for _ in "ab"]
        turns = [
            Turn(step=n // 2, role=rng.choice(["user", "agent", "tool"]), text=rng.choice(texts))
            for n in range(rng.randrange(30))
        ]
        signal = Signal(kind=kind, step=rng.randrange(16), quote="it broke")
        lines, later = excerpt(turns, signal)
        role = "user" if kind == "complaint" else "tool"
        marked = [(line.step, line.role, line.marked) for line in lines if line.marked]
        assert marked == [(signal.step, role, "it broke")]
        assert sum(len(line.before + line.after) for line in lines) < 2500
        assert sum(1 + line.skipped for line in lines) + later - len(turns) in (0, 1)
