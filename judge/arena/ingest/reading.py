"""How an ingest reads signals and categories."""

from judge.arena.categories import categorize
from judge.arena.signals import SignalReader
from judge.fingerprints import digest
from judge.folders import Location
from judge.models.chat import ChatModel


class Reading:
    """The options of `judge arena signals`. With `redo`, what is stored is read again too."""

    def __init__(
        self,
        model: str | ChatModel | None = None,
        base_url: str | None = None,
        batch: Location | None = None,
        wait: bool = False,
        cache: Location | bool = True,
        *,
        redo: bool = False,
    ) -> None:
        self.signals = SignalReader(model, base_url, batch, wait, cache).read
        self.category = categorize
        self.digest = digest(model)[:16]
        self.redo = redo
