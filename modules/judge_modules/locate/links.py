"""Follow imports from the files that fit a requirement to the ones that they work with.

A screen has a requirement's words, but what happens is often decided in the store that it imports
or the page that imports it. Those differ from a shared button in having the task's words.
"""

from dataclasses import dataclass

from judge.context import Context
from judge.evidence import Match
from judge_modules.locate.ranking import fits

_MOST = 40
_FOR_A_NEIGHBOUR = 0.5
_FOR_THE_TASK = 0.3
_WITH_NO_TASK = 0.5
_LEAST = 0.15
# Only a close fit makes it worth reading prose, settings or code that nothing uses.
_LEAST_OFF_THE_GRAPH = 0.6


@dataclass(frozen=True)
class _Links:
    imports: dict[str, set[str]]
    importers: dict[str, set[str]]
    topical: dict[str, float]
    """Each file's fit to the task's instruction."""


def connected(text: str, context: Context) -> list[Match]:
    """The files that work together on a text, best first; none if no import leads to them."""
    links = context.once(_Links, lambda: _links(context))
    linked = links.imports.keys() | links.importers.keys()
    own = {fit.path: fit.score for fit in fits(text, context)}
    if own.keys().isdisjoint(linked):
        return []
    scores = {path: fit for path, fit in own.items() if fit >= _LEAST_OFF_THE_GRAPH}
    scores |= {path: _score(path, own, links) for path in linked}
    best = sorted(scores, key=lambda path: (-scores[path], path))[:_MOST]
    return [Match(how="linked", path=path) for path in best if scores[path] > _LEAST]


def _score(path: str, own: dict[str, float], links: _Links) -> float:
    uses, serves = (
        max((own.get(other, 0) for other in side.get(path, ())), default=0)
        for side in (links.imports, links.importers)
    )
    topical = links.topical.get(path, 0) if links.topical else _WITH_NO_TASK
    near = max(uses, serves * topical)
    return own.get(path, 0) + _FOR_A_NEIGHBOUR * near + _FOR_THE_TASK * topical


def _links(context: Context) -> _Links:
    links = _Links({}, {}, {fit.path: fit.score for fit in fits(context.instruction, context)})
    for source in context.graph.files.values():
        for imported in source.imports if source.reach != "dead" else ():
            if imported.path and imported.path != source.path:
                links.imports.setdefault(source.path, set()).add(imported.path)
                links.importers.setdefault(imported.path, set()).add(source.path)
    return links
