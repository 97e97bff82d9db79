"""Turn what a format's reader found into a task, naming the place of whatever cannot be scored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import count

from judge.move import Move
from judge.task import MAX_REQUIREMENT_CHARS, MAX_REQUIREMENTS, App, Requirement, Source, Task
from judge.tasks.fields import Fields, shown, suggestion
from judge.userfile import UserFile


@dataclass(frozen=True)
class Entry:
    """A requirement as a file states it: not yet checked, and perhaps without an id."""

    place: str | None
    text: str | None
    id: str | None = None
    needs: tuple[str, ...] = ()
    weight: float = 1
    category: str | None = None
    run: str | None = None
    negate: bool = False
    steps: tuple[Move, ...] = ()
    sources: tuple[Source, ...] = ()


def numbered(task: Fields, key: str, id_key: str, noun: str = "requirement") -> Iterator[Fields]:
    """The tables listed under `key`, each placed as "requirement 3 (R3)" if it has no line."""
    for position, item in enumerate(task.items(key), 1):
        yield placed(task, item, f"{noun} {position}", id_key)


def placed(task: Fields, item: object, place: str, id_key: str) -> Fields:
    """One table of a task, with its id added to its place."""
    place = f"{task.place}, {place}" if task.place else place
    name = Fields(task.file, item, place).text(id_key)
    return Fields(task.file, item, f"{place} ({name[:60]})" if name else place)


def assemble(
    file: UserFile,
    entries: Sequence[Entry],
    name: str | None = None,
    instruction: str | None = None,
    app: App | None = None,
) -> Task:
    """The task, named after its file unless it has a name."""
    if not entries:
        raise file.error("there are no requirements")
    if len(entries) > MAX_REQUIREMENTS:
        raise file.error(
            f"{len(entries):,} requirements are over the limit of {MAX_REQUIREMENTS:,}"
        )
    by_id = _by_id(file, entries)
    _check_prerequisites(file, by_id)
    if not any(entry.weight for entry in entries):
        raise file.error("every weight is 0, so there is nothing to score")
    return Task(
        name=name or file.path.stem.encode(errors="replace").decode(),
        instruction=instruction or "",
        requirements=tuple(_requirement(file, id, entry) for id, entry in by_id.items()),
        app=app,
    )


def _by_id(file: UserFile, entries: Sequence[Entry]) -> dict[str, Entry]:
    stated = {entry.id for entry in entries}
    by_id: dict[str, Entry] = {}
    number = 0
    for position, entry in enumerate(entries, 1):
        if entry.id is None:
            number = next(n for n in count(max(position, number + 1)) if f"R{n}" not in stated)
        id = entry.id or f"R{number}"
        if id in by_id:
            raise file.error(
                f"the id {shown(id)} is already used at {by_id[id].place}", entry.place
            )
        by_id[id] = entry
    return by_id


def _check_prerequisites(file: UserFile, by_id: dict[str, Entry]) -> None:
    for id, entry in by_id.items():
        for needed in entry.needs:
            if needed not in by_id:
                hint = suggestion(needed, (other for other in by_id if other != id))
                cause = f"{id} needs {shown(needed)}, which is no requirement's id{hint}"
                raise file.error(cause, entry.place)
    try:
        TopologicalSorter({id: entry.needs for id, entry in by_id.items()}).prepare()
    except CycleError as cycle:
        chain = cycle.args[1][::-1]
        short = chain if len(chain) < 12 else [*chain[:5], "...", *chain[-5:]]
        cause = f"the prerequisites form a cycle: {' needs '.join(short)}"
        raise file.error(cause, by_id[chain[0]].place) from None


def _requirement(file: UserFile, id: str, entry: Entry) -> Requirement:
    if not entry.text:
        raise file.error("the requirement has no text", entry.place)
    if len(entry.text) > MAX_REQUIREMENT_CHARS:
        cause = f"the text is over the limit of {MAX_REQUIREMENT_CHARS:,} characters; split it"
        raise file.error(cause, entry.place)
    return Requirement(
        id=id,
        text=entry.text,
        needs=entry.needs,
        weight=entry.weight,
        category=entry.category,
        run=entry.run,
        negate=entry.negate,
        steps=entry.steps,
        sources=entry.sources,
    )
