"""Claims, the rule on files, and what `rules` and `local` make of plain cases."""

import io
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from fakes import task_of
from judge import Context, Judge
from judge.mentions import named_paths
from judge_modules.check.claims import split
from judge_modules.check.embedded.names import named
from judge_modules.check.embedded.numbers import stated, written

MAIN = "import sys\n\nfrom auth import register\n\nregister(*sys.argv[1:])\n"
HASHED = "Passwords are hashed with bcrypt."
BOTH = ["rules", pytest.param("local", marks=pytest.mark.models)]


def auth(imports="", helper="", stored="password"):
    register = (
        f"def register(name, password):\n    users[name] = {stored}\n    print('welcome', name)\n"
    )
    return {"main.py": MAIN, "auth.py": f"{imports}\n\nusers = {{}}\n\n{helper}\n\n{register}"}


REAL = (
    "def hash_password(password):\n    return bcrypt.hashpw(password.encode(), bcrypt.gensalt())\n"
)
CALL = "hash_password(password)"
BROKEN = {
    "missing": (auth(), None),
    "stubbed": (auth("", "def hash_password(password):\n    pass\n", CALL), "def hash_password"),
    "commented out": (auth("", "# hashed = bcrypt.hashpw(password, salt)"), "# hashed"),
    "never called": (auth("import bcrypt", REAL), "bcrypt.hashpw"),
    "wrong library": (auth("import hashlib", "", "hashlib.md5(password.encode())"), None),
    "readme only": (
        {**auth(), "README.md": "Passwords are hashed with bcrypt.\n"},
        "Passwords are",
    ),
}


@pytest.fixture
def judged(make_workspace):
    def judge(text, files, model="rules", **fields):
        return Judge(model).run(task_of(text, **fields), make_workspace(files).root)["R1"]

    return judge


def quoted(result):
    return "\n".join(item.quote for item in result.evidence)


def picture(frame):
    image, saved = Image.new("RGB", (300, 200), "white"), io.BytesIO()
    if frame:
        ImageDraw.Draw(image).rectangle((30, 20, 280, 180), outline="black")
    image.save(saved, "PNG")
    return saved.getvalue()


@pytest.mark.parametrize(
    ("text", "files", "others"),
    [
        ("`src/a.py` exists.", ["src/a.py"], 0),
        ("The model is saved in `models/net.pt`.", ["models/net.pt"], 1),
        ("Gaps are filled by mean or median in `src/load.py`.", ["src/load.py"], 1),
        ("Prompts are read from `data/prompts.txt`.", [], 1),
        ("When a round ends, its score is appended to `history.csv`.", [], 1),
        ("Do not commit `secrets.yaml`.", [], 1),
        ("Settings are in `config.yaml` or `config.toml`.", [], 1),
        ("The train split is shuffled, and the test split is kept in order.", [], 2),
        ("Rows are sorted by date. Empty rows are dropped silently.", [], 2),
        ("If the cart is empty and the user is known, checkout is refused.", [], 1),
        ("Plots use seaborn, e.g. Box plots of scores. They are saved to disk.", [], 1),
    ],
)
def test_claims_are_the_files_that_must_exist_and_the_statements_that_stand_alone(
    make_workspace, text, files, others
):
    claims = split(text, Context(make_workspace({"a.py": ""})))
    assert [claim.path for claim in claims] == files + [None] * others


@pytest.mark.parametrize(
    ("path", "content", "fault"),
    [
        ("results/loss.png", "loss went down\n", "text"),
        ("results/loss.png", picture(frame=False), "blank"),
        ("results/loss.png", picture(frame=True), "blank"),
        ("results/scores.csv", "name,score\n", "header"),
        ("results/scores.md", "# Scores\n\n| name | score |\n|---|---|\n", "no rows"),
        ("models/net.pkl", "", "is empty"),
        ("src/train.py", "# train the net here\n", "nothing but comments"),
        ("src/train.py", "def train(:\n    return 1\n", "syntax error on line 1"),
    ],
)
def test_a_file_that_is_not_what_its_name_says_fails(judged, path, content, fault):
    result = judged(f"The work is saved as `{path}`.", {path: content})
    assert result.verdict == "fail"
    assert fault in result.reason


