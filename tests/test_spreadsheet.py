"""The reader of users' tables."""

import csv
import io
import os
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.errors import InputError
from judge.spreadsheet import Columns, grids, guard, number, read_tables, unguard
from judge.userfile import UserFile

WANTED = Columns(
    {"agent": ["agentname", "agent"], "outcome": ["outcome"], "note": ["note"]},
    required=["agent", "outcome"],
)
QUICK = settings(max_examples=100, derandomize=True, deadline=None, database=None)


def read(folder, content, name="table.csv"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    (table,) = read_tables(folder / name, WANTED)
    return table


def pairs(table):
    return list(zip(table.column("agent"), table.column("outcome"), strict=True))


@pytest.mark.parametrize(
    "content",
    [
        "agent,outcome\nZoë,1\nb,0",
        "agent;outcome\r\nZoë;1\r\nb;0\r\n".encode("cp1252"),
        "agent\toutcome\nZoë\t1\nb\t0\n".encode("utf-16"),
        "\ufeffagent,outcome\rZoë,1\rb,0\r",
        "sep=:\nagent:outcome\nZoë:1\nb:0\n",
        "Results, by agent, for March\n\n;Agent Name;;OUTCOME (1/0)\n;;;\n; Zoë ;;1\n;b;;0\n",
        '"agent", "outcome"\n"Zoë", "1"\nAgent,Outcome\nb,0\n',
        "| agent | outcome |\n|---|:---:|\n| Zoë | 1 |\n| b | 0 |\n",
        "```csv\noutcome,agent\n1,Zoë\n0,b\n```\n",
        '"agent,outcome,note"\n"Zoë,1,""a, b"""\n"b,0,"\n',
        'note,outcome,agent\n"so" he said,1,Zoë\n"two\nlines",0,b\n',
    ],
)
def test_a_table_is_read_however_it_was_saved(tmp_path, content):
    assert pairs(read(tmp_path, content)) == [("Zoë", "1"), ("b", "0")]


def test_rows_are_numbered_as_a_spreadsheet_shows_them(tmp_path):
    table = read(tmp_path, 'Title\n\nagent,outcome,note\na,1,"x\ny"\n\nb\n')
    assert table.places() == ["table.csv: row 4", "table.csv: row 6"]
    assert table.column("note") == ["x\ny", ""]


def test_the_sheet_with_the_columns_is_found_whatever_the_file_is_called(tmp_path):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Results")
    for row in (["March"], [], [None, "Agent", "Outcome"], [None, 7.0, True], [None, "b", 0.25]):
        sheet.append(row)
    book.save(data)
    table = read(tmp_path, data.getvalue(), "book.csv")
    assert (table.sheet, pairs(table)) == ("Results", [("7", "True"), ("b", "0.25")])


def test_an_ods_file_is_read(tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = (map(cell.format, row) for row in (("agent", "outcome"), ("a", "yes")))
    body = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    with zipfile.ZipFile(data := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<x><table:table table:name="S">{body}</table:table></x>')
    assert pairs(read(tmp_path, data.getvalue(), "book.ods")) == [("a", "yes")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        (bytes(range(20)) * 9, "binary data"),
        (b"PK\x03\x04 cut short", "not a workbook"),
        ("Title\nagent;score\na;1\n", 'no column is headed "outcome"; found "agent", "score"'),
        ("agent,outcome,Outcome\na,1,0\n", 'row 1: two columns are headed "outcome"'),
        ('agent,outcome,note\na,1,"open\nb,0,\n', "line 2: a quote is opened and not closed"),
        ('agent,outcome,note\na,1,"open\nb,0,"x"\n', "line 2: a quote is opened and not closed"),
        ("agent,outcome\na,1\noutcome,agent\n0,b\n", "row 3: another table starts here"),
        pytest.param("agent,outcome\na," + "1" * 200_000, "line 2: a cell is longer", id="long"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, content, message):
    with pytest.raises(InputError, match=f"table.csv: .*{re.escape(message)}"):
        read(tmp_path, content)


def test_what_is_too_large_or_no_file_is_refused_unread(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(grids.MAX_MEGABYTES * 1_000_000 + 1)
    os.mkfifo(tmp_path / "pipe.csv")
    (tmp_path / "long.csv").write_text("agent,outcome\n" + "a,1\n" * (grids.MAX_ROWS + 200))
    causes = {"large": "limit of 100 MB", "pipe": "a pipe", "none": "no such", "long": "1,000,000"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            read_tables(tmp_path / f"{name}.csv", WANTED)


def test_numbers():
    cells = ["0.5", "0,5", ",5", "5E-1", "50%", "50,0 %", "+.50", "\uff10\uff0e\uff15"]
    assert [number(cell) for cell in cells] == [0.5] * len(cells)
    assert [number(cell) for cell in ("", "nan", "inf", "1e999", "1,000.5", "1_0")] == [None] * 6


@QUICK
@given(st.text("'=+-@,;\t\n\" a1"))
def test_a_guarded_cell_is_no_formula_under_any_separator_and_reads_back(text):
    assert unguard(guard(text)) == text
    assert not re.search(r'(^|[,;\t\n])[ "]*[-=+@]', guard(text))


def test_only_cells_that_a_spreadsheet_would_change_are_guarded():
    changed, kept = ["01", "1.10", "3-4", "1e3", "TRUE", "MAR1"], ["", "0", "12", "R1", "Zoë"]
    assert list(map(guard, changed + kept)) == [f"'{cell}" for cell in changed] + kept


@QUICK
@given(
    st.lists(st.tuples(*[st.text('xé,;\t|"\n ', max_size=6).map("<{}>".format)] * 2), max_size=5),
    st.sampled_from(grids.SEPARATORS),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_cells_survive_any_separator(tmp_path_factory, rows, separator, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("agent", "outcome"), *rows])
    assert pairs(read(tmp_path_factory.getbasetemp(), text.getvalue().encode(encoding))) == rows


def test_a_workbook_s_rows_have_the_numbers_that_its_user_sees(tmp_path):
    book = openpyxl.Workbook()
    book.active["B3"], book.active["B7"] = "first", "second"
    book.save(tmp_path / "gaps.xlsx")
    (rows,) = grids.sheets(UserFile(tmp_path / "gaps.xlsx", "")).values()
    assert [(number, cells[-1]) for number, cells in rows] == [(3, "first"), (7, "second")]
