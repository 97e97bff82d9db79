"""Results, read from every place that they are kept."""

import json
import tarfile

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from openpyxl import Workbook

from agent_logs import simulation, write_results, write_session
from graded import KEY, cli, graded, saved, unjudged
from judge import InputError
from judge.miniset import load_matrix
from judge.miniset.naming import matched
from judge.miniset.reading import Reading
from judge.process.report import SIX
from matrices import simulated, write_long
from suites import Suite

NAN = np.nan
EXPECTED = [[1, 0.5, NAN], [0, 0.25, 1]]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        (tmp_path / "results.csv").write_text(text, encoding)
        return Reading(**options).read(tmp_path / "results.csv")

    return read


@pytest.mark.parametrize(
    "text",
    [
        "agent,task,outcome\nb,007,0\nb,1.10,.25\nb,7,1\na,007,1\na,1.10,0.5\na,7,",
        "Results\n\nModel;Task ID;Resolved\na;007;yes\na;1.10;0,5\n"
        "b;007;FALSE\nB;1.10;25%\nb;7;pass",
        "agent,task,outcome\na,007,1\na,1.10,1\na,1.10,0\na,1.10,error\na,7,n/a\nb,007,0\n"
        "b,1.10,0.25\nb,7,resolved\nTotal,,2.75",
        "agent,007,1.10,7\na,1,0.5,\nb,0,0.25,1",
        "agent,notes,7,007,1.10,mean\nb,new,1,fail,0.25,0.42\na,old,-,pass,0.5,0.75\nAverage,,1,.5,.4,",
        "task,b,a\n7,1,\n007,0,1\n1.10,0.25,0.5",
        ",007,1.10,7\na,1,0.5,\nb,0,0.25,1",
    ],
)
def test_every_shape_of_table_gives_the_same_matrix(read, text):
    matrix = read(text, "utf-16").matrix
    assert (matrix.agents, matrix.tasks) == (("a", "b"), ("007", "1.10", "7"))
    assert_array_equal(matrix.outcomes, EXPECTED)


def test_a_workbook_and_several_files_are_read(tmp_path):
    book = Workbook()
    for row in (["agent", "x", "y", "z"], ["a", 1, 0.5, None]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    (tmp_path / "b.tsv").write_text("agent\ttask\toutcome\nb\tx\t0\nb\ty\t.25\nb\tz\t1")
    assert_array_equal(load_matrix(tmp_path / "b.tsv", tmp_path / "a.xlsx").outcomes, EXPECTED)


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_rows_changes_nothing(tmp_path, seed):
    rng, matrix = np.random.default_rng(seed), simulated(6, 9, seed)
    matrix.outcomes[rng.random((6, 9)) < 0.2] = NAN
    header, *rows = write_long(tmp_path / "all.csv", matrix).read_text().splitlines()
    (tmp_path / "all.csv").write_text("\n".join([header, *rng.permutation(rows)]))
    assert_array_equal(load_matrix(tmp_path / "all.csv").outcomes, matrix.outcomes)


def test_only_what_describes_a_run_is_a_process_measure(read):
    matrix = read(
        "agent,task,outcome,trial,Tool calls,cost,date,ending,run_id,score,tokens\n"
        'a,x,1,0,2,$0.50,2025-01-01,stop,11,1,"1,200"\n'
        "a,x,0,1,4,$1.50,2025-01-02,limit,12,0,\n"
    ).matrix
    assert matrix.measures == ("tokens", "tool_calls")
    assert (matrix.process.tolist(), matrix.costs.tolist()) == ([[[1200, 3]]], [[1]])


def test_a_table_of_costs_stands_in_for_the_column(read, tmp_path, caplog):
    (tmp_path / "costs.csv").write_text("Task;Cost\nx;0,5\ny;1.200,5")
    matrix = read("agent,x,y,z\na,1,0,1", costs=tmp_path / "costs.csv").matrix
    assert matrix.costs.tolist() == [[0.5, 1200.5, 600.5]]
    assert "median cost stands in for 1 task: z" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("agent,task,outcome\na,x,1.5\nb,y,-1", r'range: "1.5" in row 2 \(agent a, task x\), "-1"'),
        ("task,a,b\nx,1,0\ny,0,7", r'"7" in row 3 \(agent b, task y\)'),
        ("agent,task,outcome\na,x,great", '1 outcome not understood: "great"'),
        ("agent,task,outcome\na,x,0,5", "row 2: it has more cells than the header"),
        ("agent,task,outcome\na,,1", "row 2: it names no task"),
        ("task,outcome\nx,1", 'no column is headed "agent"'),
        ("agent,task,grade\na,x,1", 'no column is headed "outcome"'),
        ("agent,task,outcome,cost\na,x,1,-2", 'the cost "-2" is below 0'),
        (",x,y\na,1,0\nb,0,1\nc,1,1", "its rows may be agents or tasks"),
        ("agent,x,,z\na,1,0,1", "column 3 has results, and no heading"),
    ],
)  # fmt: skip
def test_bad_tables_are_refused_with_the_cause(read, text, message):
    with pytest.raises(InputError, match=f"results.csv: .*{message}"):
        read(text)


