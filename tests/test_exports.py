"""Results as JSONL, CSV, JUnit XML and Markdown."""

import csv
import io
import random
import re
import tracemalloc
from xml.etree import ElementTree

import pytest

from benchmarks.diff import Simulated
from graded import AWKWARD, KEY, cli, graded, rendered, saved, unjudged
from judge.errors import InputError
from judge.report import exports
from judge.store import load_results
from judge.store.entry import Entry
from judge_calibration.labels.load import load_labels

EXPORTS = (exports.jsonl, exports.csv, exports.junit, exports.markdown)
LINES = [
    graded("todo", "pfue", "coder"),
    unjudged("blog", "the workspace is gone", "coder"),
    graded("todo", "pppp", "writer"),
]


@pytest.fixture
def results(tmp_path):
    return saved(tmp_path / "in.jsonl", LINES)


def text_of(export, results):
    return "".join(export(results))


def saying(text):
    judged = Entry(name="one", result=graded(text, "pfue", text, said=text, model=text))
    return Simulated([judged, Entry(name="two", task=text, agent=text, problem=text)])


@pytest.mark.parametrize("export", EXPORTS)
def test_a_line_that_was_not_judged_is_in_every_export(export, results):
    assert "the workspace is gone" in text_of(export, results)


@pytest.mark.parametrize("export", EXPORTS)
def test_any_text_can_be_saved_and_no_key_is(export):
    for text in AWKWARD:
        written = text_of(export, saying(text)).encode()
        assert KEY.encode() not in written
        assert not re.search(rb"[\x00\x1b]", written)


def test_jsonl_reads_back_as_it_was(results, tmp_path):
    (file := tmp_path / "out.jsonl").write_text(text_of(exports.jsonl, results))
    assert len(file.read_text().splitlines()) == len(LINES)
    assert list(load_results(file).entries()) == list(results.entries())


def test_calibrate_reads_the_csv_with_names_as_they_were(tmp_path):
    names = ("todo", "007", "-x, =y", "1.10")
    lines = [*(graded(name, "pfue", "@me") for name in names), unjudged("blog", "gone")]
    file = tmp_path / "out.csv"
    file.write_text(text_of(exports.csv, saved(tmp_path / "in.jsonl", lines)))
    read = load_labels(file, "judge")
    assert [(*label.item, label.verdict) for label in read.labels] == [
        (result.task, r.id, "@me", r.verdict) for result in lines[:-1] for r in result.requirements
    ]
    assert not any("read from" in warning for warning in read.warnings)
    assert [oddity.count for oddity in read.oddities] == [1]


@pytest.mark.parametrize("text", [*AWKWARD, "x" * 200_000], ids=range(len(AWKWARD) + 1))
def test_no_cell_is_a_formula_or_too_long_for_a_spreadsheet(text):
    written = text_of(exports.csv, saying(text))
    assert len(list(csv.reader(io.StringIO(written)))) == 6
    for separator in ",;\t":
        cells = [c for row in csv.reader(io.StringIO(written), delimiter=separator) for c in row]
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert all(len(c) < 32_767 for row in csv.reader(io.StringIO(written)) for c in row)


def test_junit_keeps_the_four_verdicts_apart_and_counts_them(results):
    root = ElementTree.fromstring(text_of(exports.junit, results))
    totals = {"tests": "9", "failures": "1", "errors": "2", "skipped": "1"}
    assert root.attrib == {"name": "judge", **totals}
    outcomes = [case[0] for case in root[0].iter("testcase")]
    assert [found.tag for found in outcomes] == ["system-out", "failure", "skipped", "error"]
    assert outcomes[1].get("message") == "It is a fail. | a.py:3: f()"


def test_junit_is_well_formed_whatever_the_characters():
    every = "".join(map(chr, [*range(0x300), *range(0xD7F0, 0xE010, 16), *range(0xFFF0, 0x10002)]))
    for text in (*AWKWARD, every):
        root = ElementTree.fromstring(text_of(exports.junit, saying(text)).encode("ascii"))
        assert len(list(root.iter("testcase"))) == 5
    root = ElementTree.fromstring(text_of(exports.junit, saying('<a b="é">&')))
    assert root.find(".//failure").text.startswith('<a b="é">&')


