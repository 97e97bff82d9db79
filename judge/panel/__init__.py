"""Who judges: one model, a panel of models or samples, or a cheap judge before a strong one."""

import os
from collections.abc import Sequence
from pathlib import Path

from judge.errors import InputError
from judge.models.chat import ChatModel
from judge.models.choice import Backend, choose_backend, refuse_wait_without_batch
from judge.panel.cascade import MARGIN, Cascade
from judge.panel.members import Member, Reach, read_members, told_apart
from judge.panel.panel import Panel
from judge.panel.samples import samples_of

__all__ = ["Court", "convene"]

Court = Panel | Cascade
MOST_SEATS = 25


def convene(
    model: str | ChatModel | None,
    base_url: str | None,
    batch: Path | None,
    wait: bool,
    *,
    panel: Sequence[str | ChatModel] = (),
    samples: int = 1,
    cascade: str | ChatModel | None = None,
    margin: float | None = None,
) -> Court:
    """The judges that `Judge`'s arguments name. Raises `InputError`."""
    _check(model, panel, samples, cascade, margin)
    if not panel and cascade is None:
        return _panel([choose_backend(model, base_url, batch, wait)], samples)
    strong = read_members([panel] if isinstance(panel, str) else panel, "--panel")
    strong = strong or [Member(model or os.environ.get("JUDGE_MODEL") or None)]
    cheap = read_members([] if cascade is None else [cascade], "--cascade")
    reach = _reach([*cheap, *strong], base_url, batch, wait)
    backends = told_apart([reach.backend(member) for member in (*cheap, *strong)])
    last = _panel(backends[len(cheap) :], samples)
    if not cheap:
        return last
    first = _panel(backends[: len(cheap)], 1)
    if first.identity == last.identity:
        raise InputError(f"--cascade {first.name} needs a stronger judge: name it with --model")
    return Cascade(first, last, MARGIN if margin is None else margin)


def _check(
    model: object, panel: Sequence[object], samples: int, cascade: object, margin: float | None
) -> None:
    if panel and model:
        raise InputError("--panel names every judge, so it does not take --model")
    if not 1 <= samples <= MOST_SEATS:
        raise InputError(f"--samples {samples}: give a number from 1 to {MOST_SEATS}")
    if margin is not None and cascade is None:
        raise InputError("--margin goes with --cascade")
    if margin is not None and not 0 <= margin <= 0.5:
        raise InputError(f"--margin {margin:g}: it is a distance from 0.5, so from 0 to 0.5")


def _reach(members: list[Member], base_url: str | None, batch: Path | None, wait: bool) -> Reach:
    remote = [member for member in members if member.is_reached or member.model is None]
    refuse_wait_without_batch(wait, batch)
    if batch and all(isinstance(m.model, str) for m in members) and not remote:
        raise InputError("--batch writes requests for a remote model, and no judge is one")
    if base_url and all(member.address for member in remote):
        raise InputError("--base-url needs a judge that is a model at that endpoint")
    return Reach(base_url, batch, wait, apart=len({member.model for member in remote}) > 1)


def _panel(backends: list[Backend], samples: int) -> Panel:
    identities = [backend.identity for backend in backends]
    if twice := [backend.name for backend in backends if identities.count(backend.identity) > 1]:
        raise InputError(f"{twice[0]} is named twice; for several readings use --samples")
    if samples > 1 and not any(backend.chat for backend in backends):
        raise InputError("--samples needs a remote model: local and rules always say the same")
    members = tuple(sample for backend in backends for sample in _samples(backend, samples))
    if len(members) > MOST_SEATS:
        raise InputError(f"a panel has at most {MOST_SEATS} seats, and this has {len(members)}")
    names = (f"{b.name} x{samples}" if b.chat and samples > 1 else b.name for b in backends)
    return Panel(" + ".join(names), members)


def _samples(backend: Backend, count: int) -> list[Backend]:
    if (chat := backend.chat) is None or count == 1:
        return [backend]
    models = samples_of(chat, count)
    return [Backend(f"{backend.name} #{n}", model) for n, model in enumerate(models, 1)]
