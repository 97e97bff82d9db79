"""The spending cap. A call's cost is set aside before it goes, so calls at once cannot pass it."""

import math
from collections import Counter
from typing import NamedTuple

from judge.errors import CapReached
from judge.models.pacing.allowance import Allowance
from judge.models.pacing.waiting import Line


class Amount(NamedTuple):
    """What calls take."""

    tokens: int = 0
    cost: float = 0

    def plus(self, *others: "Amount") -> "Amount":
        tokens, costs = zip(self, *others, strict=True)
        return Amount(sum(tokens), math.fsum(costs))


class Cap:
    """What has been spent and set aside, over all models. Once reached, it stays so."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self.line = Line()
        self.spent = Amount()
        self._held: Counter[Amount] = Counter()
        self._reached: str | None = None

    def seconds_left(self, amount: Amount, *, alone: bool) -> float:
        """None if the amount fits now. Raises `CapReached` if it never will.

        Calls in flight may cost less than was set aside, so they are waited for first.
        """
        if not self._allowance.capped:
            return 0
        if not self._held and not self._reached:
            self._reached = self._passed(self.spent.plus(amount))
        if self._reached:
            raise CapReached(self._reached)
        crowded = self._passed(self.spent.plus(amount, *self._held.elements()))
        return math.inf if crowded or (alone and self._held) else 0

    def hold(self, amount: Amount) -> None:
        """Set an amount aside."""
        self._held[amount] += 1

    def settle(self, held: Amount, spent: Amount) -> None:
        """Put what a call cost in place of what was set aside for it."""
        self._held -= Counter([held])
        self.spent = self.spent.plus(spent)
        self.line.wake()

    def _passed(self, total: Amount) -> str | None:
        cost, tokens = self._allowance.max_cost, self._allowance.max_total_tokens
        if cost is not None and total.cost > cost:
            cap, spent = f"--max-cost {cost:g}", f"{self.spent.cost:.6g}"
        elif tokens is not None and total.tokens > tokens:
            cap, spent = f"--max-total-tokens {tokens}", f"{self.spent.tokens:,} tokens"
        else:
            return None
        if not self.spent.tokens:
            return f"the spending cap ({cap}) is too low for the first call; raise it"
        return (
            f"stopped at the spending cap ({cap}), with {spent} spent. To go on from the store "
            "and the cache, run the same command again; the cap then counts from zero"
        )
