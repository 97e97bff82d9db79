"""Decide a claim with no remote model: under `rules` by words and structure, under `local` by
meaning too. Both abstain where they are not sure, and on what reading cannot settle."""

import re

from judge.case import Case, Claim, Ruling
from judge.context import Context
from judge.corpus import corpus
from judge.evidence import Evidence
from judge.quoting import quote_file
from judge_modules.check.claims import without_paths
from judge_modules.check.embedded import doubts, reasons
from judge_modules.check.embedded.indentation import rule_on_indentation
from judge_modules.check.embedded.language import rule_on_language
from judge_modules.check.embedded.names import named
from judge_modules.check.embedded.prohibitions import (
    is_prohibition,
    rule_on_banned_file,
    rule_on_prohibition,
)
from judge_modules.check.embedded.reading import Floats
from judge_modules.check.embedded.scope import Scope, scope_of
from judge_modules.check.embedded.signs import MOST_LINES, Signs, measure
from judge_modules.check.embedded.weighing import summarise, weights_for

_NO_GUESS = 0.5
_LEAN = 0.6
_SUREST = 0.98
_ONLY_DEFINED = re.compile(r"\b(implemented|defined|defines|exports?|exposes)\b", re.IGNORECASE)
_PAGES = (".tsx", ".jsx", ".vue", ".svelte", ".html")


def weigh(claim: Claim, case: Case, context: Context) -> Ruling:
    """A ruling on a claim that is not simply about a file being there."""
    signs = examine(claim, case, context)
    return signs if isinstance(signs, Ruling) else _by_signs(claim, signs, context)


def rule_on_ban(claim: Claim, case: Case, context: Context) -> Ruling | None:
    """A ruling where the claim bans a file or some names outright."""
    text = without_paths(claim.text)
    ruling = rule_on_banned_file(claim, case, context)
    if ruling or not is_prohibition(text) or not context.graph.files:
        return ruling
    return rule_on_prohibition(claim, text, scope_of(claim, case, context), context)


def examine(claim: Claim, case: Case, context: Context) -> Ruling | Signs:
    """A ruling where one needs no weights, and otherwise the signs that they are to weigh."""
    text = without_paths(claim.text)
    if doubt := doubts.beyond_reading(text, bool(case.requirement.run or case.requirement.steps)):
        return _unknown(claim, doubt)
    if ruling := rule_on_banned_file(claim, case, context) or rule_on_language(claim, context):
        return ruling
    if ruling := rule_on_indentation(claim, context):
        return ruling
    if context.workspace.files and not context.graph.files:
        return _unknown(claim, "With no graph, code cannot be told from comments and stubs.")
    scope = scope_of(claim, case, context)
    if is_prohibition(text):
        ruling = rule_on_prohibition(claim, text, scope, context)
        return ruling or _unknown(claim, "Words alone cannot show that this never happens.")
    if _is_behaviour(text, scope, context):
        reason = "This is about how an app behaves, which the words of its code do not settle."
        hits = [e for a in case.attempts if a.action.slot == "search" for e in a.findings.evidence]
        return _unknown(claim, reason, evidence=tuple(hits[:1]))
    return measure(text, scope, context) or _on_nothing(claim, scope, context)


def _by_signs(claim: Claim, signs: Signs, context: Context) -> Ruling:
    weights = weights_for("local" if context.entailment else "rules")
    roles = weights.roles(signs)
    odds = weights.p_pass(summarise(signs, roles, context.entailment))
    p_pass, doubt = min(max(odds, 1 - _SUREST), _SUREST), None
    pass_at = _LEAN if doubts.is_only_saved(signs) else weights.pass_at
    if p_pass >= pass_at and not (doubt := doubts.against_a_pass(signs, roles)):
        return _ruling(claim, p_pass, reasons.why_it_holds(signs, roles, context), context)
    if p_pass <= weights.fail_at and not (doubt := doubts.against_a_fail(signs, roles)):
        return _failing(claim, p_pass, signs, roles, context)
    nearby = reasons.closest(signs, roles, context) + reasons.boast(signs, context)
    if doubt:
        return _unknown(claim, doubt, (p_pass + _NO_GUESS) / 2, nearby)
    return _unknown(claim, "The signs are too mixed to settle this.", p_pass, nearby)


def _failing(claim: Claim, p_pass: float, signs: Signs, roles: Floats, context: Context) -> Ruling:
    text, scope = signs.claim, signs.scope
    reason = reasons.why_it_fails(signs, roles, context)
    if reason.never_called and _ONLY_DEFINED.search(text):
        doubt = "It is written, which may be all that was asked."
    elif not reason.shown and not signs.whole and not _nowhere(text, scope, context):
        doubt = "That holds only for the part that was read."
    else:
        return _ruling(claim, p_pass, reason, context)
    return _unknown(claim, f"{reason.text} {doubt}", (p_pass + _NO_GUESS) / 2, reason.evidence)


def _nowhere(text: str, scope: Scope, context: Context) -> bool:
    """Whether some name that the claim insists on is in none of the code, read or not."""
    wanted = [n for n in named(text) if n.kind in ("literal", "library") and not n.optional]
    where = scope.source or scope.artefacts
    documents = corpus(context).documents
    if not corpus(context).complete or not set(where) <= {document.path for document in documents}:
        return False
    code = [d for d in documents if (d.path in where if where else d.kind == "code")]
    return any(not any(name.is_among(document.lines) for document in code) for name in wanted)


def _is_behaviour(text: str, scope: Scope, context: Context) -> bool:
    """A claim about a large app with pages, which names no file, library or identifier."""
    anchored = any(name.kind in ("literal", "library") for name in named(text))
    small = scope.whole and sum(len(passage.lines) for passage in scope.proof) <= MOST_LINES
    if anchored or small or scope.source or scope.artefacts:
        return False
    return any(path.endswith(_PAGES) for path in context.workspace.files)


def _on_nothing(claim: Claim, scope: Scope, context: Context) -> Ruling:
    if scope.artefacts and not scope.in_artefact:
        facts = tuple(quote_file(context.workspace, path) for path in scope.artefacts[:2])
        reason = "The file is what its name says; what it shows was not looked at."
        if not doubts.says_only_saved(without_paths(claim.text)):
            return _unknown(claim, reason, _LEAN, facts)
        return Ruling(claim=claim, verdict="pass", p_pass=0.9, reason=reason, evidence=facts)
    if not scope.whole:
        return _unknown(claim, "Nothing that was found bears on this.")
    reason = "There is no code that could do this."
    return Ruling(claim=claim, verdict="fail", p_pass=1 - _SUREST, reason=reason, absent=True)


def _ruling(claim: Claim, p_pass: float, reason: reasons.Reason, context: Context) -> Ruling:
    return Ruling(
        claim=claim,
        verdict="pass" if p_pass > _NO_GUESS else "fail",
        p_pass=round(p_pass, 3),
        reason=reason.text,
        evidence=reason.evidence,
        absent=not reason.shown,
        by="model" if context.entailment else "rule",
    )


def _unknown(
    claim: Claim, reason: str, p_pass: float = _NO_GUESS, evidence: tuple[Evidence, ...] = ()
) -> Ruling:
    return Ruling(
        claim=claim, verdict="unknown", p_pass=round(p_pass, 3), reason=reason, evidence=evidence
    )
