"""One run after another, from its log to the store."""

from collections import defaultdict

from judge.arena.ingest import facts
from judge.arena.ingest.filing import Earlier, Entry, Filing, Origin
from judge.arena.ingest.identity import Identity, identify
from judge.arena.ingest.reading import UNFINISHED, Reading, Unread
from judge.arena.ingest.report import Skipped
from judge.arena.ingest.sourcing import Known, Sources
from judge.arena.ingest.veil import Veil
from judge.arena.store import ArenaStore
from judge.errors import InputError, WaitingForBatch
from judge.text import counted, listed
from judge.trajectory import Trajectory

_CHANGED = "the model changed part-way in {}, of which only the first model's part counts"
_NOT_SERVED = "the log names another model than the draw or the table, which holds, in {}"
_UNDRAWN = "no draw was recorded for {}, or only after the start, so there is no probability"
_UNLISTED = "the table has no row for {}"
_STALE = "other options gave the signals and categories of {}, which --redo would read again"
_UNDECIDED = "the model failed on a turn of {}, where the rules stand until the next ingest"
_LETTERS_FOR_EACH = 50_000


class Intake:
    """Reads no signals twice, since a model may have to be paid for them."""

    def __init__(self, store: ArenaStore, sources: Sources, reading: Reading) -> None:
        self._store, self._sources, self._reading = store, sources, reading
        self._noted: defaultdict[str, list[str]] = defaultdict(list)
        self._unread, self._ready, self._letters = list[Unread](), list[Entry](), 0
        self.filing, self.skipped = Filing(store), list[Skipped]()
        self.unfinished: set[str] = set()
        """The logs that are to be read next time too, even if they do not change."""
        self.waiting: WaitingForBatch | None = None

    def take(self, run: Trajectory, position: int) -> None:
        """The run is in the store after the next `flush` at the latest."""
        identity, veil = identify(run, self._sources.key), self._sources.veil(run)
        earlier, known = self.filing.earlier(identity), self._sources.known(run, veil)
        known = known.over(earlier.origin) if earlier else known
        if self.filing.is_forgotten(identity, known.facts.get("user")):
            self.filing.outcomes["forgotten"] += 1
            if earlier:
                self.filing.erase(earlier)
        elif earlier and earlier.is_later_than(identity.trail, identity.size):
            self.filing.outcomes["unchanged"] += 1
        elif unread := self._prepared(run, position, identity, known, veil):
            name = unread.id or f"{unread.origin.source} #{position}"
            self._note(run, name, known)
            self._queue(unread, earlier, name)

    def flush(self) -> None:
        """Read what waits, and store it. No lock is held while it is read."""
        unread, ready = self._unread, self._ready
        self._unread, self._ready, self._letters = [], [], 0
        try:
            read = list(self._reading.entries(unread))
        except WaitingForBatch as waiting:
            # The rest are still gone through, so that one batch holds all the requests.
            self.waiting, read = waiting, []
            self.unfinished.update(one.run.source or "" for one in unread)
        for one, entry in zip(unread, read, strict=False):
            if entry.origin.reading == UNFINISHED:
                self._noted[_UNDECIDED].append(one.id or one.origin.source)
                self.unfinished.add(one.run.source or "")
        self.filing.commit([*ready, *read])

    def warnings(self) -> list[str]:
        """One for each kind of thing that was noticed."""
        return [
            f"{what.format(counted(len(names), 'conversation'))}: {listed(names, 3)}"
            for what, names in self._noted.items()
        ]

    def _prepared(
        self, run: Trajectory, position: int, identity: Identity, known: Known, veil: Veil
    ) -> Unread | None:
        id, source = veil.name((run.id or "").strip()), veil.text(run.source or "")
        try:
            if not any(step.role == "agent" for step in run.steps):
                raise InputError("the agent has not replied in it")
            settled = facts.settled(known.facts)
        except InputError as fault:
            name = id or f"#{position}"
            self.skipped.append(Skipped(conversation=name, source=source, cause=str(fault)))
            self.unfinished.add(run.source or "")
            return None
        origin = Origin(
            source=source,
            size=identity.size,
            content=identity.content,
            reading=self._reading.digest,
            beside=known.beside,
            defaults=known.defaults,
        )
        # The user's words after a model's last reply are about that model, and stay.
        part = veil.run(run.model_copy(update={"steps": run.steps[: facts.change_of_model(run)]}))
        return Unread(identity.trail, origin, part, veil, id, known.facts.get("category"), settled)

    def _queue(self, unread: Unread, earlier: Earlier | None, name: str) -> None:
        if earlier and (entry := self._restated(unread, earlier)):
            self._ready.append(entry)
            if entry.origin.reading != self._reading.digest:
                self._noted[_STALE].append(name)
        else:
            self._unread.append(unread)
            self._letters += unread.origin.size
        most = self._reading.at_once
        if len(self._unread) + len(self._ready) >= most or self._letters > most * _LETTERS_FOR_EACH:
            self.flush()

    def _restated(self, unread: Unread, earlier: Earlier) -> Entry | None:
        """The stored conversation with today's facts, if its signals and its turns still stand."""
        was = earlier.origin
        if self._reading.redo or was.reading == UNFINISHED or was.content != unread.origin.content:
            return None
        stored = self._store.conversation(earlier.id)
        if not stored or stored.user != unread.settled["user"]:
            return None
        news = {**unread.settled, "id": unread.id, "category": unread.category or stored.category}
        origin = unread.origin.model_copy(update={"reading": was.reading})
        turns = self._store.turns(stored.id)
        return Entry(unread.trail, origin, stored.model_copy(update=news), turns)

    def _note(self, run: Trajectory, name: str, known: Known) -> None:
        undrawn = self._sources.has_draws and "propensity" not in known.facts
        logged = known.logged.get("model")
        for what, happened in (
            (_CHANGED, facts.change_of_model(run) is not None),
            (_NOT_SERVED, logged and not facts.same_model(logged, known.facts["model"])),
            (_UNDRAWN, undrawn),
            (_UNLISTED, not self._sources.lists(run)),
        ):
            if happened:
                self._noted[what].append(name)
        if undrawn:
            self.unfinished.add(run.source or "")
