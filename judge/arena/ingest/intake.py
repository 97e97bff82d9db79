"""One run after another, from its log to the store."""

from collections import defaultdict

from judge.arena.conversation import Conversation
from judge.arena.dimensions import mark
from judge.arena.ingest import facts
from judge.arena.ingest.filing import Earlier, Entry, Filing, Origin
from judge.arena.ingest.identity import identify
from judge.arena.ingest.reading import Reading
from judge.arena.ingest.report import Skipped
from judge.arena.ingest.sourcing import Known, Sources
from judge.arena.ingest.veil import Veil
from judge.arena.signals.tools import commands
from judge.arena.store import ArenaStore
from judge.errors import InputError
from judge.text import counted, listed
from judge.trajectory import Trajectory

_CHANGED = "the model changed part-way in {}, of which only the first model's part counts"
_NOT_SERVED = "the log names another model than the one given for {}, which count for the one given"
_UNDRAWN = "no draw was recorded before {} began, so they have no probability"
_UNLISTED = "the table has no row for {}"
_STALE = "other options gave the signals and categories of {}; --redo reads them again"


class Intake:
    """Reads no signals twice, since a model may have to be paid for them."""

    def __init__(self, store: ArenaStore, sources: Sources, reading: Reading) -> None:
        self._store, self._sources, self._reading = store, sources, reading
        self._noted: defaultdict[str, list[str]] = defaultdict(list)
        self.filing, self.skipped = Filing(store), list[Skipped]()

    def take(self, run: Trajectory, position: int) -> bool:
        """File a run. Returns False if its log should be read next time too."""
        identity, veil = identify(run, self._sources.key), self._sources.veil(run)
        earlier, known = self.filing.earlier(identity), self._sources.known(run, veil)
        known = known.over(earlier.origin) if earlier else known
        if self.filing.is_forgotten(identity, known.facts.get("user")):
            self.filing.outcomes["forgotten"] += 1
            return True
        if earlier and earlier.is_later_than(identity.trail, identity.size):
            self.filing.outcomes["unchanged"] += 1
            return True
        id, source = veil.name(run.id.strip()) if run.id else "", veil.text(run.source or "")
        try:
            settled = _checked(run, known)
        except InputError as fault:
            name = id or f"#{position}"
            self.skipped.append(Skipped(conversation=name, source=source, cause=str(fault)))
            return False
        kept = self._kept(earlier, identity.content, settled["user"])
        origin = Origin(
            source=source,
            size=identity.size,
            content=identity.content,
            reading=earlier.origin.reading if earlier and kept else self._reading.digest,
            beside=known.beside,
            defaults=known.defaults,
        )
        category = known.facts.get("category")
        if kept:
            news = {**settled, "id": id, "category": category or kept.category}
            conversation, turns = kept.model_copy(update=news), self._store.turns(kept.id)
        else:
            part = veil.run(_first_models_part(run))
            conversation, turns = self._read(part, veil, id, category, settled), veil.turns(part)
        self.filing.add(Entry(identity.trail, origin, conversation, turns))
        return self._note(run, id or f"{source} #{position}", known, origin)

    def warnings(self) -> list[str]:
        """One for each kind of thing that was noticed."""
        return [
            f"{what.format(counted(len(names), 'conversation'))}: {listed(names, 3)}"
            for what, names in self._noted.items()
        ]

    def _kept(self, earlier: Earlier | None, content: str, user: str | None) -> Conversation | None:
        """The stored conversation, if its signals and its turns still stand."""
        if self._reading.redo or not earlier or earlier.origin.content != content:
            return None
        stored = self._store.conversation(earlier.id)
        return stored if stored and stored.user == user else None

    def _read(
        self, run: Trajectory, veil: Veil, id: str, category: str | None, settled: facts.Settled
    ) -> Conversation:
        signals = self._reading.signals(run)
        return Conversation(
            id=id,
            category=category or veil.name(self._reading.category(run)),
            turns=sum(step.role == "user" and not step.depth for step in run.steps),
            commands=commands(run),
            signals=tuple(map(veil.signal, signals)),
            marks=mark(run, signals),
            **settled,
        )

    def _note(self, run: Trajectory, name: str, known: Known, origin: Origin) -> bool:
        undrawn = self._sources.has_draws and "propensity" not in known.facts
        logged = known.logged.get("model")
        for what, happened in (
            (_CHANGED, facts.change_of_model(run) is not None),
            (_NOT_SERVED, logged and not facts.same_model(logged, known.facts["model"])),
            (_UNDRAWN, undrawn),
            (_UNLISTED, not self._sources.lists(run)),
            (_STALE, origin.reading != self._reading.digest),
        ):
            if happened:
                self._noted[what].append(name)
        return not undrawn


def _checked(run: Trajectory, known: Known) -> facts.Settled:
    if not any(step.role == "agent" for step in run.steps):
        raise InputError("the agent has not replied in it")
    return facts.settled(known.facts)


def _first_models_part(run: Trajectory) -> Trajectory:
    """The user's words after a model's last reply are about that model, and stay."""
    return run.model_copy(update={"steps": run.steps[: facts.change_of_model(run)]})
