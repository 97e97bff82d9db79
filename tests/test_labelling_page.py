"""`judge label`'s page, in Chromium."""

import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from judge_calibration.labels.load import load_labels
from tests.test_labelling import call, labelling, rows

MARKUP = '</script><script>document.title="ran"</script><img src=x onerror=document.title="ran">'
SOURCE = ["import os", 'password = "correct-horse"', f"page = '{MARKUP}'", "print(page)"]
expect.set_options(timeout=20_000)


@pytest.fixture
def session(tmp_path, browser):
    """The command on three made-up verdicts, in the order R0, R1, R2, and its open page."""
    (work := tmp_path / "work").mkdir()
    (work / "app.py").write_text("\n".join(SOURCE))
    (work / "link").symlink_to(tmp_path / "result.json")
    Image.new("RGB", (40, 30), "red").save(work / "plot.png")
    listed = [{"id": f"R{n}", "text": text} for n, text in enumerate([MARKUP, "Second.", "Third."])]
    task = {"name": "t", "instruction": f"Build {MARKUP}", "requirements": listed}
    (work / "task.json").write_text(json.dumps(task))
    evidence = [
        {"source": "app.py", "lines": [3, 3], "quote": SOURCE[2], "note": "Opinion in a note"},
        {"source": "plot.png", "quote": "PNG image"},
    ]
    said = {"verdict": "fail", "evidence": evidence, "searched": ["Opinion in a search"]}
    judged = [
        entry | said | {"p_pass": 0.4 - n / 10, "reason": f"Opinion {n} {MARKUP}"}
        for n, entry in enumerate(listed)
    ]
    result = {"format": 1, "task": "t", "requirements": judged}
    (tmp_path / "result.json").write_text(json.dumps(result))
    (tmp_path / "set.jsonl").write_text('{"task": "work/task.json", "workspace": "work"}')
    options = "--out", tmp_path / "labels.csv", "--set", tmp_path / "set.jsonl", "--rater", "<b>a"
    with (
        labelling(tmp_path / "result.json", *options, "--order", "doubtful") as (process, url),
        browser.new_page() as page,
    ):
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(url)
        expect(page.locator("#text")).to_have_text(MARKUP)
        yield page, process
        assert (faults, page.title()) == ([], "judge label")


def test_labelling_by_key_and_by_mouse(session, tmp_path):
    page, _ = session
    assert "Opinion" not in page.content() + call(page.url, "item")[1]
    expect(page.locator("header")).to_contain_text("<b>a")
    page.keyboard.press("Alt+p")
    page.keyboard.type("n=puff")
    page.keyboard.press("Enter")
    page.keyboard.down("p")
    expect(page.locator("#text")).to_have_text("Second.")
    page.keyboard.down("p")
    page.keyboard.up("p")
    expect(page.locator("#reveal")).to_contain_text("The judge said fail, with p_pass 0.40.")
    expect(page.locator("#reveal")).to_contain_text(f"Opinion 0 {MARKUP}")
    assert "Opinion 1" not in page.content()
    page.get_by_role("button", name="Can't tell").click()
    expect(page.locator("#text")).to_have_text("Third.")
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("button", pressed=True)).to_contain_text("Can't tell")
    page.keyboard.press("f")
    expect(page.locator("#reveal")).to_contain_text("changed from can't tell after the reveal")
    page.reload()
    expect(page.locator("#text")).to_have_text("Third.")
    page.keyboard.press("F")
    expect(page.get_by_text("Every item has an answer")).to_be_visible()
    labels = load_labels(tmp_path / "labels.csv").labels
    assert [(x.verdict, x.reason) for x in labels] == [
        ("pass", "=puff"),
        ("fail", ""),
        ("fail", ""),
    ]
    assert {(label.rater, label.sample) for label in labels} == {("<b>a", "doubtful")}
    changes = [row["changed_after_reveal"] for row in rows(tmp_path / "labels.csv")]
    assert changes == ["no", "yes", "no"]


def test_the_work_is_shown_masked_and_only_the_work(session, tmp_path):
    page, _ = session
    masked = [line.replace("correct-horse", "[masked]") for line in SOURCE]
    expect(page.locator("#quotes [data-line]")).to_have_text(masked)
    expect(page.locator("#quotes .marked")).to_have_text([SOURCE[2]])
    expect(page.locator("#quotes img")).to_have_js_property("naturalWidth", 40)
    expect(page.locator("#instruction")).to_have_text(f"Build {MARKUP}")
    page.keyboard.press("o")
    expect(page.locator("#file-names li")).to_have_text(["app.py", "plot.png"])
    page.keyboard.type("app")
    expect(page.locator("#file-names li")).to_have_text(["app.py"])
    page.locator("#file-names button").click()
    expect(page.locator("#file [data-line]")).to_have_text(masked)
    page.keyboard.press("p")
    page.keyboard.press("Escape")
    for path in ("../result.json", "link", "task.json", tmp_path / "result.json"):
        assert call(page.url, f"file?at=0&path={path}")[0] == 409
    assert rows(tmp_path / "labels.csv") == []


def test_a_failed_save_is_shown_and_the_page_stays(session, tmp_path):
    page, process = session
    kept = (out := tmp_path / "labels.csv").read_bytes()
    out.write_text("Something else\n")
    page.keyboard.press("p")
    expect(page.get_by_role("alert")).to_contain_text(f"Not saved: {out}")
    expect(page.locator("#text")).to_have_text(MARKUP)
    assert ("Opinion" in page.content(), out.read_text()) == (False, "Something else\n")
    out.write_bytes(kept)
    page.keyboard.press("p")
    expect(page.locator("#text")).to_have_text("Second.")
    expect(page.get_by_role("alert")).to_be_hidden()
    process.kill()
    process.wait()
    page.keyboard.press("f")
    expect(page.get_by_role("alert")).to_contain_text("Not saved: judge label does not answer")
    assert [label.verdict for label in load_labels(out).labels] == ["pass"]


def test_a_stale_tab_changes_an_answer_and_keeps_its_note(session, browser, tmp_path):
    page, _ = session
    with browser.new_page() as other:
        other.goto(page.url)
        expect(other.locator("#text")).to_have_text(MARKUP)
        other.get_by_label("Note").fill("seen")
        other.get_by_role("button", name="Pass").click()
        expect(other.locator("#text")).to_have_text("Second.")
    page.keyboard.press("f")
    expect(page.locator("#text")).to_have_text("Second.")
    (row,) = rows(tmp_path / "labels.csv")
    assert (row["verdict"], row["first_verdict"], row["note"]) == ("fail", "pass", "seen")
