"""What a label table's columns may be called, and which of them hold verdicts."""

from collections import Counter

from judge.spreadsheet import Columns, Table, heading, number
from judge_calibration.labels.oddities import Tally
from judge_calibration.labels.spellings import is_blank, verdict_of

FORMAT = 1
_HEADINGS = {
    "task": "task taskid taskname tasks app appid instanceid instance problemid problem project",
    "requirement": """requirementid reqid requirement req requirements requirementno
        requirementnumber criterionid criteriaid criterion itemid item checkid id criteria""",
    "verdict": """verdict label judgment judgement result outcome passfail pass passed satisfied met
        decision grade rating answer status""",
    "agent": "agent agentname agentid system model",
    "rater": """rater raterid ratername annotator annotatorid labeler labeller labelledby labeledby
        ratedby reviewer grader tester person""",
    "p_pass": "ppass probpass passprobability passprob probability prob",
    "category": "category class",
    "needs": "needs prerequisites prerequisite dependson requires",
    "text": "text requirementtext wording criteria description content requirement",
    "note": "note notes reason comment comments rationale explanation remark remarks bug",
    "sample": "sample",
    "format": "format",
    "first_verdict": "firstverdict",
    "changed_after_reveal": "changedafterreveal",
}
COLUMNS = Columns(
    {column: names.split() for column, names in _HEADINGS.items()},
    required=("task", "requirement"),
    may_repeat=("verdict", "note"),
)
# These may hold nothing but ones and zeros, and still are nobody's verdicts.
_NOT_PEOPLE = frozenset(
    """weight weights index row id no number seed run trial attempt round count points total sum
    confidence version majority consensus agree agreement""".split()  # noqa: SIM905
)
_SAMPLED_ROWS = 2_000


def is_label_file(table: Table) -> bool:
    """Whether `judge label` wrote a table. One of a newer format is refused."""
    if not {"format", "changed_after_reveal"} <= table.columns.keys():
        return False
    for (row, _), cell in zip(table.rows, table.column("format"), strict=True):
        if cell and number(cell) != FORMAT:
            raise table.error(newer_format(cell), row)
    return True


def newer_format(found: object) -> str:
    """The complaint about a format that this version does not know."""
    return f"its format is {found!s:.20}, and this version reads {FORMAT}; upgrade agentic-judge"


def verdict_columns(table: Table, tally: Tally) -> dict[int, str]:
    """Where the verdicts are, each with the person whom its heading names, if it names one."""
    people = {at: table.header[at] for at in range(len(table.header)) if _is_a_person(table, at)}
    names = [heading(cell) for cell in table.header]
    if (at := table.columns.get("verdict")) is not None and names.count(names[at]) > 1:
        # As in "Verdict (Ann)" and "Verdict (Bo)".
        people = {n: table.header[n] for n, name in enumerate(names) if name == names[at]}
    elif at is not None and (not people or _holds_verdicts(table, at)):
        for name in people.values():
            what = f'"{name}" looks like verdicts too; only "{table.header[at]}" is read'
            tally.add("unused column", table.path.name, what)
        return {at: ""}
    if len(set(people.values())) < len(people):
        raise table.error(f"two columns of verdicts have the same heading: {table.headings()}")
    for name in people.values():
        tally.add("column read as a rater", table.path.name, f'"{name}"')
    return people


def _is_a_person(table: Table, at: int) -> bool:
    name = heading(table.header[at])
    is_free = bool(name) and name not in _NOT_PEOPLE and at not in table.columns.values()
    return is_free and _holds_verdicts(table, at)


def _holds_verdicts(table: Table, at: int) -> bool:
    filled = [cells[at] for _, cells in table.rows if cells[at]]
    spread = Counter(filled[:: len(filled) // _SAMPLED_ROWS + 1])
    readable = sum(count for cell, count in spread.items() if verdict_of(cell))
    return 2 * readable > sum(count for cell, count in spread.items() if not is_blank(cell))
