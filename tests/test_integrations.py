"""What the integrations share: one number, tasks written in place, and copies of the work."""

import io
import os
import random
import subprocess
import sys
import tarfile

import pytest

from integrating import FILES, MISSING, OPEN, PRESENT, VARIES, breaks
from judge import InputError, Judge, Workspace
from judge.integrations.copies import unpack, write_files
from judge.integrations.given import as_task
from judge.integrations.number import NoScore, one_number
from judge.models.scripted import ScriptedModel


@pytest.fixture
def judged(make_workspace):
    return lambda *task, model="rules": Judge(model).run(as_task(task), make_workspace(FILES).root)


def test_the_user_chooses_how_unknown_counts(judged):
    result = judged(PRESENT, MISSING, {"text": OPEN, "weight": 2})
    assert (one_number(result), one_number(result, " Pass ")) == (0.25, 0.75)
    leaning = result["R3"].p_pass
    for threshold, number in ((leaning, 0.75), (leaning + 0.01, 0.25)):
        assert one_number(result.model_copy(update={"threshold": threshold}), "guess") == number
    with pytest.raises(NoScore, match="could not settle R3") as raised:
        one_number(result, "raise")
    assert raised.value.verdict == "unknown"
    assert one_number(judged(PRESENT, {"text": OPEN, "weight": 0}), "raise") == 1
    with pytest.raises(InputError, match="choose fail, pass, guess, raise"):
        one_number(result, "zero")


@pytest.mark.parametrize("unknown", ["fail", "pass", "guess", "raise"])
def test_an_error_is_never_a_number(judged, unknown):
    with pytest.raises(NoScore, match=r"broke on R2.*timed out"):
        one_number(judged(PRESENT, VARIES, model=ScriptedModel(breaks)), unknown)


@pytest.mark.parametrize(
    ("given", "cause"),
    [([], "no requirements"), ([{"txt": "A."}], 'did you mean "text"'), (7, "expected keys")],
)
def test_a_task_written_in_place_is_checked_as_a_file_is(given, cause):
    with pytest.raises(InputError, match=cause):
        as_task(given)


def tar_of(*members):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as tar:
        for name, kind, content in members:
            member = tarfile.TarInfo(name)
            member.type, member.mode = kind, 0o4755
            if kind == tarfile.REGTYPE:
                member.size = len(content)
            else:
                member.linkname = content
            tar.addfile(member, io.BytesIO(content.encode()))
    return data.getvalue()


def test_a_copy_keeps_modes_empty_folders_and_links_inside(tmp_path):
    archive = tar_of(
        ("./run.sh", tarfile.REGTYPE, "echo"),
        ("./logs", tarfile.DIRTYPE, ""),
        ("./bin/soft", tarfile.SYMTYPE, "../run.sh"),
        ("./bin/hard", tarfile.LNKTYPE, "./run.sh"),
        ("./pipe", tarfile.FIFOTYPE, ""),
    )
    unpack(archive, tmp_path)
    work = Workspace(tmp_path)
    assert (list(work.files), work.folders) == (["bin/hard", "bin/soft", "run.sh"], {"bin", "logs"})
    assert (tmp_path / "run.sh").stat().st_mode & 0o7777 == 0o755


def test_no_archive_reaches_outside_its_folder(tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (outside / "b").write_text("private")
    names = ["a", "a/b", "a/c/d", "b", "../outside/c", f"{outside}/c", ".", "a/../../outside/b"]
    targets = [str(outside), "../outside", "../outside/b", "a", "..", "a/b"]
    kinds = [tarfile.REGTYPE, tarfile.SYMTYPE, tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.DIRTYPE]
    draw, refused = random.Random(0).choice, 0
    for trial in range(300):
        (root := tmp_path / str(trial)).mkdir()
        try:
            unpack(tar_of(*((draw(names), draw(kinds), draw(targets)) for _ in range(2))), root)
        except InputError:
            refused += 1
        work = Workspace(root)
        assert all((root / path).read_text() != "private" for path in work.files)
    assert 0 < refused < 300
    assert [(f.name, f.read_text()) for f in outside.iterdir()] == [("b", "private")]


@pytest.mark.parametrize(
    "archive",
    [
        b"no tar",
        tar_of(("a", tarfile.REGTYPE, "x" * 2_000))[:1_000],
        tar_of(("a", tarfile.GNUTYPE_SPARSE, "")),
    ],
    ids=["other", "cut", "sparse"],
)
def test_part_of_the_work_is_not_passed_off_as_all_of_it(tmp_path, archive):
    with pytest.raises(InputError, match="cannot be unpacked"):
        unpack(archive, tmp_path)


def test_files_with_impossible_names_are_left_out(tmp_path):
    (root := tmp_path / "work").mkdir()
    bad = ["../up", str(tmp_path / "up"), "", "a\0", "a/b.py/c", "a", "x" * 300]
    assert write_files({"a/b.py": "\ud800", **dict.fromkeys(bad, "text")}, root) == bad
    assert (os.listdir(tmp_path), list(Workspace(root).files)) == (["work"], ["a/b.py"])


@pytest.mark.parametrize(
    ("package", "use", "extra"),
    [
        ("inspect_ai", "import judge.integrations.inspect", "inspect"),
        ("mcp", "from judge.cli import main; sys.argv[1:] = ['mcp', '.']; main()", "mcp"),
    ],
)
def test_a_missing_extra_is_named(package, use, extra):
    code = f"import sys; sys.modules[{package!r}] = None; {use}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode and f"pip install '.[{extra}]'" in done.stderr
