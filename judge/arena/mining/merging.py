"""From each conversation's demands to tasks: one for a request, and one for what many users ask."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.arena.conversation import Conversation
from judge.arena.mining.demand import Demand, Gist
from judge.arena.mining.grievances import Found

Key = tuple[bool, Gist]
MOST_REQUIREMENTS = 100
_DRAFTS_TRIED = 20


class Claim(NamedTuple):
    """A demand that still stood at the end of its conversation."""

    conversation: Conversation
    request: str
    step: int
    demand: Demand

    @property
    def user(self) -> str:
        """A conversation with no known user counts as a user of its own."""
        return self.conversation.user or self.conversation.id


@dataclass
class Draft:
    """A task to be: each of its requirements is a list of the claims that agree."""

    instruction: str
    label: str
    """What tells it from other drafts with its instruction. The first has none."""
    standing: bool = False
    claims: dict[Key, list[Claim]] = field(default_factory=dict)


def still_standing(found: Sequence[Found]) -> list[Found]:
    """One conversation's demands, without those that a later turn contradicts."""
    kept, later = list[Found](), dict[Key, Found]()
    for one in reversed(found):
        if not any(f.step > one.step and f.demand.contradicts(one.demand) for f in later.values()):
            kept.append(one)
            later.setdefault(one.demand.key, one)
    return kept[::-1]


class Merger:
    """Knows which wordings are one demand, in all the conversations."""

    def __init__(self, conversations: Sequence[Sequence[Claim]]) -> None:
        self._conversations = [claims for claims in conversations if claims]
        self._fuller = _fuller(claim.demand for claims in conversations for claim in claims)
        self._all: dict[Key, list[Claim]] = defaultdict(list)
        for claim in (claim for claims in conversations for claim in claims):
            self._all[self._key(claim)].append(claim)
        self._counts = {key: conversations_of(claims) for key, claims in self._all.items()}
        self.contested: list[Demand] = []
        """Repeated by many, but left out of the standing tasks, since as many ask otherwise."""

    def rare(self, least: int) -> int:
        """How many demands were made in fewer conversations than that."""
        return sum(count < least for count in self._counts.values())

    def requests(self, least: int) -> Iterator[Draft]:
        """Conversations with one request share a task, unless no work could satisfy them both."""
        drafts: dict[str, list[Draft]] = defaultdict(list)
        for all_claims in self._conversations:
            if claims := [c for c in all_claims if self._counts[self._key(c)] >= least]:
                alike = drafts[" ".join(claims[0].request.split()).casefold().rstrip(".!?")]
                draft = next((d for d in alike[-_DRAFTS_TRIED:] if self._fits(claims, d)), None)
                if draft is None:
                    label = claims[0].conversation.id if alike else ""
                    alike.append(draft := Draft(claims[0].request, label))
                for claim in claims:
                    draft.claims.setdefault(self._key(claim), []).append(claim)
        return (draft for alike in drafts.values() for draft in alike)

    def standing(self, users: int, least: int) -> Iterator[Draft]:
        """For each category, the preferences that many users voiced, over more than one request."""
        groups: dict[str, dict[Key, list[Claim]]] = defaultdict(lambda: defaultdict(list))
        for key, claims in self._all.items():
            for claim in claims if self._counts[key] >= max(users, least) else ():
                if claim.demand.wants or claim.demand.refuses:
                    groups[claim.conversation.category][key].append(claim)
        for category, group in sorted(groups.items()):
            common = [
                (key, claims)
                for key, claims in group.items()
                if users_of(claims) >= users and len({c.request for c in claims}) > 1
            ]
            common.sort(key=lambda both: -users_of(both[1]))
            if agreed := dict(self._uncontested(common[:MOST_REQUIREMENTS])):
                yield Draft("", category, standing=True, claims=agreed)

    def _uncontested(
        self, common: Sequence[tuple[Key, list[Claim]]]
    ) -> Iterator[tuple[Key, list[Claim]]]:
        sides = [(fullest(claims), users_of(claims)) for _, claims in common]
        for both, (demand, users) in zip(common, sides, strict=True):
            if any(others >= users and other.contradicts(demand) for other, others in sides):
                self.contested.append(demand)
            else:
                yield both

    def _key(self, claim: Claim) -> Key:
        return self._fuller.get(claim.demand.key, claim.demand.key)

    def _fits(self, claims: Sequence[Claim], draft: Draft) -> bool:
        new = {self._key(c): c.demand for c in claims if self._key(c) not in draft.claims}
        if new and len(draft.claims) + len(new) > MOST_REQUIREMENTS:
            return False
        held = (own[0].demand for own in draft.claims.values())
        return not new or not any(d.contradicts(other) for other in held for d in new.values())


def users_of(claims: Iterable[Claim]) -> int:
    """How many people made them."""
    return len({claim.user for claim in claims})


def conversations_of(claims: Iterable[Claim]) -> int:
    """In how many conversations they were made."""
    return len({claim.conversation.id for claim in claims})


def fullest(claims: Iterable[Claim]) -> Demand:
    """The first of the wordings that say the most."""
    return max((c.demand for c in claims), key=lambda d: (len(d.key[1]), bool(d.refuses)))


def _fuller(demands: Iterable[Demand]) -> dict[Key, Key]:
    """ "Use tabs" joins "use tabs, not spaces", unless someone else meant "tabs, not windows"."""
    forms: dict[Key, set[Key]] = defaultdict(set)
    for demand in demands:
        negate, words = demand.key
        if demand.refuses and words[-len(tail := ("not", *demand.refuses)) :] == tail:
            forms[negate, words[: -len(tail)]].add(demand.key)
    return {short: next(iter(keys)) for short, keys in forms.items() if len(keys) == 1}
