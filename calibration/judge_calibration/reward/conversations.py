"""Examples, labels and scores from the conversations of an arena."""

import logging
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.arena.conversation import Conversation
from judge.arena.ingest import Reading
from judge.arena.reactions import Reaction, reactions
from judge.arena.sources import as_store
from judge.errors import InputError
from judge.reward import RewardModel
from judge.spreadsheet.writing import csv_lines
from judge_calibration.reward.examples import Labelled
from judge_calibration.reward.training import MAX_EXAMPLES
from judge_calibration.reward.views import ScoredTrace

log = logging.getLogger("judge")
COLUMNS = ("conversation", "label", "good", "bad", "model", "user", "category")


def labelled_turns(stores: Sequence[Path]) -> list[Labelled]:
    """Each agent's turn that its user reacted to. One that stands in two stores counts once."""
    found = {
        (conversation.id, exchange): Labelled(exchange, good)
        for store in stores
        for conversation, own in _reactions(store)
        for exchange, good in own
        if good is not None
    }
    if not found:
        raise InputError(f"{stores[0]}: no user in it confirms, praises, complains or corrects")
    if len(found) <= MAX_EXAMPLES:
        return list(found.values())
    log.warning("of %s labelled turns, a random %s are used", len(found), MAX_EXAMPLES)
    return random.Random(0).sample(list(found.values()), MAX_EXAMPLES)


def label_table(source: Path) -> list[str]:
    """The lines of a CSV with a row for each conversation. Its label is its last reaction."""
    rows = []
    for c, own in _reactions(source):
        if sides := [good for _, good in own if good is not None]:
            label, good = "pass" if sides[-1] else "fail", sum(sides)
            cells = (c.id, label, good, len(sides) - good, c.model, c.user, c.category)
            rows.append(dict(zip(COLUMNS, cells, strict=True)))
    return list(csv_lines(COLUMNS, rows))


def scored_turns(model: RewardModel, source: Path) -> Iterator[ScoredTrace]:
    """Every turn of the agent's, whether or not its user reacted."""
    for conversation, own in _reactions(source):
        for exchange, _ in own:
            step = exchange.turns[-1].step
            yield ScoredTrace(
                source=str(source),
                trace=f"{conversation.id}, step {step}",
                task=exchange.task,
                conversation=conversation.id,
                step=step,
                **dict(model.score(exchange)),
            )


def _reactions(source: Path) -> Iterator[tuple[Conversation, list[Reaction]]]:
    with as_store(source, Reading("rules")) as store:
        for conversation in store.conversations():
            yield conversation, list(reactions(conversation, store.turns(conversation.id)))
