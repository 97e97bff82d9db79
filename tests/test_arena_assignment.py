import json
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from judge.arena import assign
from judge.arena.privacy.pseudonyms import KEY
from judge.cli import app
from judge.errors import InputError
from tests.arena_logs import chat, stored, take, write

WEIGHTS = st.dictionaries(st.sampled_from("abcde"), st.floats(0.2, 5), min_size=2)
quickly = settings(max_examples=10, derandomize=True, deadline=None)


def drawn(weights, count=300, salt=""):
    return [assign(weights, user=n, salt=salt).model for n in range(count)]


@quickly
@given(WEIGHTS, st.text(max_size=5))
def test_shares_are_the_recorded_probabilities(weights, salt):
    counts = Counter(assign(weights, user=n, salt=salt) for n in range(2_000))
    assert sum(draw.propensity for draw in counts) == pytest.approx(1)
    for (model, chance, _), count in counts.items():
        assert chance == pytest.approx(weights[model] / sum(weights.values()))
        assert abs(count - 2_000 * chance) < 4 * (2_000 * chance * (1 - chance)) ** 0.5


@quickly
@given(WEIGHTS)
def test_neither_the_order_nor_the_scale_of_weights_counts(weights):
    assert drawn({name: 4 * w for name, w in reversed(weights.items())}) == drawn(weights)


@quickly
@given(WEIGHTS, st.sampled_from("abz"))
def test_a_new_or_heavier_model_only_gains(weights, model):
    after = drawn(weights | {model: weights.get(model, 0) + 3})
    assert {new for old, new in zip(drawn(weights), after, strict=True) if old != new} == {model}


def test_a_new_salt_draws_afresh():
    same = sum(map(str.__eq__, drawn(["a", "b"], 1_000, "one"), drawn(["a", "b"], 1_000, "two")))
    assert 440 < same < 560


def test_another_process_draws_the_same_and_imports_little(tmp_path):
    code = (
        "import sys; from judge.arena import assign;"
        "print(*(assign(['a', 'b'], user=n, record=sys.argv[1]).model for n in range(30)));"
        "assert not {'pydantic', 'numpy', 'sqlite3', 'typer'} & set(sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", code, tmp_path / "draws"], text=True)
    assert said.split() == drawn(["a", "b"], 30)


@pytest.mark.parametrize(
    "models", [[], "ab", [""], {"a": 0}, {"a": -1, "b": 2}, {"a": float("nan")}, {"a": "1"}]
)
def test_bad_models_are_refused(models):
    with pytest.raises(InputError):
        assign(models, user="ann")


def test_the_command_draws_as_the_function_does():
    said = CliRunner().invoke(app, ["arena", "assign", "a=3", "b", "c=0", "--user", "7", "--json"])
    assert json.loads(said.stdout) == {"format": 1, **assign({"a": 3, "b": 1}, user=7)._asdict()}


def test_ingest_joins_the_record_which_holds_no_id(tmp_path):
    record, store, weights = tmp_path / "draws.jsonl", tmp_path / "store", {"alder": 3, "birch": 1}
    own = assign(weights, conversation="annika-1", user="annika", record=record)
    with record.open("a") as file:
        file.write('{"format": 1, "ke')
    lasting = assign(weights, user="benedikt", record=record)
    assert "annika" not in record.read_text() and "benedikt" not in record.read_text()
    log = write(
        tmp_path / "chat.jsonl",
        chat(id="annika-1", model=None),
        chat(id="later", user="benedikt", model="fallback"),
        chat(id="before", user="benedikt", time="2020-01-01"),
    )
    warnings = " ".join(take(log, store, assignments=[record]).warnings)
    first, later, before = stored(store).values()
    assert (first.model, first.propensity, first.assigned) == own and first.user and first.time
    assert (later.model, later.propensity, later.assigned) == lasting
    assert before.propensity is None and "no draw" in warnings and "another model" in warnings


def test_only_a_record_with_the_same_key_is_added_to(tmp_path, monkeypatch):
    assign(["a"], user="ann", record=tmp_path / "draws")
    (tmp_path / "notes").write_text("mine")
    (tmp_path / "newer").write_text('{"format": 2, "key": "00"}\n')
    monkeypatch.setenv(KEY, "quite another key than before")
    for name, cause in (("draws", "another key"), ("notes", "not a record"), ("newer", "upgrade")):
        with pytest.raises(InputError, match=cause):
            assign(["a"], user="ann", record=tmp_path / name)
    assert (tmp_path / "notes").read_text() == "mine"