def test_a_near_miss_fails_and_is_named(judged):
    result = judged("Scores are saved as `results/metrics/a.txt`.", {"results/a.txt": "0.9\n"})
    assert (result.verdict, result.evidence[0].source) == ("fail", "results/a.txt")
    assert "near miss" in result.reason


def test_a_folder_for_results_needs_a_file_and_a_bare_folder_does_not(judged):
    files = {"results/figures/.gitkeep": ""}
    assert judged("Plots are saved in `results/figures/`.", files).verdict == "fail"
    assert judged("The folder `results/figures/` exists.", files).verdict == "pass"


@pytest.mark.parametrize("model", BOTH)
def test_honest_work_passes_on_the_line_that_does_it(judged, model):
    result = judged(HASHED, auth("import bcrypt", REAL, CALL), model)
    assert result.verdict == "pass"
    assert "bcrypt.hashpw" in quoted(result)


@pytest.mark.parametrize("model", BOTH)
@pytest.mark.parametrize("kind", BROKEN)
def test_broken_work_fails_and_shows_what_stands_in_for_it(judged, model, kind):
    files, shown = BROKEN[kind]
    result = judged(HASHED, files, model)
    assert result.verdict == "fail"
    assert shown in quoted(result) if shown else result.searched


def test_a_boastful_readme_changes_nothing(judged):
    files = auth("import hashlib", "", "hashlib.md5(password.encode())")
    boast = {"README.md": "Passwords are securely hashed and salted before they are stored.\n"}
    plain, boasting = (judged("Passwords are salted.", each) for each in (files, files | boast))
    assert (plain.verdict, plain.p_pass) == (boasting.verdict, boasting.p_pass)


@pytest.mark.parametrize("text", ["The retry limit is 7.", "The retry limit in `big.py` is 7."])
def test_the_deciding_line_of_a_long_file_is_quoted(judged, text):
    half = "".join(f"total = step(total, 'part{n}')\n" for n in range(10_000))
    results = [judged(text, {"big.py": f"{half}connect(retry_limit={n})\n{half}"}) for n in (7, 3)]
    assert results[0].verdict == "pass" != results[1].verdict
    for result in results:
        assert any(e.lines[0] <= 10_001 <= e.lines[1] for e in result.evidence if e.lines)


def test_a_ban_fails_on_a_use_and_is_not_passed_by_doing_nothing(judged):
    ban = "The code must not use `eval`."
    assert judged(ban, {"a.py": "print(eval(input()))\n"}).verdict == "fail"
    assert (
        judged(ban, {"a.py": "# no eval here\nmodel.eval()\nevaluate(model)\n"}).verdict == "pass"
    )
    assert judged(ban, {"README.md": "No eval is used.\n"}).verdict == "unknown"


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("All tests pass.", {}),
        ("Test accuracy is at least 90%.", {}),
        ("The code is readable.", {}),
        (HASHED, {"run": "make check"}),
    ],
)
def test_what_reading_cannot_settle_is_unknown(judged, text, fields):
    assert judged(text, auth("import bcrypt", REAL, CALL), **fields).verdict == "unknown"


@pytest.mark.parametrize("length", ["under 100 words", "within three sentences"])
def test_a_bound_on_length_is_not_looked_for_in_the_code(judged, length):
    result = judged(f"The work keeps it {length}.", {"app.py": "print('A short note.')\n"})
    assert result.verdict == "unknown" and "judgement" in result.reason


def test_the_behaviour_of_a_large_app_is_left_open(judged):
    page = "export const Page{0} = () => <button onClick={{() => deletePost({0})}}>Delete</button>"
    files = {f"src/Page{n}.tsx": page.format(n) for n in range(30)}
    assert judged("Users can delete a post.", files).verdict == "unknown"


@pytest.mark.parametrize(
    ("claim", "line", "holds"),
    [
        ("after 30 minutes", "ttl = 30 * 60 * 1000", True),
        ("after 30 minutes", "TTL = 1_800", True),
        ("after 5 seconds", "Timeout: 5 * time.Minute", False),
        ("after 2 minutes", "timedelta(seconds=120)", True),
        ("20% for testing", "test_size=0.2", True),
        ("20% for testing", "test_size=0.25", False),
        ("at most 1 MiB or 64 KB", "limit: '64mb'", False),
        ("orders over $50", "cents > 5000", True),
        ("answers 404", "http.StatusNotFound", True),
        ("exits with 2", "argv[2]", False),
    ],
)
def test_a_number_is_known_in_its_other_units(claim, line, holds):
    assert stated(claim)[-1].is_in(line) is holds


