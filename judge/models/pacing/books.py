"""All that a judge's calls share: a throttle for each model, and one cap."""

from dataclasses import dataclass, field
from typing import NamedTuple

from judge.models.pacing.allowance import Allowance
from judge.models.pacing.cap import Amount, Cap
from judge.models.pacing.throttle import Throttle, Turn
from judge.models.tokens import REPLY_TOKENS, Traffic

# Code and other alphabets take more tokens than prose, and the next prompt may be either.
_SAFETY = 1.1


class Size(NamedTuple):
    """A reply's length, and the tokens that the server counted, if it did."""

    chars: int
    input_tokens: int | None
    output_tokens: int | None


@dataclass
class _Account:
    """One model's calls so far, from which the next is guessed."""

    name: str
    throttle: Throttle
    sent: Traffic = field(default_factory=Traffic)
    replies: int = 0
    received: int = 0
    longest: int = 0

    def prompt(self, chars: int) -> int:
        return Traffic.of(chars).estimate(self.sent)

    def usual_reply(self) -> int:
        return self.received // self.replies if self.replies else REPLY_TOKENS

    def note(self, chars: int, reply: Size) -> tuple[int, int]:
        """Learn from a call, and return its tokens in and out."""
        self.sent += Traffic.of(chars, reply.input_tokens)
        received = reply.output_tokens or Traffic.of(reply.chars).estimate(self.sent)
        self.replies, self.received = self.replies + 1, self.received + received
        self.longest = max(self.longest, received)
        return reply.input_tokens or self.prompt(chars), received


class Books:
    """Many threads may use them, and on a cluster all workers use the client's."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self.cap = Cap(allowance)
        self._accounts: dict[str, _Account] = {}

    def open(self, model: str, chars: int) -> "Voucher":
        """Wait until a request of this length fits under the cap. Raises `RunStopped`."""
        with self.cap.line.lock:
            if model not in self._accounts:
                throttle = Throttle(self._allowance.rpm, self._allowance.tpm)
                self._accounts[model] = _Account(model, throttle)
            account = self._accounts[model]
            # Nothing shows what a model's replies cost before the first, so that goes alone.
            self.cap.line.wait(
                lambda: self.cap.seconds_left(self._most(account, chars), alone=not account.replies)
            )
            self.cap.hold(held := self._most(account, chars))
            return Voucher(self, account, chars, held)

    def amount(self, model: str, sent: int, received: int) -> Amount:
        return Amount(sent + received, self._allowance.cost(model, sent, received) or 0)

    def _most(self, account: _Account, chars: int) -> Amount:
        reply = account.longest if account.replies else REPLY_TOKENS
        return self.amount(account.name, round(account.prompt(chars) * _SAFETY), reply)


class Voucher(Turn):
    """One call's place in the books, until it is settled or given up."""

    def __init__(self, books: Books, account: _Account, chars: int, held: Amount) -> None:
        super().__init__(account.throttle, account.prompt(chars) + account.usual_reply())
        self._books, self._account, self._chars = books, account, chars
        self._held: Amount | None = held

    def settle(self, reply: Size | None) -> float:
        """Count the reply, or nothing if there was none, and return its cost."""
        spent = Amount()
        with self._books.cap.line.lock:
            if reply is not None:
                tokens = self._account.note(self._chars, reply)
                spent = self._books.amount(self._account.name, *tokens)
                self.used(spent.tokens)
            self._close(spent)
        return spent.cost

    def lose(self) -> None:
        """No one will hear how the call ended. If it was sent, it counts as paid."""
        with self._books.cap.line.lock:
            self._close(self._held if self._held and self._draw else Amount())

    def _close(self, spent: Amount) -> None:
        if self._held is not None:
            self._books.cap.settle(self._held, spent)
            self._held = None