def test_known_tasks_tell_the_sides_of_a_wide_table_apart(read):
    assert read(",a,b,c\nx,1,0,1\ny,0,0,1", tasks=("x", "y")).matrix.agents == ("a", "b", "c")


def test_secrets_in_names_are_masked_and_the_names_stay_apart(read):
    matrix = read(f"agent,x\n{KEY},1\n{KEY}b,0").matrix
    assert len(matrix.agents) == 2
    assert KEY not in str(matrix.agents)


def test_a_name_is_matched_loosely_only_where_nothing_else_could_be_meant():
    known = ["007", "1.1", "1.10", "airline/3", "Fix-Bug"]
    found = matched(["7", "1.10", "1.100", "3", "retail/3", "fix-bug"], known)
    assert found == {"7": "007", "1.10": "1.10", "fix-bug": "Fix-Bug"}
    assert matched(["3"], known) == {"3": "airline/3"}
    assert matched(["retail/3"], known) == {}


def test_the_judges_errors_and_unjudged_lines_are_missing(tmp_path):
    results = [graded(f"t{at}", own, "a") for at, own in enumerate(("pf", "pe", "uu", "fu"))]
    saved(tmp_path / "results.jsonl", [*results, unjudged("t4", "no workspace", "a")])
    found = Reading().read(tmp_path / "results.jsonl")
    assert_array_equal(found.matrix.outcomes, [[0.5, NAN, NAN, 0.5, NAN]])
    assert "range in 1 result" in found.notes[1]
    assert "missing: 3 results" in found.notes[2]


def test_a_suites_store_is_read(tmp_path):
    suite = Suite(tmp_path)
    suite.write({**line, "agent": f"agent {n}"} for n, line in enumerate(suite.lines()))
    scores = [entry.result.score.low for entry in suite.run()]
    assert np.nanmean(load_matrix(suite.out).outcomes, axis=1) == pytest.approx(scores)


def test_logs_give_the_six_measures_as_a_folder_an_archive_or_a_traced_table(tmp_path):
    for model, rewards in (("large", (1, 1)), ("small", (0, None))):
        runs = [simulation(task, reward, calls=task + 1) for task, reward in enumerate(rewards)]
        write_results(tmp_path / "logs" / f"{model}.json", runs, model)
    with tarfile.open(tmp_path / "logs.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "logs", "logs")
    assert cli("trace", tmp_path / "logs", "--csv", tmp_path / "traced.csv").exit_code == 0
    for source in ("logs", "logs.tar.gz", "traced.csv"):
        matrix = load_matrix(tmp_path / source)
        assert matrix.agents == ("large", "small")
        assert_array_equal(matrix.outcomes, [[1, 1], [0, NAN]])
        assert set(matrix.measures) <= set(SIX)
        assert matrix.process[0, :, matrix.measures.index("agent_steps")].tolist() == [2, 3]
    assert Reading(agent="mine").read(tmp_path / "logs").matrix.agents == ("large", "small")
    assert Reading(agent="mine").read(tmp_path / "logs" / "small.json").matrix.agents == ("mine",)


def test_logs_without_rewards_take_outcomes_from_a_table(tmp_path):
    for agent in ("one", "two"):
        for task in ("x", "y"):
            write_session(tmp_path / agent / f"{task}.json", agent)
    (tmp_path / "one" / "result.json").write_text(json.dumps({"another": "tool's"}))
    with pytest.raises(InputError, match="no run has an outcome"):
        load_matrix(tmp_path)
    (tmp_path / "outcomes.csv").write_text("agent,task,outcome\none,x,1\none,y,0\ntwo,y,pass")
    assert_array_equal(load_matrix(tmp_path).outcomes, [[1, 0], [NAN, 1]])


def test_the_public_trajectories_agree_with_their_table(public_data):
    table = load_matrix(public_data / "matrices" / "tau2_airline.csv")
    logs = load_matrix(public_data / "matrices" / "tau2_airline_trajectories.tar.xz")
    assert table.measures == ("failed_tool_calls", "seconds", "steps", "tool_calls", "user_turns")
    assert logs.agents == table.agents
    assert_array_equal(logs.on([f"airline/{t}" for t in table.tasks]).outcomes, table.outcomes)
