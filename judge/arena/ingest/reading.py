"""Read conversations' signals, categories and marks, several at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.arena.categories import Categorizer, load_categories
from judge.arena.conversation import Conversation
from judge.arena.dimensions import mark
from judge.arena.ingest.facts import Settled
from judge.arena.ingest.filing import Entry, Origin
from judge.arena.ingest.veil import Veil
from judge.arena.signal import Signal
from judge.arena.signals import SignalReader
from judge.arena.signals.tools import commands
from judge.fingerprints import digest
from judge.folders import Location
from judge.models.chat import ChatModel
from judge.models.choice import LOCAL
from judge.trajectory import Trajectory

UNFINISHED = ""
"""In the place of a reading's digest, where the model failed on a turn and is to be asked again."""


class Unread(NamedTuple):
    """A conversation whose facts are known, and whose words are still to be read."""

    trail: bytes
    origin: Origin
    run: Trajectory
    veil: Veil
    id: str
    category: str | None
    settled: Settled


class Reading:
    """The options of `judge arena signals`, and a file of the user's own `categories`.

    With `redo`, conversations that are stored already are read again too.
    """

    def __init__(
        self,
        model: str | ChatModel | None = None,
        base_url: str | None = None,
        batch: Location | None = None,
        wait: bool = False,
        cache: Location | bool = True,
        *,
        categories: Location | None = None,
        redo: bool = False,
    ) -> None:
        self._signals = SignalReader(model, base_url, batch, wait, cache)
        own = load_categories(categories) if categories else None
        self._categorizer = Categorizer(own, by_meaning=self._signals.model == LOCAL)
        self.redo = redo
        # Each group waits for its own batch, which may take hours.
        self.at_once = 20_000 if wait else 100

    @property
    def digest(self) -> str:
        """A hash of what reads. It changes if the embedded model turns out to be missing."""
        return digest(self._signals.model, self._categorizer.method)[:16]

    def entries(self, group: Sequence[Unread]) -> Iterator[Entry]:
        """Raises `WaitingForBatch`."""
        found = self._signals.read_all(unread.run for unread in group)
        for unread, read in zip(group, found, strict=True):
            conversation = self._conversation(unread, read.signals)
            reading = UNFINISHED if read.undecided else self.digest
            origin = unread.origin.model_copy(update={"reading": reading})
            yield Entry(unread.trail, origin, conversation, unread.veil.turns(unread.run))

    def _conversation(self, unread: Unread, signals: tuple[Signal, ...]) -> Conversation:
        run, veil = unread.run, unread.veil
        return Conversation(
            id=unread.id,
            category=unread.category or veil.name(self._categorizer.categorize(run)),
            turns=sum(step.role == "user" and not step.depth for step in run.steps),
            commands=commands(run),
            signals=tuple(map(veil.signal, signals)),
            marks=mark(run, signals),
            **unread.settled,
        )
