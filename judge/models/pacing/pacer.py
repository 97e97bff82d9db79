"""Make a call to any model within the user's allowance."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from judge.errors import ModelAccessError
from judge.models.chat import Body, ChatModel, NoMessage, Reply
from judge.models.pacing.allowance import Allowance
from judge.models.pacing.books import Books, Size, Voucher
from judge.models.pacing.throttle import gate
from judge.models.tokens import request_chars


@runtime_checkable
class Connects(Protocol):
    """A model that is slow to start. Requests that had their turns meanwhile would go at once."""

    def connect(self) -> object:
        """Get ready to send."""


@dataclass(frozen=True)
class Pacer:
    """All of one judge's calls go through one of these."""

    allowance: Allowance
    books: Books

    @classmethod
    def of(cls, allowance: Allowance, *, batch: bool = False) -> "Pacer":
        """With books of its own. A batch's requests go into a file, so they have no rate."""
        unhurried = allowance.model_copy(update={"rpm": None, "tpm": None})
        return cls(allowance, Books(unhurried if batch else allowance))

    def complete(self, model: ChatModel, body: Body) -> Reply:
        """The model's reply, with its cost. Raises what the model does, or `CapReached`."""
        voucher = self.books.open(model.name, request_chars(body))
        try:
            reply = _through(voucher, model, body)
        except NoMessage as error:
            error.spent = self._priced(voucher, error.spent)
            raise
        except BaseException as error:
            if isinstance(error, ModelAccessError):
                voucher.denied(str(error))
            voucher.settle(None)
            raise
        return self._priced(voucher, reply)

    def _priced(self, voucher: Voucher, reply: Reply) -> Reply:
        cost = voucher.settle(Size(len(reply.text), reply.input_tokens, reply.output_tokens))
        return reply.model_copy(update={"cost": cost}) if self.allowance.prices else reply


def _through(voucher: Voucher, model: ChatModel, body: Body) -> Reply:
    if isinstance(model, Connects):
        model.connect()
    voucher.enter()
    before = gate.set(_Entered(voucher))
    try:
        return model.complete(body)
    finally:
        gate.reset(before)


class _Entered:
    """A gate that was passed for the first attempt, since a user's own model knows of none."""

    def __init__(self, voucher: Voucher) -> None:
        self._voucher, self._first = voucher, True
        self.refused, self.denied = voucher.refused, voucher.denied

    def enter(self) -> None:
        if not self._first:
            self._voucher.enter()
        self._first = False
