"""From the user's options to a back end."""

import logging
import os
from dataclasses import dataclass
from pathlib import Path

from judge.errors import InputError
from judge.folders import Location
from judge.models import entailment
from judge.models.address import Address
from judge.models.chat import ChatModel

log = logging.getLogger("judge")
RULES, LOCAL = "rules", "local"
_UNNAMED_BATCH_MODEL = "batch"


@dataclass(frozen=True)
class Backend:
    """`rules`, `local`, or a remote model under its name."""

    name: str
    chat: ChatModel | None = None

    @property
    def identity(self) -> str:
        """What tells it from any other. It holds no credentials."""
        return self.name if self.chat is None else self.chat.identity


def choose_backend(
    model: str | ChatModel | None, base_url: str | Address | None, batch: Path | None, wait: bool
) -> Backend:
    """A remote model is used only if it is named here or by `JUDGE_MODEL`, never for a mere key."""
    refuse_wait_without_batch(wait, batch)
    if model is not None and not isinstance(model, str):
        return Backend(model.name, model)
    name = model or os.environ.get("JUDGE_MODEL")
    if batch is not None:
        return _batch(name, batch, wait)
    if name in (None, "", RULES, LOCAL):
        if base_url:
            raise InputError("--base-url needs --model with the name of a model at that endpoint")
        return _embedded(name or LOCAL)
    from judge.models.endpoint import Endpoint

    return Backend(str(name), Endpoint(str(name), base_url))


def choose_remote(
    model: str | ChatModel | None, base_url: str | None, batch: Location | None, wait: bool
) -> ChatModel | None:
    """For work that the embedded model cannot do. None if no remote model is named."""
    if batch is None and (model or os.environ.get("JUDGE_MODEL") or LOCAL) == LOCAL:
        model = RULES
    return choose_backend(model, base_url, Path(batch) if batch else None, wait).chat


def refuse_wait_without_batch(wait: bool, batch: Location | None) -> None:
    """Raise `InputError` where there would be nothing to wait for."""
    if wait and batch is None:
        raise InputError("--wait waits for batch replies, so it needs --batch DIR")


def _embedded(name: str) -> Backend:
    if name == LOCAL and not entailment.is_installed():
        log.warning("the `local` extra is not installed, so this run uses rules alone")
        return Backend(RULES)
    return Backend(name)


def _batch(name: str | None, folder: Path, wait: bool) -> Backend:
    if name in (RULES, LOCAL):
        raise InputError(f"--batch writes requests for a remote model, and {name} is not one")
    if not name:
        name = _UNNAMED_BATCH_MODEL
        log.warning(
            "the requests name no real model; add --model before sending them to a provider"
        )
    from judge.models.batch import Batch

    return Backend(name, Batch(name, folder, wait))
