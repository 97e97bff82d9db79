"""Our own task format, whether it was written in YAML, JSON or TOML."""

from judge.task import App, Source, Task
from judge.tasks.assemble import Entry, assemble, numbered, placed
from judge.tasks.fields import Fields, place_of, shown
from judge.tasks.steps import read_steps

FORMAT = 1


def read(task: Fields) -> Task:
    """The task. Any key that is not ours is an error."""
    _check_format(task)
    task.allow_only("name", "instruction", "requirements", "app", "format")
    entries = [_entry(task, item, n) for n, item in enumerate(task.items("requirements"), 1)]
    return assemble(task.file, entries, task.text("name"), task.text("instruction"), _app(task))


def _check_format(task: Fields) -> None:
    version = task.text("format")
    if version in (None, f"{FORMAT}", f"{FORMAT}.0"):
        return
    cause = f"this version of agentic-judge reads task format {FORMAT}, not {shown(version)}"
    raise task.error(f"{cause}; a newer format needs an upgrade", "format")


def _entry(task: Fields, item: object, position: int) -> Entry:
    place = f"requirement {position}"
    if not isinstance(item, dict | list):
        bare = Fields(task.file, {"text": item})
        return Entry(place_of(item) or place, bare.text("text"))
    fields = placed(task, item, place, "id")
    fields.allow_only(
        "id", "text", "needs", "weight", "category", "run", "negate", "steps", "sources"
    )
    return Entry(
        fields.place,
        fields.text("text"),
        id=fields.text("id"),
        needs=fields.names("needs"),
        weight=fields.weight(),
        category=fields.text("category"),
        run=fields.text("run"),
        negate=bool(fields.flag("negate")),
        steps=read_steps(fields),
        sources=tuple(map(_source, numbered(fields, "sources", "conversation", "source"))),
    )


def _source(fields: Fields) -> Source:
    fields.allow_only("quote", "conversation", "step", "model")
    if not (quote := fields.text("quote")):
        raise fields.error('a source needs a "quote"')
    if (step := fields.text("step")) and not (step.isdecimal() and len(step) < 10):
        raise fields.error(f'"step" must be a whole number, not {shown(step)}', "step")
    return Source(
        quote=quote,
        conversation=fields.text("conversation"),
        step=int(step) if step else None,
        model=fields.text("model"),
    )


def _app(task: Fields) -> App | None:
    if task.raw("app") is None:
        return None
    app = Fields(task.file, task.raw("app"), "app")
    app.allow_only("setup", "start")
    return App(setup=app.text("setup"), start=app.text("start"))
