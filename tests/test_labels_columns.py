"""Which columns are whose verdicts, and tables that are largely unusable."""

import openpyxl
import pytest

from judge.documents.tables import workbook_sheets
from judge.errors import InputError
from judge_calibration import calibrate, load_labels

COLUMNS = {"A": "pass pass fail", "B": "pass fail fail", "1": "1 0 0", "y": "yes yes yes"}
COLUMNS |= {"5": "1 3 5", "v": "✓ ✓ -", "h": "pass fail -", "-": "- - -"}


def write(path, header, columns):
    """Ten tasks of three requirements, with a letter for each column."""
    cells = list(zip(*(COLUMNS[letter].split() for letter in columns), strict=True))
    rows = [f"t{n // 3},R{n % 3},{','.join(cells[n % 3])}" for n in range(30)]
    path.write_text("\n".join([f"task,requirement,{header}", *rows]))
    return path


@pytest.mark.parametrize(
    "header",
    ["human,judge", "Human verdict,Result", "verdict,LLM", "gold,verdict", "reviewer,model",
     "Verdict (human),Verdict (judge)", "Ann,GPT-4o", "humanJudge,ai_pass", "Pass/Fail,predicted"],
)  # fmt: skip
def test_each_side_takes_its_own_column_of_one_sheet(tmp_path, header):
    sheet = write(tmp_path / "both.csv", header, "AB")
    found = calibrate(sheet, sheet)
    assert [count for _, count in found.confusion] == [10, 0, 10, 10]
    assert found.panel is None
    people, judge = header.split(",")
    assert (
        f'people\'s verdicts are read from "{people}", and not from "{judge}"' in found.warnings[0]
    )
    assert f'judge\'s verdicts are read from "{judge}"' in found.warnings[1]


@pytest.mark.parametrize(
    ("header", "columns", "read"),
    [
        ("human,status", "Ay", {"human"}),
        ("Ann,Bo,Reviewed?", "ABy", {"Ann", "Bo"}),
        ("Ann,Bo,Critical", "AB1", {"Ann", "Bo"}),
        ("Rater 1,Rater 2,Final", "ABA", {"Rater 1", "Rater 2"}),
        ("human 1,human 2,Result", "ABA", {"human 1", "human 2"}),
        ("verdict,human checked,failed", "A11", {"verdict"}),
        ("Works?", "1", {"Works?"}),
        ("met / not met", "1", {"met / not met"}),
    ],
)
def test_other_columns_of_yes_and_no_are_named_and_not_read(tmp_path, header, columns, read):
    labels = load_labels(write(tmp_path / "h.csv", header, columns))
    assert {name for _, name in labels.columns} == read
    assert len(labels.labels) == 30 * len(read)
    assert all(f'"{name}"' in labels.warnings[0] for name in header.split(","))


@pytest.mark.parametrize(
    ("header", "columns", "side", "message"),
    [
        ("failed", "1", "people", 'under "failed" seems to mean a fail'),
        ("Not met?", "1", "judge", 'under "Not met\\?" seems to mean a fail'),
        ("Ann,has_bug", "A1", "people", 'under "has_bug"'),
        ("Ann,Result", "AB", "people", '"Ann" and "Result" could each be.*"human"'),
        ("Ann,Bo,Printed", "ABy", "people", '"Ann", "Bo" and "Printed" could each be'),
        ("GPT,Claude", "AB", "judge", '"GPT" and "Claude" could each be.*"judge"'),
        ("judge", "A", "people", "no heading says that it is people's"),
        ("human,status", "Ay", "judge", "no heading says that it is the judge's"),
        ("human,Result", "-A", "people", "no verdict can be used: 30 blank"),
    ],
)
def test_doubt_about_a_column_stops_the_reading(tmp_path, header, columns, side, message):
    with pytest.raises(InputError, match=message):
        load_labels(write(tmp_path / "h.csv", header, columns), side)


def test_no_column_is_compared_with_itself(tmp_path):
    sheet = write(tmp_path / "h.csv", "verdict,Ann", "AB")
    for human in (sheet, tmp_path):
        with pytest.raises(InputError, match='both be read from "verdict"'):
            calibrate(human, sheet)


@pytest.mark.parametrize(
    ("column", "warning"), [("5", "20 of 30 verdicts cannot be used"), ("v", "never says fail")]
)
def test_a_largely_unusable_file_corrects_no_score(tmp_path, column, warning):
    judge = write(tmp_path / "j.csv", "verdict", "B")
    found = calibrate(write(tmp_path / "h.csv", "rating", column), judge, correct=judge)
    assert warning in found.warnings[0]
    assert "cannot tell" in found.reading[1]
    for scores in (found.corrected, found.transferred):
        assert "no random sample" in scores.overall.corrected.undefined


def test_a_partly_filled_file_is_normal(tmp_path):
    people = write(tmp_path / "h.csv", "verdict", "h")
    found = calibrate(people, write(tmp_path / "j.csv", "verdict", "B"))
    assert not found.warnings
    assert found.corrected.overall.corrected.value == pytest.approx(1 / 3)


def test_a_folder_of_tables_is_one_file_a_person(tmp_path):
    for name, column in (("ann.csv", "A"), ("bo.csv", "B"), ("~$bo.csv", "y")):
        write(tmp_path / name, "human", column)
    labels = load_labels(tmp_path)
    assert [label.rater for label in labels.labels] == ["ann"] * 30 + ["bo"] * 30
    with pytest.raises(InputError, match="name a table by its file"):
        load_labels(tmp_path, "judge")


def test_each_side_may_have_its_own_sheet(tmp_path):
    book = openpyxl.Workbook()
    for name, verdict in (("human", "pass"), ("judge", "fail")):
        sheet = book.create_sheet(name)
        sheet.append(["task", "requirement", name])
        sheet.append(["t", 1, verdict])
    book.save(path := tmp_path / "both.xlsx")
    assert calibrate(path, path).confusion.false_fail == 1


def test_cells_merged_down_are_repeated_for_labels_but_not_for_the_judge(tmp_path):
    sheet = (book := openpyxl.Workbook()).active
    for row in (
        [],
        ["task", "requirement", "verdict"],
        ["a", 1, "y"],
        [None, 2, "n"],
        ["b", 1, "y"],
    ):
        sheet.append([None, *row])
    sheet.merge_cells("B3:B4")
    sheet.merge_cells("B5:B9")
    book.save(path := tmp_path / "h.xlsx")
    labels = load_labels(path)
    assert ([str(one.item) for one in labels.labels], labels.oddities) == (
        ["a 1", "a 2", "b 1"],
        (),
    )
    ((_, _, rows, _),) = workbook_sheets(path.read_bytes())
    assert rows[2] == ["", "2", "n"]
