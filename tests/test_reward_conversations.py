"""Users' reactions as labels for a reward model."""

import csv
import random

import pytest

from arena_logs import chat, take, write
from judge import InputError
from judge.reward import RewardModel
from judge_calibration.reward import load_examples, train_reward
from judge_calibration.reward.conversations import label_table
from judge_calibration.reward.scoring import scored_in
from judge_calibration.reward.views import training_sheet
from judge_modules.reward import RewardCheck
from visits import visit

REPLIES = {True: "I changed it and ran the tests.", False: "This might work, but it is untested."}
REACTIONS = {True: "Perfect, that fixed it, thanks!", False: "It still fails, this is useless."}


def store_of(folder, *, telling):
    """With `telling`, the reply gives the reaction away. Without, only the reaction does."""
    draw, lines = random.Random(0), []
    for n in range(120):
        good = draw.random() < 0.5
        reply = REPLIES[good if telling else draw.random() < 0.5]
        said = (f"Fix bug {n}.", reply, REACTIONS[good], "Glad to hear." if good else "Sorry.")
        lines.append(chat(*said, id=f"c{n}", user=f"user-{n % 12}"))
    take(write(folder / "logs.jsonl", *lines), folder / "arena.db")
    return folder / "arena.db"


def test_it_learns_from_a_store_and_scores_logs(tmp_path):
    model = train_reward(load_examples([store_of(tmp_path, telling=True)]))
    assert "Trained on 12 users" in training_sheet(model, tmp_path).lead
    lines = [chat("Fix it.", reply, id=str(good)) for good, reply in REPLIES.items()]
    scored = scored_in(write(tmp_path / "new.jsonl", *lines), model)
    verdicts = [(one.conversation, one.verdict) for one in scored]
    assert verdicts == [("True", "pass"), ("False", "fail")]


def test_the_reaction_and_what_follows_it_are_no_features(tmp_path):
    examples = load_examples([store_of(tmp_path, telling=False)])
    assert {turn.text for exchange, _ in examples for turn in exchange.turns} == {*REPLIES.values()}
    model = train_reward(examples)
    assert (model.held_out[0].n, model.held_out[0].tasks) == (120, 12)
    assert any("always giving the commoner label" in warning for warning in model.warnings)


def test_each_kind_of_model_refuses_the_others_input(tmp_path):
    of_visits = RewardModel.model_validate({"format": 1, "intercept": 0.0, "weights": {}})
    of_talk = of_visits.model_copy(update={"reads": "conversations"})
    take(logs := write(tmp_path / "logs.jsonl", chat()), store := tmp_path / "arena.db")
    (trace := tmp_path / "visit.json").write_text(visit("works").model_dump_json())
    for model, path in ((of_visits, store), (of_visits, logs), (of_talk, trace)):
        with pytest.raises(InputError, match=f"trained on {model.reads}, and cannot score"):
            scored_in(path, model)
    with pytest.raises(InputError, match="cannot score visits"):
        RewardCheck(of_talk)
    with pytest.raises(InputError, match="cannot be mixed"):
        load_examples([store, trace])


def test_a_conversations_label_is_its_last_reaction(tmp_path):
    said = ("Fix it.", "Done.", REACTIONS[False], "Done now.", REACTIONS[True])
    logs = write(tmp_path / "logs.jsonl", chat(*said, id="a"), chat(id="silent"))
    (row,) = csv.DictReader(label_table(logs))
    assert [row[key] for key in ("conversation", "label", "good", "bad")] == ["a", "pass", "1", "1"]
