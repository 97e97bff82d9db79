"""`judge calibrate` as users run it, and its page in a browser."""

import json
import re
import subprocess
import sys

import pytest

from benchmarks.calibration import Shape, synthesise
from judge.evidence import Evidence
from judge_calibration import Item, Label, Labels, calibrate, load_labels
from judge_calibration.report.page import MOST_DISPUTES

MARKUP = "[red]<img src=x>\x1b[2J"


def judge(folder, *arguments):
    command = [sys.executable, "-m", "judge", "calibrate", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def table(path, *rows):
    path.write_text("\n".join(["task,requirement,verdict,category", *rows]))


@pytest.fixture
def small(tmp_path):
    """Four matched items, beside one row of each odd kind."""
    matched = [f"a,1,yes,{MARKUP}", "a,2,yes,", "b,1,yes,", "b,2,yes,"]
    table(tmp_path / "h.csv", *matched, "a,2,yes,", "c,1,yes,", "c,1,no,", "c,2,,", "d,1,no,")
    table(tmp_path / "j.csv", "a,1,fail,", "a,2,pass,", "b,1,pass,", "b,2,pass,", "c,1,pass,")
    return tmp_path


def test_odd_rows_and_undefined_figures_show_in_all_three_outputs(small):
    files = "--human", "h.csv", "--judge", "j.csv"
    terminal, scripted = judge(small, *files), judge(small, *files, "--json", "--html", "r.html")
    assert terminal.returncode == scripted.returncode == 0
    document, page = json.loads(scripted.stdout), (small / "r.html").read_text()
    assert (document["format"], document["n"]) == (1, 4)
    assert (document["alignment"]["value"], document["shift"]["value"]) == (0.75, -0.25)
    assert document["alignment"]["low"] is document["kappa"]["value"] is None
    odd = {"repeated": 1, "conflicting": 2, "blank": 1}
    odd |= {"labelled by people only": 1, "labelled by the judge only": 1}
    assert {rows["kind"]: rows["count"] for rows in document["oddities"]} == odd
    for shown in (terminal.stdout, page):
        assert all(re.search(f"{count} +{kind}", shown) for kind, count in odd.items())
        assert "one class only" in shown
        assert "it rests on 2 tasks" in shown
        assert "\x1b" not in shown
    assert "[red]<img src=x>" in terminal.stdout


@pytest.mark.parametrize(
    ("arguments", "messages"),
    [
        (["--judge", "other.csv"], ['task "a", requirement "1"', 'task "x", requirement "R9"']),
        (["--judge", "j.csv", "--against", "other.csv"], ["j.csv and other.csv have no item"]),
        (["--judge", "j.csv", "--human", "./h.csv"], ["names it twice"]),
        (["--judge", "j.csv", "--html", "h.csv"], ["would overwrite"]),
    ],
)
def test_bad_input_exits_2_and_loses_nothing(small, arguments, messages):
    table(small / "other.csv", "x,R9,pass,")
    before = (small / "h.csv").read_text()
    done = judge(small, "--human", "h.csv", "--json", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert all(message in done.stderr for message in messages)
    assert (small / "h.csv").read_text() == before


def test_the_full_summary_fits_100_columns_and_never_shows_shift_alone(tmp_path):
    synthesise(tmp_path, 1_000, Shape(raters=3, labelled=0.5))
    files = "--human", "people.csv", "--judge", "judge.csv"
    done = judge(tmp_path, *files, "--against", "judge.csv", "--correct", "judge.csv")
    assert done.stdout.startswith("The judge beats always saying")
    assert max(map(len, done.stdout.splitlines())) <= 100
    blocks = [block.lower() for block in done.stdout.split("\n\n")[1:-1] if "Shift" in block]
    assert len(blocks) == 5
    assert all("kappa" in block and "majority" in block for block in blocks)
    assert "assumed to be random" in " ".join(done.stdout.split())
    assert "and 2 smaller" in done.stdout


def test_the_page_bounds_its_disagreements_and_the_json_keeps_them_all():
    items = [Item(f"t{n % 10}", f"R{n}") for n in range(MOST_DISPUTES + 50)]
    people = Labels("h", tuple(Label(item, "pass") for item in items))
    verdicts = Labels("j", tuple(Label(item, "fail", reason="why " * 5_000) for item in items))
    found = calibrate(people, verdicts)
    page = found.html()
    assert len(found.disagreements) == MOST_DISPUTES + 50
    assert page.count("<article") == MOST_DISPUTES
    assert "Left out: 50 more" in page
    assert len(page) < 500_000


@pytest.mark.parametrize(("width", "scheme"), [(1200, "light"), (360, "dark")])
def test_the_page_loads_nothing_fits_the_screen_and_shows_text_as_text(
    tmp_path, browser, width, scheme
):
    people, verdicts = map(load_labels, synthesise(tmp_path, 500, Shape(raters=3, labelled=0.5)))
    item, quote = (
        Item("long" * 50, "R1", MARKUP),
        Evidence(source="a.py", lines=(3, 3), quote=MARKUP),
    )
    theirs = Label(item, "pass", 1.0, text="The wording.", reason="The reason.", evidence=(quote,))
    people = Labels("h", (*people.labels, Label(item, "fail", reason="The note.")))
    found = calibrate(people, Labels("j", (*verdicts.labels, theirs)), against=verdicts)
    (tmp_path / "r.html").write_text(found.html())
    page = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=scheme)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "r.html").as_uri())
    assert requests == [(tmp_path / "r.html").as_uri()]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert (paper == "rgb(255, 255, 255)") == (scheme == "light")
    first = page.locator("#disagreements ~ article").first.inner_text()
    for part in ("The wording.", "The reason.", "The note.", "a.py:3", "[red]<img src=x>"):
        assert part in first
    assert page.locator("img").count() == 0
    assert page.get_by_role("img", name="Reliability of p_pass").is_visible()
    links = page.locator("nav a").evaluate_all("links => links.map(link => link.hash)")
    assert all(page.locator(link).count() == 1 for link in links)
    page.close()
