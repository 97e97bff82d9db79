"""Many results summed up by agent, once for the terminal, the page, Markdown and `--json`."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, get_args

from judge.estimate import Estimate, share
from judge.masking import mask
from judge.record import Record
from judge.report.correction import Correction
from judge.result import Score, Verdict
from judge.store.entry import Entry
from judge.usage import Usage

VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


class Standing(Record):
    """One agent's runs, or everyone's."""

    agent: str | None
    """None for the runs that name no agent, and for everyone."""
    runs: int
    """Those that have a result. Only they are in the figures."""
    unjudged: int
    tasks: int
    low: Estimate
    """The mean of the runs' `low` scores, with an interval that leaves out a task at a time."""
    high: Estimate
    verdicts: dict[Verdict, int]
    usage: Usage
    disagreed: int = 0
    """Verdicts in which one judge passed a claim that another failed."""

    @property
    def score(self) -> Score | None:
        """The mean range, if any run was judged."""
        if self.low.value is None or self.high.value is None:
            return None
        return Score(low=round(self.low.value, 12), high=round(self.high.value, 12))


class Unjudged(Record):
    """A line that has no result."""

    name: str
    task: str | None
    agent: str | None
    problem: str


class Summary(Record):
    """What `judge report --json` prints."""

    format: Literal[1] = 1
    overall: Standing
    agents: tuple[Standing, ...]
    """The highest `low` first."""
    same_tasks: bool
    """Whether every agent was judged on the same tasks. If not, their scores do not compare."""
    unjudged: tuple[Unjudged, ...]
    models: tuple[str, ...]
    corrected: Correction | None = None
    """Where people's labels were given."""


def summarize(entries: Iterable[Entry]) -> Summary:
    """Sum up entries as they come. Three numbers are kept of each."""
    everyone, agents = _Tally(), defaultdict[str | None, _Tally](_Tally)
    tasks: dict[str, int] = {}
    unjudged, models = [], set()
    for entry in entries:
        task = tasks.setdefault(task_of(entry) or "", len(tasks))
        for tally in (everyone, agents[agent_of(entry)]):
            tally.add(entry, task)
        if entry.result:
            models.add(entry.result.model)
        else:
            unjudged.append(_unjudged(entry))
    standings = [tally.standing(agent) for agent, tally in agents.items()]
    return Summary(
        overall=everyone.standing(None),
        agents=tuple(sorted(standings, key=_rank)),
        same_tasks=len({frozenset(t.tasks) for t in agents.values() if t.tasks}) < 2,
        unjudged=tuple(unjudged),
        models=tuple(sorted(map(mask, models))),
    )


def agent_of(entry: Entry) -> str | None:
    """Whose work an entry is."""
    return _masked(entry.agent or (entry.result.agent if entry.result else None))


def task_of(entry: Entry) -> str | None:
    """The name of an entry's task, which a bad line may lack."""
    return _masked(entry.result.task if entry.result else entry.task)


def problem_of(entry: Entry) -> str:
    """Why an entry has no result."""
    return mask(entry.problem or "it has not been judged yet")


@dataclass
class _Tally:
    tasks: list[int] = field(default_factory=list)
    scores: list[Score] = field(default_factory=list)
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    usage: Usage = field(default_factory=Usage)
    unjudged: int = 0
    disagreed: int = 0

    def add(self, entry: Entry, task: int) -> None:
        if entry.result is None:
            self.unjudged += 1
            return
        self.tasks.append(task)
        self.scores.append(entry.result.score)
        self.verdicts.update(requirement.verdict for requirement in entry.result.requirements)
        self.usage += entry.result.usage
        self.disagreed += sum(requirement.disagreed for requirement in entry.result.requirements)

    def standing(self, agent: str | None) -> Standing:
        return Standing(
            agent=agent,
            runs=len(self.scores),
            unjudged=self.unjudged,
            tasks=len(set(self.tasks)),
            low=self._mean([score.low for score in self.scores]),
            high=self._mean([score.high for score in self.scores]),
            verdicts={verdict: self.verdicts[verdict] for verdict in VERDICTS},
            usage=self.usage,
            disagreed=self.disagreed,
        )

    def _mean(self, scores: list[float]) -> Estimate:
        return share(scores, self.tasks) if scores else Estimate(undefined="no run was judged")


def _unjudged(entry: Entry) -> Unjudged:
    return Unjudged(
        name=mask(entry.name), task=task_of(entry), agent=agent_of(entry), problem=problem_of(entry)
    )


def _rank(standing: Standing) -> tuple[float, float, str]:
    score = standing.score or Score(low=-1, high=-1)
    return -score.low, -score.high, standing.agent or ""


def _masked(name: str | None) -> str | None:
    return mask(name) if name else None
