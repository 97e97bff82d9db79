"""A model at any OpenAI-compatible Chat Completions endpoint."""

import logging
from functools import partial
from typing import TYPE_CHECKING

from judge.errors import ModelAccessError
from judge.models.address import Address
from judge.models.chat import Body, Reply
from judge.models.completion import read_completion
from judge.models.concessions import Concession, blinds, concede, next_concession
from judge.models.failure import Failure
from judge.models.pacing.throttle import Gate, Throttle, Turn, gate
from judge.models.retries import LONGEST_WAIT, Retries
from judge.once import Once

if TYPE_CHECKING:
    from judge.models.transport import Transport

_log = logging.getLogger("judge")


class _Declined(Exception):
    """The server rejected part of a request, which can be sent in a plainer form."""

    def __init__(self, concession: Concession) -> None:
        self.concession = concession


class Endpoint:
    """A model on OpenAI, Azure, vLLM, Ollama or llama.cpp. Make one for a run, and share it.

    `timeout` is the wait for one reply and `backoff` the first pause before a retry, in seconds.
    Raises `InputError` if the URL is malformed, or there is neither a URL nor a key.
    """

    def __init__(
        self,
        name: str,
        base_url: str | Address | None = None,
        *,
        timeout: float = 300,
        backoff: float = 0.25,
    ) -> None:
        self.name = name
        self._address = Address.find(base_url)
        self.identity = f"{name} at {self._address}"
        self._timeout = timeout
        self._retries = Retries(backoff)
        self._throttle = Throttle(pause=backoff)
        """For callers that bring no gate of their own."""
        self._conceded: set[Concession] = set()
        self._once = Once()

    def complete(self, body: Body) -> Reply:
        """The server's reply. Raises `ModelError`, or `ModelAccessError` if no call can succeed."""
        made, turn = self._conceded.copy(), gate.get(None) or Turn(self._throttle)
        while True:
            try:
                response = self._retries(partial(self._send, concede(body, made), turn))
            except _Declined as declined:
                made.add(declined.concession)
            except Failure as failure:
                error = failure.error(self.identity, self._address.key_variable)
                if isinstance(error, ModelAccessError):
                    turn.denied(str(error))
                raise error from None
            else:
                # Only success shows that the concessions were what the server wanted.
                self._remember(made)
                reply = read_completion(response, self.identity, self._address.without_secrets)
                text = self._address.without_secrets(reply.text, words_too=False)
                return reply.model_copy(update={"text": text, "blind": blinds(body, made)})

    def connect(self) -> "Transport":
        """The pool of connections, which takes a second to set up and sends nothing."""
        return self._once("transport", self._connect)

    def _send(self, body: Body, turn: Gate) -> object:
        transport = self.connect()
        turn.enter()
        try:
            return transport.post({**body, "model": self.name})
        except Failure as failure:
            if failure.kind == "limited" and (failure.wait or 0) <= LONGEST_WAIT:
                turn.refused(failure.wait)
            # llama.cpp and Ollama reject features with a 500, and some gateways with a 404.
            if failure.kind == "rejected" or failure.status in (404, 500, 501):
                guess = failure.kind == "rejected"
                if concession := next_concession(body, failure.said, guess=guess):
                    raise _Declined(concession) from None
            raise

    def _connect(self) -> "Transport":
        from judge.models.transport import Transport

        return Transport(self._address, self._timeout)

    def _remember(self, made: set[Concession]) -> None:
        self._conceded.update(concession for concession in made if concession.lasting)
        for what in sorted(concession.what for concession in made):
            message = "%s did not accept %s; going on without."
            self._once(what, partial(_log.warning, message, self.identity, what))
