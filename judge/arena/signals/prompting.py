"""What the agent's last message invites the user to say."""

import re

_SENTENCE = re.compile(r"[^.!?\n。\uff1f]++[?\uff1f]?")
_OFFERS_MORE = re.compile(
    r"\b(?:(?:any|some)thing else|further|(?:other|more|any) (?:questions|requests))\b"
)
_OFFERS_A_STEP = re.compile(r"\W*+(?:would you like|do you want|shall i|should i|want me) (?!any)")
_ASKS_FOR_FACTS = re.compile(
    r"""(?:^\W*+|\b(?:please|kindly|(?:could|can|need)[ ]you(?:[ ]to)?)[ ])(?:also[ ])?
            (?:provide|confirm|specify|share|paste|send[ ]me|tell[ ]me|give[ ]me|clarify)\b
      | \blet[ ]me[ ]know[ ](?:which|what|whe(?:n|re)|how[ ]m|the|your)\b
      | \bif[ ]you(?:.d[ ]like|[ ]would[ ]like|[ ]want)[ ](?:me[ ]to|to[ ]proceed)\b
      | \bi(?:.ll|[ ]will)?(?:[ ]also|[ ]just|[ ]still)?[ ]need[ ](?:your|the|an?|to[ ]know)\b""",
    re.VERBOSE,
)
_ASKS_FOR_A_RESULT = re.compile(
    r"\b(?:does|did|do|is|are|has|whether|if) (?:it|that|this|these|they|everything|the \w+)"
    r" (?:\w+ ){0,2}(?:work|fix|help|solv|resolv|better|look|what you)"
    r"|\bhow(?:.s| is| about) (?:this|that|it)\b|^\W*+(?:any )?(?:better|luck|working)\b"
)
_ASKS_TO_REPEAT = re.compile(r"\b(?:rephrase|repeat|say that again)\b")
_DONE = re.compile(
    r"\bhere(?:.s| is| are)\b|\bi(?:.ve| have)? (?!need)\w+ed\b|\bdone\b|\w now\b|^(?!need)\w+ed\b"
)


def prompting(reply: str) -> dict[str, bool]:
    """By name, whether each thing is true of the message."""
    reply = reply.lower()
    sentences = _SENTENCE.findall(reply)
    asks = [sentence for sentence in sentences if _asks(sentence)]
    return {
        "asked": bool(asks),
        "asked_for_result": any(map(_ASKS_FOR_A_RESULT.search, asks)),
        "asked_to_repeat": any(map(_ASKS_TO_REPEAT.search, asks)),
        "delivered": bool(_DONE.search(reply)),
        "apologised": "sorry" in reply or "apolog" in reply,
        "closing": any(map(_OFFERS_MORE.search, sentences[-2:])),
    }


def _asks(sentence: str) -> bool:
    """A closing "anything else?" waits for nothing."""
    if _OFFERS_MORE.search(sentence) and not _OFFERS_A_STEP.match(sentence):
        return False
    return sentence.endswith(("?", "\uff1f")) or bool(_ASKS_FOR_FACTS.search(sentence))
