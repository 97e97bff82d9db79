"""Net improvement: right values on small logs, and honest intervals and tests in simulations."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.arena.trials import PLANS, all_equal, honesty, orders, power
from benchmarks.arena.worlds import REVERSED, WORLDS, World
from judge.arena.observations import Observations
from judge.arena.ranking import rank, share_warnings
from judge.arena.ranking.sample import subset
from judge.arena.ranking.size import Goal, Plan, size_for_plan, size_like


def log(*groups):
    """Each group is a model, a category, a probability, its conversations and its praised ones."""
    counts = [group[3] for group in groups]
    model, category, chance = (np.repeat([g[n] for g in groups], counts) for n in range(3))
    praise = np.concatenate([np.arange(g[3]) < g[4] for g in groups]).astype(float)
    names = tuple("abc"[: model.max() + 1])
    users = np.arange(len(model))
    return Observations(names, ("x", "y"), model, category, users, chance, {"praise": praise})


def values(board):
    return {row.model: row.net_improvement.value for row in board.models if row.rank}


def quick(seen, **options):
    return rank(seen, redraws=99, detail=False, **options)


def test_a_conversation_stands_for_the_inverse_of_its_probability():
    seen = log((0, 0, 0.8, 80, 16), (1, 0, 0.2, 20, 2), (0, 0, 0.2, 20, 16), (1, 0, 0.8, 80, 56))
    board = rank(seen)
    assert values(board) == pytest.approx({"a": 0.05, "b": -0.05})
    assert [row.raw["praise"].value for row in board.models] == pytest.approx([0.32, 0.58])
    assert board.causal and not board.warnings


def test_categories_count_by_the_overall_mix():
    cells = (0, 0, np.nan, 100, 50), (1, 0, np.nan, 200, 60), (0, 1, np.nan, 80, 40)
    board = rank(log(*cells, (1, 1, np.nan, 20, 18)))
    assert board.pairs[0].difference.value == pytest.approx(0.75 * 0.2 - 0.25 * 0.4)
    assert [values(part)["a"] for part in board.categories] == pytest.approx([0.1, -0.2])
    assert not board.causal and "observational" in board.basis


def test_a_model_gains_nothing_by_missing_the_hard_category():
    cells = [(m, 0, np.nan, 50, 40) for m in range(3)] + [(m, 1, np.nan, 50, 5) for m in range(2)]
    assert values(quick(log(*cells))) == pytest.approx(dict.fromkeys("abc", 0))


def test_models_that_never_meet_are_not_compared_causally():
    board = quick(log((0, 0, 0.5, 50, 40), (1, 1, 0.5, 50, 5)))
    assert not board.causal and "category may explain" in board.warnings[-1]


def test_the_interval_of_two_plain_samples_is_welchs():
    from scipy.stats import ttest_ind

    seen = log((0, 0, 0.5, 60, 40), (1, 0, 0.5, 50, 20))
    praise = seen.signals["praise"]
    welch = ttest_ind(praise[:60], praise[60:], equal_var=False).confidence_interval()
    found = quick(seen).pairs[0].difference
    assert (found.low, found.high) == pytest.approx(welch, abs=1e-3)


def test_the_test_of_two_plain_samples_is_fishers():
    from scipy.stats import fisher_exact

    board = rank(log((0, 0, 0.5, 50, 30), (1, 0, 0.5, 50, 21)), redraws=9999, detail=False)
    assert board.pairs[0].p_value == pytest.approx(fisher_exact([[30, 20], [21, 29]])[1], abs=0.01)


def test_the_signals_add_up_to_the_net_and_the_models_to_zero():
    seen = World(400, 100, replies=(1, 2, 3, 4), mix=(3, 1)).draw(0)
    board = rank(seen, {"complaint": -3, "praise": 0}, redraws=99)
    assert sum(values(board).values()) == pytest.approx(0, abs=1e-9)
    for row in board.models:
        total = sum(weight * row.signals[kind].value for kind, weight in board.weights.items())
        assert total == pytest.approx(row.net_improvement.value)
    assert board.periods[1].name == "week of 2026-01-05"
    assert sum(part.conversations for part in board.periods) == 400
    assert board == rank(seen, {"complaint": -3, "praise": 0}, redraws=99)


@pytest.mark.parametrize("recorded", [True, False])
def test_a_model_with_too_little_data_disturbs_no_other(recorded):
    seen = World(600, 200, (0.1, 0, 0), mix=(2, 1), drift=0.5, recorded=recorded).draw(0)
    few = (np.arange(600) >= 300) & (np.arange(600) < 308)
    seen = replace(seen, models=(*seen.models, "new"), model=np.where(few, 3, seen.model))
    board, without = quick(seen), quick(subset(seen, ~few))
    assert (board.ranked, board.pairs) == (without.ranked, without.pairs)
    new = board.models[-1]
    assert (new.model, new.rank, new.net_improvement.value) == ("new", None, None)
    assert "too little data" in new.net_improvement.undefined


def test_many_conversations_of_few_users_are_too_little_data():
    assert not quick(World(400, 4).draw(0)).ranked


def test_signals_that_never_vary_leave_some_doubt():
    board = quick(log((0, 0, 0.5, 30, 0), (1, 0, 0.5, 30, 0)))
    assert [row.rank for row in board.models] == [1, 1]
    assert board.pairs[0].difference.high > 0.08 and board.pairs[0].p_value == 1


def test_one_tiny_probability_does_not_decide_the_board():
    board = quick(log((0, 0, 0.5, 1000, 200), (1, 0, 0.5, 1000, 500), (0, 0, 1e-300, 1, 1)))
    assert board.models[0].model == "b"
    assert any("a probability below" in warning for warning in board.warnings)


@pytest.mark.parametrize(
    ("chance", "rows", "causal", "used"),
    [(np.nan, 4, True, 396), (np.nan, 100, False, 400), (1, 100, True, 300), (1, 400, False, 400)],
)
def test_conversations_that_were_not_drawn(chance, rows, causal, used):
    seen = World(400, 400, (0, 0)).draw(0)
    seen.propensity[:rows] = chance
    board = quick(seen)
    assert (board.causal, board.conversations) == (causal, used) and board.warnings


def test_shares_that_do_not_fit_are_named():
    seen = World(2000, 2000, (0, 0), changing=2).draw(0)
    lost = (seen.model == 1) & (np.arange(2000) % 3 == 0)
    assert not share_warnings(seen)
    assert any("model-01" in warning for warning in share_warnings(subset(seen, ~lost)))


def test_a_heavy_user_is_one_draw():
    seen = World(3000, 60, (0, 0), heavy=1.5, by="user").draw(1)
    assert not share_warnings(seen) and quick(seen).redrawn == "user"
    assert share_warnings(replace(seen, user=np.arange(3000)))


@pytest.mark.parametrize("closing", [False, True])
def test_length_alone_neither_wins_nor_loses(closing):
    world = World(
        2000, 2000, (0, 0), mood=0, base=0.2, replies=(2, 10), closing=closing,
        signals=("complaint", "exec_error"),
    )  # fmt: skip
    fair, unfair = ("once", "rate") if closing else ("rate", "once")
    board = quick(world.draw(0))
    assert set(board.counted.values()) == {fair} and not board.pairs[0].different
    assert quick(world.draw(0), counting=unfair).pairs[0].difference.low > 0.05


def test_a_model_that_runs_no_command_is_average_on_errors():
    seen = World(600, 600, (0, 0, 0), replies=(3, 3, 0), signals=("exec_error",)).draw(0)
    silent = next(row for row in rank(seen, redraws=99).models if row.model == "model-02")
    assert silent.net_improvement.value == 0 and silent.signals["exec_error"].value is None


@pytest.mark.parametrize(
    "name",
    [
        "changing probabilities, drift",
        "12 categories, some nearly empty",
        "heavy users, drawn by user",
        "10 users, drawn by conversation",
        "the same, with no times",
    ],
)
def test_intervals_cover_and_equal_models_are_seldom_parted(name):
    found = honesty(all_equal(replace(WORLDS[name], conversations=600)), runs=100)
    assert 0.91 <= found.covered <= 0.99
    assert found.equals_parted <= 0.09 and found.ranks_covered >= 0.91
    assert found.share_alarms <= 0.02


@pytest.mark.parametrize("name", REVERSED)
def test_the_true_order_is_found_where_raw_rates_reverse_it(name):
    assert orders(REVERSED[name], runs=3) == (1, 1)


@pytest.mark.parametrize("name", ["2 models", "drawn by user, 5 conversations each"])
def test_the_advised_size_finds_the_gap_as_often_as_promised(name):
    assert 0.7 <= power(*PLANS[name], runs=100)[1] <= 0.9


def test_the_advised_size_gives_the_width():
    world, goal = World(effects=(0, 0, 0), shares=(4, 1, 1), mood=0), Goal(width=0.1)
    for size in size_for_plan(goal, Plan(shares=(4, 1, 1))), size_like(goal, quick(world.draw(0))):
        board = quick(replace(world, conversations=size.conversations, users=size.users).draw(1))
        widest = max(row.net_improvement.high - row.net_improvement.low for row in board.models)
        assert widest == pytest.approx(0.1, rel=0.08)
