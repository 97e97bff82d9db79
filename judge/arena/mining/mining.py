"""From a store to a folder of tasks."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from judge.arena.conversation import Conversation
from judge.arena.ingest import Reading
from judge.arena.mining import files
from judge.arena.mining.grievances import AGGRIEVED, Aggrieved, Found
from judge.arena.mining.merging import (
    Claim,
    Draft,
    Merger,
    conversations_of,
    still_standing,
    users_of,
)
from judge.arena.mining.report import Mined, MinedRequirement, MinedTask
from judge.arena.sources import as_store
from judge.errors import InputError
from judge.folders import Location, cache_folder, make_folder
from judge.injection import addresses_judge
from judge.models.chat import ChatModel
from judge.models.choice import choose_remote
from judge.task import Source
from judge.text import listed

_QUOTED = 300


def mine(
    source: Location,
    out: Location,
    *,
    served_by: Collection[str] = (),
    category: Collection[str] = (),
    min_count: int = 1,
    standing: int = 3,
    model: str | ChatModel | None = None,
    base_url: str | None = None,
    batch: Location | None = None,
    wait: bool = False,
    cache: Location | bool = True,
) -> Mined:
    """Write task files in `out` for the complaints and corrections in a store, or in logs.

    The keywords are `judge arena mine`'s options. Raises `InputError`, `ModelError` and
    `WaitingForBatch`, each before any task is written.
    """
    chat = choose_remote(model, base_url, batch, wait)
    with as_store(source, Reading(model, base_url, batch, wait, cache)) as store:
        chosen = _chosen(store.conversations(), model=served_by, category=category)
        upset = (c for c in chosen if any(signal.kind in AGGRIEVED for signal in c.signals))
        aggrieved = [Aggrieved.of(c, store.turns(c.id)) for c in upset]
    folder = make_folder(Path(out))
    worded, costs = _worded(aggrieved, chat, cache)
    found = [[f for f in own if not addresses_judge(f.demand.text)] for own in worded]
    claims = [_claims(*both) for both in zip(aggrieved, found, strict=True)]
    merger = Merger(claims)
    shared = sorted(merger.requests(min_count), key=lambda d: -sum(map(len, d.claims.values())))
    tasks = [_saved(draft, folder) for draft in (*merger.standing(standing, min_count), *shared)]
    return Mined(
        model=chat.name if chat else "rules",
        conversations=len(chosen),
        complaints=sum(len(one.grievances) for one in aggrieved),
        uncheckable=tuple(_uncheckable(aggrieved, found)),
        superseded=sum(map(len, found)) - sum(map(len, claims)),
        rare=merger.rare(min_count),
        contested=tuple(f"{'Must be false: ' * d.negate}{d.text}" for d in merger.contested),
        tasks=tuple(tasks),
        left_over=tuple(files.left_over(folder, {Path(task.file).name for task in tasks})),
        **costs,
    )


def _chosen(conversations: list[Conversation], **filters: Collection[str]) -> list[Conversation]:
    chosen = conversations
    for field, given in filters.items():
        wanted = [given] if isinstance(given, str) else given
        known = {getattr(conversation, field) for conversation in conversations}
        if unknown := [name for name in wanted if name not in known]:
            there = listed(sorted(known)) or "none"
            raise InputError(f"no conversation has the {field} {unknown[0]}; there are: {there}")
        chosen = [c for c in chosen if not wanted or getattr(c, field) in wanted]
    return chosen


def _worded(
    aggrieved: Sequence[Aggrieved], chat: ChatModel | None, cache: Location | bool
) -> tuple[list[list[Found]], dict[str, Any]]:
    if chat is None:
        return [one.by_rule() for one in aggrieved], {}
    from judge.arena.mining.asking import Asking

    asking = Asking(chat, cache_folder(cache))
    found = asking.demands(aggrieved)
    return found, {
        "usage": asking.usage,
        "unsupported": asking.unsupported,
        "failed": asking.failed,
    }


def _claims(aggrieved: Aggrieved, found: Sequence[Found]) -> list[Claim]:
    request = aggrieved.instruction(found[-1].step) if found else ""
    return [Claim(aggrieved.conversation, request, *one) for one in still_standing(found)]


def _uncheckable(aggrieved: Sequence[Aggrieved], found: Sequence[list[Found]]) -> Iterator[Source]:
    for one, own in zip(aggrieved, found, strict=True):
        id, model, used = one.conversation.id, one.conversation.model, {f.step for f in own}
        for g in (g for g in one.grievances if g.step not in used):
            yield Source(quote=g.text[:_QUOTED], conversation=id, step=g.step, model=model)


def _saved(draft: Draft, folder: Path) -> MinedTask:
    task = files.task_of(draft)
    file = folder / f"{task.name}.yaml"
    requirements = (
        MinedRequirement(**dict(r), conversations=conversations_of(own), users=users_of(own))
        for r, own in zip(task.requirements, draft.claims.values(), strict=False)
    )
    return MinedTask(
        file=str(file),
        outcome=files.save(task, file),
        standing=draft.standing,
        instruction=task.instruction,
        requirements=tuple(requirements),
    )
