"""`judge arena board` and `judge arena size` on tables and stores."""

import json

import pytest
from typer.testing import CliRunner

from benchmarks.arena.speed import write_csv, write_store
from benchmarks.arena.worlds import World
from judge.arena.ranking import rank, rank_file
from judge.cli import app
from judge.errors import InputError

ROWS = [
    f"c{n},{'ab'[n % 2]},u{n},0.5,{int(n % 2 == 0 and n < 40)},{int(n % 2 == 1 and n < 20)}"
    for n in range(80)
]
HEADER = "conversation,model,user,propensity,praise,exec_error"


@pytest.fixture
def table(tmp_path):
    def write(*more, header=HEADER, rows=ROWS):
        (path := tmp_path / "log.csv").write_text("\n".join([header, *rows, *more]) + "\n")
        return path

    return write


def arena(*arguments):
    return CliRunner().invoke(app, ["arena", *map(str, arguments)], catch_exceptions=False).stdout


def test_the_document_holds_each_models_net_improvement(table):
    board = json.loads(arena("board", table(), "--json"))
    assert (board["format"], board["causal"], board["warnings"]) == (1, True, [])
    best = board["models"][0]
    assert (best["model"], best["rank_range"]) == ("a", [1, 1])
    assert 0 < best["net_improvement"]["low"] < best["net_improvement"]["value"] == 0.375


@pytest.mark.parametrize("weight", ["exec_error=3", "Exec-Error=-3"])
def test_a_signal_keeps_its_side_whatever_its_weight(table, weight):
    board = json.loads(arena("board", table(), "--weight", weight, "--json"))
    assert board["models"][0]["net_improvement"]["value"] == (0.5 + 3 * 0.25) / 2


def test_every_output_says_when_it_is_observational(table):
    path = table(rows=[row.replace(",0.5,", ",,") for row in ROWS])
    for command in ["board"], ["board", "--json"], ["size", "--width", 1]:
        assert "observational" in arena(*command, path)


def test_the_terminal_shows_the_ranks_and_who_has_too_little_data(table):
    shown = arena("board", table("z,[bold]new,u1,0.01,1,0"))
    assert "+37.5" in shown and "a is ahead of b." in shown
    assert "too little data" in next(line for line in shown.split("\n") if "[bold]new" in line)


def test_a_table_as_a_spreadsheet_saves_it_gives_the_same_board(table):
    clean, path = rank_file(table()), table()
    rows = [row.replace(",", ";").replace("0.5", "50%").replace(";1", ";TRUE") for row in ROWS]
    rows[2:] = [row.replace(";a;", ";A ;") for row in rows[2:]]
    header = "Conversation ID;Model;User;Propensity;Praise;Exec error"
    path.write_text("\r\n".join(["March", "", header, *rows]), "utf-16")
    assert rank_file(path) == clean


@pytest.mark.parametrize(
    ("row", "named"),
    [
        ("lost,,u1,0.5,1,0", "no model: lost (row 82)"),
        *((f"odd,a,u1,{p},1,0", f"(0, 1]: odd (row 82: {p})") for p in (0, -0.2, 1.5, "inf")),
        (ROWS[3], "repeated: c3 (row 5)"),
    ],
)
def test_a_bad_row_is_named_and_changes_nothing(table, row, named):
    board = rank_file(table(row))
    assert len(board.warnings) == 1 and named in board.warnings[0]
    assert values(board) == pytest.approx([0.375, -0.375]) and board.conversations == 80


def test_a_blank_among_zeros_is_unknown_and_among_ones_is_zero(table):
    assert values(rank_file(table("z,a,z,0.5,,0"))) == pytest.approx([0.375, -0.375])
    ticked = [row.removesuffix("0") for row in ROWS]
    assert values(rank_file(table(rows=ticked))) == pytest.approx([0.375, -0.375])


def test_randomized_conversations_can_be_ranked_alone(table):
    path = table(*(f"old{n},b,old{n},,1,0" for n in range(50)))
    assert not rank_file(path).causal
    assert rank_file(path, randomized_only=True).models == rank_file(table()).models


@pytest.mark.parametrize(
    "days",
    [
        ("2026-03-01T10:00Z", "2026-03-02T10:00Z"),
        ("20260301", "20260302"),
        ("46082.4", "46083.4"),
        ("1772359200", "1772445600000"),
    ],
)
def test_times_give_periods(table, days):
    rows = [f"{row},{days[n // 40]}" for n, row in enumerate(ROWS)]
    board = rank_file(table(header=f"{HEADER},time", rows=rows))
    assert [(part.name, values(part)[0]) for part in board.periods] == [
        ("2026-03-01", 0.75),
        ("2026-03-02", 0),
    ]


@pytest.mark.parametrize(
    ("header", "rows", "cause"),
    [
        (HEADER, [], "no conversation"),
        ("conversation,model,score", ["c,a,1"], "no column holds a signal"),
        ("conversation,praise", ["c,1"], 'no column is headed "model"'),
        (HEADER, ["c,a,u,50,1,0"], r"outside \(0, 1\]: c \(row 2: 50\)"),
        (HEADER, ["c,a,u,0.5,0.3,0"], 'row 2: praise is "0.3"'),
    ],
)
def test_a_table_that_cannot_be_ranked_is_refused(table, header, rows, cause):
    with pytest.raises(InputError, match=f"log.csv.*{cause}"):
        rank_file(table(header=header, rows=rows))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["board", "x.csv", "--weight", "thanks=1"], "the signals are"),
        (["board", "x.csv", "--weight", "praise=nan"], "praise=2"),
        (["board", "x.csv", "--weight", "praise=-1"], "counts for a model"),
        (["size"], "--difference 0.05"),
        (["size", "--difference", "0"], "--difference"),
        (["size", "--width", "0.1", "--shares", "1:0"], "--shares"),
        (["size", "x.csv", "--width", "0.1", "--sd", "2"], "measured"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        arena(*options)


def test_files_give_the_board_of_their_observations(tmp_path):
    long, short = (
        World(200, 50, (0.3, 0), replies=r, timed=bool(r)).draw(0) for r in ((2, 6), None)
    )
    for seen, path in (
        (long, write_store(long, tmp_path / "arena.sqlite")),
        (short, write_csv(short, tmp_path / "log.csv")),
    ):
        assert values(rank_file(path)) == pytest.approx(values(rank(seen, detail=False)))


def test_users_who_keep_their_model_need_more_conversations():
    asked = "size", "--difference", 0.1, "--per-user", 6, "--unevenness", 0, "--json"
    free, kept = (json.loads(arena(*asked, "--by", by)) for by in ("conversation", "user"))
    assert kept["conversations"] == pytest.approx(2 * free["conversations"], rel=0.01)
    assert kept["users"] == pytest.approx(kept["conversations"] / 6, abs=1)


def values(board):
    return [row.net_improvement.value for row in board.models]
