"""Where a conversation's facts come from: a draw, then a table, then its log, then the options."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from judge.arena.assignment.joining import Draw, Draws
from judge.arena.ingest import facts
from judge.arena.ingest.facts import Facts
from judge.arena.ingest.filing import Origin
from judge.arena.ingest.veil import Veil
from judge.arena.privacy.pseudonyms import Key
from judge.fingerprints import digest
from judge.folders import Location
from judge.trajectory import Trajectory


class Known(NamedTuple):
    """One conversation's facts by their source. Names are masked, and the user is a pseudonym."""

    beside: Facts
    logged: Facts
    defaults: Facts

    @property
    def facts(self) -> Facts:
        """Those that count."""
        return self.defaults | self.logged | self.beside

    def over(self, earlier: Origin) -> "Known":
        """What an earlier ingest was told holds, unless this one is told otherwise."""
        return Known(earlier.beside | self.beside, self.logged, earlier.defaults | self.defaults)


class Sources:
    """All that was given beside the logs."""

    def __init__(
        self, key: Key, table: dict[str, Facts], records: Sequence[Location], defaults: Facts
    ) -> None:
        self.key, self._table, self._defaults = key, table, defaults
        self._draws, self.has_draws = Draws(records), bool(records)
        # A record only grows, and a file is read until all its conversations have their draws.
        self.digest = digest(table, defaults, list(map(str, records)))

    def veil(self, run: Trajectory) -> Veil:
        """For the run's user, by each id that they have."""
        users = self._row(run).get("user"), run.user or self._defaults.get("user")
        return Veil(self.key, *filter(None, users))

    def known(self, run: Trajectory, veil: Veil) -> Known:
        """The facts of one run."""
        row, logged = self._row(run), facts.in_log(run)
        draw = self._draw(run, self._defaults | logged | row)
        beside, logged, defaults = (veil.facts(f) for f in (row, logged, self._defaults))
        if draw:
            drawn = draw.model_dump(include={"model", "propensity", "unit"})
            beside |= veil.facts(facts.given(drawn))
            own = run.id and draw.conversation == self.key.conversation(run.id)
            defaults |= facts.given({"user": draw.user, "time": draw.time if own else None})
        return Known(beside, logged, defaults)

    def lists(self, run: Trajectory) -> bool:
        """False if there is a table, and it lacks the run."""
        return not self._table or bool(self._row(run))

    def _row(self, run: Trajectory) -> Facts:
        return self._table.get((run.id or "").strip(), {})

    def _draw(self, run: Trajectory, raw: Facts) -> Draw | None:
        if not self.has_draws:
            return None
        return self._draws.behind(
            run.id and self.key.conversation(run.id),
            self.key.pseudonym(raw["user"]) if "user" in raw else None,
            facts.time_of(raw.get("time", "")),
            partial(facts.same_model, raw.get("model")),
        )
