"""Coding, work or chat, by the words of a request and the tools that were offered."""

import re

from judge.process.sorting.names import named
from judge.terms import terms
from judge.trajectory import Trajectory


def _cues(sure: str, likely: str) -> dict[str, int]:
    return dict.fromkeys(terms(likely), 1) | dict.fromkeys(terms(sure), 2)


# Of equal scores the first wins.
_WORDS = {
    "chat": _cues(
        """joke poem haiku recipe movie song riddle trivia girlfriend boyfriend hobby lonely bored
        roleplay horoscope birthday vacation""",
        """story feel friend favorite recommend dinner cook weather weekend dog cat pet fun music
        history life love sleep family mom dad sister brother wife husband kid novel chat opinion
        holiday workout garden plant eat cheer""",
    ),
    "coding": _cues(
        """python javascript typescript golang kotlin php sql html css bash regex json yaml xml git
        github docker dockerfile kubernetes terraform nginx npm pip pytest django flask fastapi vue
        numpy pytorch postgres mysql sqlite redis linux ubuntu api endpoint compiler refactor debug
        traceback repo repository codebase lint webpack cron backend frontend algorithm cli
        recursion async segfault ssh sdk graphql powershell grep stdout parser middleware code
        function script mutex div ci http localhost boolean integer tuple struct enum callback aws
        schema runtime syntax null nan dataframe""",
        """test build bug error class method variable module library package install deploy server
        database query commit branch merge array string loop app program implement crash exception
        java rust react node pandas swift ruby shell terminal command directory file folder config
        migration dependency parse import thread cache component log container port pointer hash
        binary button login website android browser plugin framework timeout token dataset neural
        epoch stack url dictionary index iterate render cpu gpu socket""",
    ),
    "work": _cues(
        """email spreadsheet excel powerpoint invoice agenda memo client colleague stakeholder
        quarterly revenue proposal contract payroll linkedin deadline calendar vendor supplier
        refund reservation newsletter kpi okr crm proofread slides roadmap expense onboarding
        coworker subscription competitor investor employee salary nda hr""",
        """draft report meeting summarize summary translate document schedule customer sales team
        manager boss business company market project presentation resume letter policy analysis
        forecast order cancel flight account bill payment ticket price job interview hire tax legal
        rewrite csv chart research product campaign professional upgrade budget reply outline invite
        staff brand pitch profit strategy agreement shipment inventory survey checklist template
        formal press lesson essay abstract candidate department""",
    ),
}
_CODE = re.compile(
    r"""```|\w\(\)|\b[a-z]{1,30}_[a-z]{1,30}\(|[a-z](?:Error|Exception)\b|\b[Cc](?:\+\+|\#)
    |\w\.(?:py|[jt]sx?|go|rs|java|c|cpp|h|cs|rb|php|sh|sql|ya?ml|toml|ipynb)\b|\s--[a-z]{2}
    |\b(?:tests[ ](?:pass|fail)|unit[ ]test|pull[ ]request)""",
    re.X,
)
_CODING_AGENTS = ("claude_code", "codex", "openhands", "swe_agent", "mini_swe_agent", "devai")


def by_rule(request: str, run: Trajectory) -> str:
    """A sure word scores 2, a likely one 1, and the setting 1.5. With no score it is chat."""
    said = set(terms(request))
    scores = {name: float(sum(cues.get(t, 0) for t in said)) for name, cues in _WORDS.items()}
    scores["coding"] += 3 * bool(_CODE.search(request))
    if setting := _setting(run, asked=bool(request)):
        scores[setting] += 1.5
    return max(scores, key=scores.__getitem__)


def _setting(run: Trajectory, asked: bool) -> str | None:
    """What the tools are for. Those that were called stand in only where no request was logged."""
    names = {tool.name for tool in run.tools}
    if not asked:
        names |= {call.name for step in run.steps for call in step.calls}
    kinds = {named(name).kind for name in names}
    if run.format.startswith(_CODING_AGENTS) or kinds & {"shell", "editor", "patch"}:
        return "coding"
    return "work" if "write" in kinds or run.format.startswith("tau") else None