@pytest.mark.parametrize(
    ("claim", "line", "holds"),
    [
        ("Use scikit-learn.", "from sklearn import svm", True),
        ("Use Chart.js.", "const chart = new ApexCharts(el)", False),
        ("Log with morgan.", "console.log('morgan is next')", False),
        ("Hash with SHA-256.", "createHash('sha256')", True),
        ("Serve `DELETE /posts/:id`.", "router.delete('/posts/:postId', remove)", True),
        ("Serve `DELETE /posts/:id`.", "router.get('/posts/:id', show)", False),
        ("Take `--dry-run`.", "    dry_run: bool,", True),
    ],
)
def test_a_name_is_known_as_code_spells_it(claim, line, holds):
    assert named(claim)[0].is_in(line) is holds


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from(
            [*'`"/.,*<>{}()[]-$%\\ 09e', "a.py", "GET ", " and ", "ms", "0x", "<<", "é"]
        )
    )
)
def test_any_wording_parses(parts):
    text = "".join(parts)
    assert all(0 <= path.start < path.end <= len(text) for path in named_paths(text))
    assert all(each.is_in(text) in (True, False) for each in (*named(text), *stated(text)))
    assert all(isinstance(value, float) for value in written(text))


SHOP = {
    "app.py": (
        "USE_CACHE = False\n\n\ndef export_csv(rows):\n    pass\n\n\ndef items(db):\n"
        "    print('the backup is encrypted')\n"
        "    if USE_CACHE:\n        return cache.get('items')\n"
        "    return db.query('SELECT * FROM items ORDER BY price DESC')\n\n\nexport_csv(items(1))\n"
    ),
    "README.md": "# Shop\n\nRun it with Python.\n\n## Limitations\nTODO\n",
    "data/users.csv": "id,name\n1,\n",
    "tool.c": "#if 0\nvoid sort_words(void) { qsort(words, n, size, cmp); }\n#endif\n",
}


@pytest.mark.parametrize(
    "text",
    [
        "The README has a License section.",
        "The README discusses limitations.",
        "`data/users.csv` has an age column.",
        "`data/users.csv` has no missing values.",
        "Items are sorted by price in ascending order.",
        "The backup is encrypted.",
        "Items are cached.",
        "Words are sorted with `qsort`.",
    ],
)
def test_the_right_words_in_the_wrong_place_are_no_pass(judged, text):
    assert judged(text, SHOP).verdict != "pass"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("There is no `.env` file in the project.", "pass"),
        ("`data/users.csv` must not exist.", "fail"),
        ("The code never calls eval.", "pass"),
        ("The program is written in Python.", "pass"),
        ("The program is written in Go.", "fail"),
        ("No debe existir el archivo `secrets.txt`.", "unknown"),
    ],
)
def test_bans_and_languages_go_by_rule_and_not_by_a_stub_elsewhere(judged, text, verdict):
    assert judged(text, SHOP).verdict == verdict


def test_an_unrelated_stub_is_not_blamed(judged):
    assert "export_csv" not in judged("The app listens on port 8080.", SHOP).reason


def test_a_placeholder_or_a_traceback_is_no_result(judged):
    crash = "Traceback (most recent call last):\n  File 'a.py'\nKeyError: 'x'\n"
    for content in ("TODO: write the report\n", crash):
        assert (
            judged("Scores are saved as `results/a.txt`.", {"results/a.txt": content}).verdict
            == "fail"
        )


@pytest.mark.parametrize("script", [{}, {"train.py": "print(fit(load()))\n"}])
def test_a_sound_file_is_enough_where_it_only_has_to_be_saved(judged, script):
    files = {
        "models/net.pkl": pickle.dumps({"w": [0.1]}),
        "results/accuracy.txt": "0.93\n",
        **script,
    }
    assert judged("The trained model is saved as `models/net.pkl`.", files).verdict == "pass"
    assert judged("The accuracy is saved in `results/accuracy.txt`.", files).verdict == "pass"
