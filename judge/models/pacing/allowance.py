"""What the user allows: rates, prices and a cap."""

import re
from collections.abc import Collection, Iterable
from typing import Annotated

from pydantic import Field

from judge.errors import InputError
from judge.record import Record

ANY_MODEL = "*"
_NUMBER = r"\s*\$?(\d{1,12}(?:\.\d*)?|\.\d+)\s*"
_Price = Annotated[float, Field(ge=0, le=1e12)]


class Allowance(Record):
    """The rates hold for each model, and the caps for all calls that one `Judge` ever makes."""

    rpm: float | None = Field(default=None, gt=0)
    """Requests a minute, retries included."""
    tpm: float | None = Field(default=None, gt=0)
    """Tokens a minute, in and out together."""
    prices: dict[str, tuple[_Price, _Price]] = Field(default_factory=dict)
    """By a model's name, or "*" for any other: the price of a million tokens in, and out."""
    max_cost: float | None = Field(default=None, ge=0)
    """In the currency of the prices."""
    max_total_tokens: int | None = Field(default=None, ge=0)

    @property
    def capped(self) -> bool:
        """Whether there is a cap of either kind."""
        return self.max_cost is not None or self.max_total_tokens is not None

    def cost(self, model: str, sent: float, received: float) -> float | None:
        """What some tokens cost, or None if the model has no price."""
        price = self.prices.get(model) or self.prices.get(ANY_MODEL)
        return price and round((sent * price[0] + received * price[1]) / 1e6, 12)

    def check(self, models: Collection[str], batch: bool) -> None:
        """Raise `InputError` unless this can be applied to these remote models."""
        if batch and self.capped:
            raise InputError("a spending cap cannot hold with --batch, whose requests you send")
        in_use = ", ".join(dict.fromkeys(models))
        if models and (strangers := sorted(set(self.prices) - {ANY_MODEL, *models})):
            raise InputError(f"--price {strangers[0]}: the models in use are {in_use}")
        unpriced = [model for model in models if self.cost(model, 0, 0) is None]
        if unpriced and (self.prices or self.max_cost is not None):
            raise InputError(
                f"{unpriced[0]} has no price, so the cost cannot be counted; "
                f"add --price {unpriced[0]}=IN,OUT, each for a million tokens"
            )


def read_prices(written: Iterable[str]) -> dict[str, tuple[float, float]]:
    """Prices that are each written as `IN,OUT` or `MODEL=IN,OUT`. Raises `InputError`."""
    prices = {}
    for text in written:
        model, _, figures = text.rpartition("=")
        if not (found := re.fullmatch(f"{_NUMBER},{_NUMBER}", figures)):
            raise InputError(f"--price {text}: write IN,OUT or MODEL=IN,OUT, as in 1.25,10")
        if (model := model.strip() or ANY_MODEL) in prices:
            raise InputError(f"--price {text}: that model has a price already")
        prices[model] = (float(found[1]), float(found[2]))
    return prices
