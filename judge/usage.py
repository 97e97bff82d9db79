"""What model calls cost."""

from judge.record import Record


class Usage(Record):
    """Calls that were paid for in this run, with tokens as the server reported them."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cached_calls: int = 0
    """Replies taken from our cache. They cost nothing, and are in none of the other figures."""
    unreported_calls: int = 0
    """Those of `calls` for which the server gave no token counts."""
    cost: float | None = None
    """What the calls cost at the user's prices. None where no price was given."""

    def __add__(self, other: "Usage") -> "Usage":
        counts = {name: count + getattr(other, name) for name, count in self if name != "cost"}
        costs = [cost for cost in (self.cost, other.cost) if cost is not None]
        return Usage(**counts, cost=round(sum(costs), 12) if costs else None)
