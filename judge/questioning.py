"""Take a question about a workspace through the loop, to an answer."""

from dataclasses import replace

from pydantic import ValidationError

from judge.boundary import Failure
from judge.conclusion import searched
from judge.errors import InputError, ModelError
from judge.loop import Loop, log
from judge.masking import mask
from judge.mentions import named_paths
from judge.result import Answer
from judge.task import MAX_REQUIREMENT_CHARS, Requirement
from judge.usage import Usage

_PASSAGES = 5


def as_requirement(question: str) -> Requirement:
    """A question in the form that modules take."""
    try:
        return Requirement(id="question", text=question)
    except ValidationError:
        raise InputError(f"a question has 1 to {MAX_REQUIREMENT_CHARS:,} characters") from None


def look_into(asked: Requirement, loop: Loop, model: str) -> Answer:
    """Gather evidence, and have the remote model answer from it if there is one."""
    chat = loop.context.chat
    if chat is None and loop.modules.search and not named_paths(asked.text):
        # A person wants the passages, where a model is better served by whole files.
        loop = replace(loop, modules=replace(loop.modules, read=None))
    case = loop.investigate(asked, whole_run=bool(chat) and not loop.context.workspace.given)
    if failures := [*loop.failures, *(a.failure for a in case.attempts if a.failure)]:
        if not case.evidence:
            raise ModelError("; ".join(failures))
        log.warning("%s", "; ".join(failures))
    text, evidence, remarks = None, case.evidence[:_PASSAGES], list[str]()
    if chat:
        from judge.answering import answer

        reply = loop.boundary.call("ask", lambda: answer(case, loop.context, chat))
        if isinstance(reply, Failure):
            raise ModelError(reply.message)
        text, evidence, remarks = reply
    return Answer(
        question=mask(asked.text),
        answer=text,
        evidence=evidence,
        searched=(*searched(case), *remarks),
        usage=chat.usage if chat else Usage(),
        model=model,
    )
