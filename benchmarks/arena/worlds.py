"""Conversations whose models have known effects."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from judge.arena.observations import Observations
from judge.arena.ranking import DEFAULT_WEIGHTS
from judge.arena.ranking.sample import Codes
from judge.arena.signal import Kind
from judge.interval import Floats

_START, _SPAN = 1_767_225_600, 70 * 86_400


@dataclass(frozen=True)
class World:
    """What moves a conversation's net score is spread evenly over its signals' chances."""

    conversations: int = 1500
    users: int = 1500
    effects: tuple[float, ...] = (0.1, 0, 0, -0.1)
    heavy: float | None = None
    """The spread of the users' log activity. With None, all have equally many conversations."""
    mood: float = 0.3
    """How far a user lies above or below the others, with any model."""
    taste: float = 0
    """The same, with one model."""
    by: Literal["conversation", "user"] = "conversation"
    shares: tuple[float, ...] | None = None
    changing: float = 1
    """Halfway, the first model's odds fall from this factor to its inverse. The last's rise."""
    drift: float = 0
    mix: tuple[float, ...] = (1,)
    steering: float = 1
    """As `changing`, from the first category, which is the hardest, to the last."""
    hardness: float = 0
    specialty: float = 0
    """The first model's further effect in the first category."""
    joins: float = 0
    """The share of the time that passes before the last model is on offer."""
    signals: tuple[Kind, ...] = ("praise", "complaint", "exec_error", "task_done")
    base: float = 0.5
    recorded: bool = True
    timed: bool = True
    replies: tuple[float, ...] | None = None
    """The mean length of each model's conversations. With None, signals are 0 or 1."""
    closing: bool = False
    """Whether signals come at most once, however long a conversation is."""

    def truth(self) -> Floats:
        """Each model's net improvement."""
        effects = np.array(self.effects, float)
        effects[0] += self.specialty * self.mix[0] / sum(self.mix)
        return np.asarray(effects - effects.mean())

    def draw(self, seed: int) -> Observations:
        """One log, in the order of time."""
        rng, count, models = np.random.default_rng(seed), self.conversations, len(self.effects)
        user, when = self._users(rng), np.sort(rng.random(count))
        category = rng.choice(len(self.mix), count, p=np.array(self.mix) / sum(self.mix))
        ease = 2 * category / max(len(self.mix) - 1, 1) - 1
        model, propensity = self._assign(rng, user, when, ease)
        net = np.array(self.effects, float)[model] + self.specialty * (model == 0) * (category == 0)
        net += self.drift * (2 * when - 1) + self.hardness * ease
        net += self.mood * rng.choice([-1, 1], self.users)[user]
        net += self.taste * rng.choice([-1, 1], (self.users, models))[user, model]
        length = None if self.replies is None else rng.poisson(np.array(self.replies)[model])
        return Observations(
            models=tuple(f"model-{n:02}" for n in range(models)),
            categories=tuple(f"category-{n}" for n in range(len(self.mix))),
            model=model,
            category=category,
            user=user,
            propensity=propensity if self.recorded else np.full(count, np.nan),
            signals={kind: self._signal(rng, kind, net, length) for kind in self.signals},
            turns=None if length is None else length.astype(float) + 1,
            commands=None if length is None else length.astype(float) * 3,
            time=_START + when * _SPAN if self.timed else None,
        )

    def _users(self, rng: np.random.Generator) -> Codes:
        if self.heavy is None:
            return rng.permutation(self.conversations) % self.users
        activity = rng.lognormal(0, self.heavy, self.users)
        return rng.choice(self.users, self.conversations, p=activity / activity.sum())

    def _assign(
        self, rng: np.random.Generator, user: Codes, when: Floats, ease: Floats
    ) -> tuple[Codes, Floats]:
        odds = np.tile(np.array(self.shares or [1] * len(self.effects), float), (len(user), 1))
        lean = self.changing ** np.sign(2 * when - 1) * self.steering**ease
        odds[:, 0] /= lean
        odds[:, -1] *= lean * (when >= self.joins)
        odds /= odds.sum(axis=1, keepdims=True)
        model = (odds.cumsum(axis=1)[:, :-1] < rng.random((len(user), 1))).sum(axis=1)
        propensity = odds[np.arange(len(user)), model]
        if self.by == "conversation":
            return model, propensity
        _, first, of_user = np.unique(user, return_index=True, return_inverse=True)
        return model[first][of_user], propensity[first][of_user]

    def _signal(
        self, rng: np.random.Generator, kind: Kind, net: Floats, length: Codes | None
    ) -> Floats:
        chance = self.base + DEFAULT_WEIGHTS[kind] * net / len(self.signals)
        if length is None or kind == "task_done":
            return (rng.random(len(net)) < chance).astype(float)
        tries = np.minimum(length, 1) if self.closing else length * (1 + 2 * (kind == "exec_error"))
        return np.asarray(rng.binomial(tries, chance), float)


_SKEWED = (0.7, 0.2, 0.1)
WORLDS = {
    "equal shares": World(),
    "shares of 16:2:1:1": World(shares=(16, 2, 1, 1)),
    "changing probabilities, drift": World(changing=5, drift=0.6),
    "probabilities by category": World(mix=_SKEWED, steering=5, hardness=0.6, specialty=0.3),
    "12 categories, some nearly empty": World(
        600, 600, mix=tuple(0.6**n for n in range(12)), steering=3, hardness=0.6
    ),
    "heavy users, drawn by conversation": World(users=300, heavy=1.5, mood=0.6, taste=0.3),
    "heavy users, drawn by user": World(users=300, heavy=1.5, mood=0.6, by="user"),
    "30 users, drawn by user": World(600, 30, (0, 0), heavy=0.7, mood=0.6, by="user"),
    "10 users, drawn by conversation": World(400, 10, (0.1, 0, 0), heavy=0.5, taste=0.3),
    "100 conversations": World(100, 100, (0.1, 0, 0)),
    "rare signals": World(effects=(0.02, 0, 0, -0.02), base=0.02, mood=0.04),
    "a model joins late, drift": World(joins=0.6, drift=0.8),
    "the same, with no times": World(joins=0.6, drift=0.8, timed=False),
    "10 models": World(3000, 1000, (0.2, 0.1, *[0] * 8)),
    "one model talks five times as long": World(replies=(2, 2, 10, 2)),
    "the same, signals once at most": World(replies=(3, 3, 15, 3), closing=True),
    "not randomized, steered by category": World(
        mix=_SKEWED, steering=4, hardness=0.6, recorded=False
    ),
    "all at once": World(
        3000, 600, heavy=1.2, taste=0.15, shares=(3, 2, 1, 2), changing=3, drift=0.4,
        mix=_SKEWED, steering=2, hardness=0.4, specialty=0.2,
    ),
}  # fmt: skip
REVERSED = {
    "by category": World(
        8000, 2000, (0.2, 0, -0.2), heavy=1, mix=(0.5, 0.3, 0.2), steering=5, hardness=0.9
    ),
    "by time": World(8000, 2000, (0.2, 0, -0.2), heavy=1, changing=5, drift=1.2),
}
