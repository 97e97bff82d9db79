"""Whether what failed was later made to work, and how soon."""

from collections import deque
from collections.abc import Iterator

from judge.process.acts import Act
from judge.process.measures.corrections import PATIENCE, corrects
from judge.process.measures.sheet import Sheet
from judge.process.report import Category
from judge.text import counted

Aim = tuple[str, str]
"""A kind of work, and what it is done on; the second is empty for "on everything"."""
Setbacks = dict[str, dict[str, list[Act]]]
"""The failures that are not yet mended, by the two parts of their aim."""


def measure_recovery(sheet: Sheet, acts: list[Act]) -> None:
    """Record the share of setbacks that were mended, and how many steps that took."""
    _record(sheet, *setbacks(acts))


def setbacks(acts: list[Act]) -> tuple[list[tuple[list[Act], Act]], list[list[Act]]]:
    """Those that were mended, each with its fix, and those that were left.

    Failures with one aim are one setback, which the next success with that aim ends.
    """
    pending: Setbacks = {}
    mended: list[tuple[list[Act], Act]] = []
    edited = -1
    troubled: set[Category] = set()
    slips: deque[Act] = deque(maxlen=PATIENCE)
    for act in acts:
        if act.edits and act.took_effect:
            edited = act.step
        if act.went_wrong:
            kind, target = _failed_aim(act)
            pending.setdefault(kind, {}).setdefault(target, []).append(act)
            troubled.update(() if act.jobs else act.categories)
            if act.cause in ("no program", "no file"):
                slips.append(act)
        elif not pending or (
            not act.jobs and troubled.isdisjoint(act.categories) and not act.reads_back
        ):
            continue
        elif act.failed is False and not act.refused and not act.is_running:
            for kind, target in _aims(act):
                if kind in pending:
                    mended += [(tries, act) for tries in _mend(pending, kind, target, act, edited)]
            if slips and act.turn - slips[-1].turn <= PATIENCE:
                mended += [(tries, act) for tries in _correct(pending, slips, act)]
    return mended, [tries for targets in pending.values() for tries in targets.values()]


def _mend(pending: Setbacks, kind: str, target: str, act: Act, edited: int) -> list[list[Act]]:
    """A run of everything covers each part. After an edit, a part stands for everything too."""
    targets = pending[kind]
    only = next((job.only for job in act.jobs if job.name == kind), "")
    if only and (tries := targets.get(target)):
        job = tries[-1].job
        if tries[-1].step > edited and not (job and job.only == only):
            return []
    covered = [target] if target or only else list(targets)
    if target and "" in targets and targets[""][-1].step < edited:
        covered.append("")
    ended = [targets.pop(name) for name in covered if name in targets]
    if not targets:
        del pending[kind]
    return ended


def _correct(pending: Setbacks, slips: deque[Act], act: Act) -> Iterator[list[Act]]:
    """End the setbacks whose last failure named something that is not there."""
    for slip in slips:
        kind, target = _failed_aim(slip)
        tries = pending.get(kind, {}).get(target)
        if tries and tries[-1] is slip and act.turn - slip.turn <= PATIENCE and corrects(act, slip):
            yield pending[kind].pop(target)


def _failed_aim(act: Act) -> Aim:
    """Of a command's parts, the one that most likely failed."""
    if job := act.job:
        return job.name, _name(job.target)
    return _aim(act, act.category)


def _aims(act: Act) -> list[Aim]:
    if act.jobs and len(act.categories) == 1:
        return [(job.name, _name(job.target)) for job in act.jobs]
    aims = [_aim(act, category) for category in act.categories]
    aims += [(job.name, _name(job.target)) for job in act.jobs]
    if len(act.writes) + len(act.reads) > 1 or act.reads_back:
        aims += [("write", _name(path)) for path in act.writes if _name(path)]
        aims += [("read", _name(path)) for path in act.reads if _name(path)]
    return aims


def _aim(act: Act, category: Category) -> Aim:
    if act.on_records:
        return act.tool, act.writes[0] if act.writes and not act.creates else ""
    paths = act.reads if category == "read" else act.writes if category == "write" else ()
    if paths and (name := _name(paths[0])):
        return category, name
    return category if category == "search" else f"{category} {act.tool}", ""


def _name(path: str) -> str:
    """Without its folder, since a wrong folder is a usual cause of failure. A folder has none."""
    name = path.rpartition("/")[2]
    return name if "." in name[1:] or not name.startswith(("test", "spec", "src", ".")) else ""


def _record(sheet: Sheet, mended: list[tuple[list[Act], Act]], left: list[list[Act]]) -> None:
    steps = [act.step for tries, fix in mended for act in (tries[0], fix)]
    if mended:
        waited = sum(fix.turn - tries[0].turn for tries, fix in mended)
        sheet.put("recovery_steps", waited / len(mended), steps)
    steps += [tries[0].step for tries in left]
    sheet.share("recovery_rate", len(mended), len(mended) + len(left), steps)
    for tries, fix in mended:
        if sheet.has_room("recovered"):
            later = fix.turn - tries[0].turn
            when = f"{counted(later, 'step')} later" if later else "in the same step"
            _note(sheet, "recovered", tries, [fix], f"worked {when}")
    for tries in sorted(left, key=lambda tries: tries[0].step):
        if sheet.has_room("unrecovered"):
            _note(sheet, "unrecovered", tries, [], "is not seen to work afterwards")


def _note(sheet: Sheet, kind: str, tries: list[Act], fix: list[Act], end: str) -> None:
    times = f" {len(tries):,} times" if len(tries) > 1 else ""
    sheet.note(
        kind, [act.step for act in tries + fix], f"{tries[0].label} failed{times}, and {end}."
    )
