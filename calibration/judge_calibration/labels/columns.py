"""What a label table's columns may be called."""

from judge.spreadsheet import Columns, Table, number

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
