"""The English that the rules know: what surrounds a demand, and what says nothing checkable."""

import re

from judge.terms import terms

_LEAD_IN = re.compile(
    r"""(?:(?:no+(?=\W*(?:no|i|use|it|we|the|that|you|don't)\b|[,.!:])|nope|wrong(?=[,.!:])|wait
      |hold[ ]on|hang[ ]on|stop(?=[,.!])|ugh
      |hmm+|oh(?:[ ](?:great|brilliant))?|ok(?:ay)?|well|sorry|thanks?(?:[ ]you)?|again
      |actually|almost|close(?=,)|but|and|also|so|now|then|please|just|sadly|unfortunately|however
      |seriously|honestly|still(?=[ ]not[ ]what)|not[ ]what[ ]i[ ](?:meant|asked[ ]for|wanted)
      |(?:as|like)[ ]i[ ](?:said|asked|mentioned|told[ ]you)|pretty[ ]sure|i[ ]think
      |(?:can|could|would)[ ]you|(?:make|be)[ ]sure[ ]to|i[ ](?:need|want|told|asked)[ ]you[ ]to
    )\b[\s,.!:\u2014-]*+)++""",
    re.IGNORECASE | re.VERBOSE,
)
_AFTERTHOUGHT = re.compile(
    r"""(?:,?[ ](?:as|like)[ ](?:i|we|the[ ]\w+)[ ](?:said|says|asked|told|mentioned|requested)
      |,[ ](?:i[ ](?:said|told|mentioned|specified)|remember|that(?:'s|[ ]was|[ ]is)
            |which|so|because
            |since|you(?:'re|'ve)?|we|super|thanks|nothing|that|these|those|look|take[ ]it)
      |[ ]and[ ]you
      |,?[ ](?:because|please|pls|lol|completely|entirely)
      |[ ](?:here|again|now|instead|too|this[ ]time)\W{0,9}$
    )(?!\w)""",
    re.IGNORECASE | re.VERBOSE,
)
_VAGUE = frozenset(
    terms(
        """work working thing things stuff one ones way same still again now just really even ever
        anything nothing something everything no not never don doesn didn isn won wasn aren haven
        hasn ll re ve m d me my mine our yours his her him here only very too much more less lot
        like good bad better worse best worst right wrong correct incorrect properly proper real
        useless terrible awful garbage rubbish junk mess stupid lazy ridiculous unacceptable sense
        help helpful luck fix fixed fail fails failed failing broken broke break crash error errors
        problem issue bug result answer output code change changes try time job done get got make
        made go going gone look looks seem said say tell told ask asked asking mean meant want
        wanted need know think read listen attention apologising apologizing back out off down
        half first last part use keep put take give leave stop undo revert totally completely
        entirely exactly actually quite pretty yet else point idea different mind guess guessing
        happen happens match wasting waste rest version why up care careful serious joke"""
    )
)
_POINTS = re.compile(
    r"\b(?:it|them|those|these|there|ones|(?:that|this)(?: one| and|\W{0,9}$))(?!\w)", re.I
)


def bare(sentence: str) -> str:
    """A sentence without its interjections, its reminders and its reasons."""
    lead = _LEAD_IN.match(sentence)
    sentence = sentence[lead.end() if lead else 0 :]
    end = _AFTERTHOUGHT.search(sentence)
    return sentence[: end.start() if end else None].strip().rstrip(".!?,;:… ")


def substance(phrase: str) -> int:
    """How many of its words name something."""
    return sum(term not in _VAGUE for term in terms(phrase))


def stands_alone(phrase: str) -> bool:
    """Whether it names something, and does not merely point at it."""
    named = substance(phrase)
    return named > (2 if _POINTS.search(phrase) else 0)


def does(phrase: str) -> str:
    """From "use tabs" to "uses tabs"."""
    verb, space, rest = phrase.partition(" ")
    verb = verb.lower()
    if verb.endswith(("s", "sh", "ch", "x", "o")):
        return f"{verb}es{space}{rest}"
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies{space}{rest}"
    return f"{({'be': 'is', 'have': 'has'}).get(verb, verb + 's')}{space}{rest}"


def uncapitalised(phrase: str) -> str:
    """For the middle of a sentence. Any other first word may be a name."""
    opening = re.match(r"(?:The|An?|My|Our|Her|His|Only|In|On|By|At|For|To|From|With) ", phrase)
    return phrase[0].lower() + phrase[1:] if opening else phrase


def sentence(text: str) -> str:
    """With a full stop, and a capital unless it starts with a name such as app.py."""
    return (text[0].upper() + text[1:] if re.match("[a-z]+ ", text) else text) + "."
