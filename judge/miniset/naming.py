"""Tell which known name a name in another file means."""

from collections import Counter
from collections.abc import Collection, Iterable

from judge.spreadsheet.spellings import folded, loose


def matched(given: Iterable[str], known: Collection[str]) -> dict[str, str]:
    """Each of `given` that means a known name, with that name.

    The same spelling comes first. After it, `7` may mean `007` or `airline/7`, which is what a
    spreadsheet or a table of one domain makes of them, but only if nothing else could be meant.
    """
    given, exact = list(given), set(known)
    found = {name: name for name in given if name in exact}
    for key in (folded, loose, _last_part):
        if len(found) == len(given):
            break
        meanings, taken = Counter(map(key, exact)), set(found.values())
        free = {key(name): name for name in exact - taken if meanings[key(name)] == 1}
        left = [name for name in given if name not in found]
        rivals = Counter(map(key, left))
        for name in left:
            meant = free.get(key(name))
            if meant and rivals[key(name)] == 1 and (key is not _last_part or _nests(name, meant)):
                found[name] = meant
    return found


def _last_part(name: str) -> str:
    return loose(name.rpartition("/")[2])


def _nests(name: str, other: str) -> bool:
    """`retail/7` is not `airline/7`."""
    return ("/" in name) != ("/" in other)