def test_markdown_has_the_same_structure_and_prose_whatever_the_work_says():
    plain, draw = rendered(text_of(exports.markdown, saying("word"))), random.Random(0)
    jumbles = ("x" + "".join(draw.choices("`|\\\n <>[]()!@#*_~-&", k=12)) for _ in range(60))
    for text in (*AWKWARD, *jumbles):
        assert rendered(text_of(exports.markdown, saying(text))) == plain, text


@pytest.mark.parametrize("said", ["short", "😀" * 3_000, "`" * 3_000], ids=range(3))
def test_markdown_fits_a_comment_and_counts_all_that_it_leaves_out(said, tmp_path):
    lines = [graded(f"{said}{n}", "fue", f"{n}{said}", said=said) for n in range(40)]
    lines += [unjudged(said, said)] * 30
    text = text_of(exports.markdown, saved(tmp_path / "in.jsonl", lines))
    assert len(text.encode()) <= 65_536
    sections = text.split("\n### ")[1:]
    assert [s.split()[0] for s in sections] == ["Failed", "Not", "Errors:", "Unknown:"]
    for section, total in zip(sections, (40, 30, 40, 40), strict=True):
        shown = len(re.findall(r"^(?:- |\*\*Fail)", section, re.M))
        assert shown
        assert f"Left out for length: {total - shown} more." in section


@pytest.mark.parametrize("export", EXPORTS[:3])
def test_memory_does_not_grow_with_the_results(export):
    entry = Entry(name="one", result=graded("todo", "pf", said="words " * 200))

    def peak(count):
        tracemalloc.start()
        written = sum(map(len, export(Simulated([entry] * count))))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most, written

    (few, _), (many, written) = peak(40), peak(200)
    assert many - few < written / 5


def test_the_command_saves_by_option_or_suffix_and_prints_for_a_dash(results, tmp_path):
    files = {export: tmp_path / name for export, name in zip(EXPORTS, ("a.jsonl", "b", "c.xml"))}  # noqa: B905
    options = ("--out", "--csv", "--out")
    saving = [word for pair in zip(options, files.values(), strict=True) for word in pair]
    for _ in range(2):
        done = cli("report", tmp_path / "in.jsonl", *saving, "--markdown", "-")
        assert done.stdout == text_of(exports.markdown, results)
        assert all(file.read_text() == text_of(export, results) for export, file in files.items())


@pytest.mark.parametrize("option", ["--jsonl", "--csv", "--junit", "--markdown"])
def test_an_export_replaces_neither_its_source_nor_another_file(option, results, tmp_path):
    (suite := tmp_path / "suite.jsonl").write_text('{"task": "a.yaml", "workspace": "w"}\n')
    for file in (suite, tmp_path / "in.jsonl"):
        before = file.read_text()
        assert isinstance(cli("report", tmp_path / "in.jsonl", option, file).exception, InputError)
        assert file.read_text() == before
    assert "both print" in str(cli("report", suite, option, "-", "--json").exception)


def test_markdown_shows_corrected_scores_where_there_are_labels(tmp_path):
    lines = [graded(f"t{n}", "pf", "@me") for n in range(12)]
    saved(tmp_path / "in.jsonl", [*lines, graded("other", "p", "you")])
    rows = (f"t{n},R{r},{verdict}\n" for n in range(6) for r, verdict in ((1, "pass"), (2, "fail")))
    (labels := tmp_path / "labels.csv").write_text("task,requirement,verdict\n" + "".join(rows))
    text = cli("report", tmp_path / "in.jsonl", "--labels", labels, "--markdown", "-").stdout
    assert re.search(r"`@me` \| 12\b.*\| 50\.0", text.partition("### Corrected")[2])
    assert "@me" not in rendered(text)[1]
