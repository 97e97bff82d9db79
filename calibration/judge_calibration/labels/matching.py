"""Which of a judge's items a person meant: forgivingly, but never by a guess between two."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property

from judge_calibration.labels.label import Item, Label
from judge_calibration.labels.spellings import folded, loose

_Index = dict[tuple[str, str, str], list[Item]]


class Ambiguous(str):
    """Why an item could be more than one of the judge's."""


class Matcher:
    """Looks items up among the judge's. Indexes are built only when a name is not exact."""

    def __init__(self, judged: Mapping[Item, Label], people: Iterable[Label]) -> None:
        self._judged = judged
        self._people = people
        self._folded: Callable[[str], str] = cache(folded)
        self._loose: Callable[[str], str] = cache(loose)

    def match(self, item: Item) -> Item | Ambiguous | None:
        """The judge's item that this one is, if there is one."""
        found = self._spelt_like(item)
        return _only(found) if found else self._match_without_agent(item)

    def _match_without_agent(self, item: Item) -> Item | Ambiguous | None:
        """Where one side names no agent, the other must have only one for the task."""
        task = self._loose(item.task)
        theirs = self._judged_agents.get(task, set())
        if item.agent and theirs != {""}:
            return None
        lookups = (self._spelt_like(Item(item.task, item.requirement, agent)) for agent in theirs)
        if not (found := next(filter(None, lookups), None)):
            return None
        agents = self._peoples_agents[task] - {""} if item.agent else theirs
        if len(agents) > 1:
            sides = (
                ("people have", "the judge names")
                if item.agent
                else ("the judge has", "this names")
            )
            return Ambiguous(f"{sides[0]} {len(agents)} agents for the task, and {sides[1]} none")
        return _only(found)

    def _spelt_like(self, item: Item) -> list[Item]:
        if item in self._judged:
            return [item]
        key = _key(item, self._loose)
        found = self._by_id.get(key) or self._by_text.get(key, [])
        if len(found) > 1:
            key = _key(item, self._folded)
            return [other for other in found if _key(other, self._folded) == key] or found
        return found

    @cached_property
    def _by_id(self) -> _Index:
        index: _Index = {}
        for item in self._judged:
            index.setdefault(_key(item, self._loose), []).append(item)
        return index

    @cached_property
    def _by_text(self) -> _Index:
        """A person may give a requirement's wording in place of its id."""
        index: _Index = {}
        for item, label in self._judged.items():
            if label.text:
                worded = Item(item.task, label.text, item.agent)
                index.setdefault(_key(worded, self._loose), []).append(item)
        return index

    @cached_property
    def _judged_agents(self) -> dict[str, set[str]]:
        return self._agents_by_task(self._judged)

    @cached_property
    def _peoples_agents(self) -> dict[str, set[str]]:
        return self._agents_by_task(label.item for label in self._people)

    def _agents_by_task(self, items: Iterable[Item]) -> dict[str, set[str]]:
        agents: dict[str, set[str]] = {}
        for task, agent in dict.fromkeys((item.task, item.agent) for item in items):
            agents.setdefault(self._loose(task), set()).add(self._folded(agent))
        return agents


def _key(item: Item, spell: Callable[[str], str]) -> tuple[str, str, str]:
    return spell(item.task), spell(item.requirement), spell(item.agent)


def _only(found: list[Item]) -> Item | Ambiguous:
    return found[0] if len(found) == 1 else Ambiguous(f"it may be {found[0]} or {found[1]}")
