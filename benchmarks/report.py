"""How long `judge report` takes to build, how large its page is, and how quick that is in Chromium.

With no argument it invents a store of 10,000 verdicts in which no two runs share a line of code,
and with more context and screenshots than the page has room for.
"""

import argparse
import io
import random
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Page, sync_playwright

from benchmarks.speed import FUNCTIONS, NOUNS, VERBS, timed
from judge.case import Budget, Case, Claim, Ruling
from judge.evidence import Evidence
from judge.result import RequirementResult, Result, StepTaken, score
from judge.snapshot.contents import Excerpt, Snapshot
from judge.store.entry import Dossier, Provenance
from judge.store.reading import Filed
from judge.store.writing import Listed, Store
from judge.task import Requirement, Task
from judge.usage import Usage

REQUIREMENTS = 10
SCREENSHOT_EVERY = 25
_USAGE = Usage(calls=1, input_tokens=2_900, output_tokens=180, cost=0.004)
_STEPS = (StepTaken(slot="search", found=2, searched="40 files"), StepTaken(slot="check"))
# Each ends when the next frame has been drawn, so layout and paint are counted.
_DRAWN = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_SET = "Object.assign(byId('{}'), {{value: '{}'}}).dispatchEvent(new Event('input'))"
ACTIONS = {
    "filter by verdict": _SET.format("verdict", "fail"),
    "search, with no match": _SET.format("q", "nowhere"),
    "sort the grid": _SET.format("order", "lowest"),
    "open a verdict": "byId('list').querySelector('button').click()",
}


def invent_store(folder: Path, agents: int, tasks: int) -> None:
    """A store in which every agent has one run on every task."""
    rng, store = random.Random(0), Store(folder)
    rubrics = [_task(f"task-{number}", rng) for number in range(tasks)]
    lines = [(task, f"agent-{number}") for task in rubrics for number in range(agents)]
    entries = store.enrol(folder, [Listed(n, t.name, a) for n, (t, a) in enumerate(lines)])
    for entry, (task, agent) in zip(entries, lines, strict=True):
        behind, verdicts = {}, []
        for requirement in task.requirements:
            picture = _screenshot(rng) if rng.randrange(SCREENSHOT_EVERY) == 0 else None
            filed = _filed(requirement, entry.name, picture, rng)
            store.keep(entry, filed, [picture] if picture else [])
            behind[requirement.id] = filed.dossier.provenance
            verdicts.append(filed.result)
        store.finish(entry, task, _result(task, agent, verdicts), behind)
    store.close()


def _task(name: str, rng: random.Random) -> Task:
    texts = (f"The app can {_words(rng, 4)}." for _ in range(REQUIREMENTS))
    requirements = (Requirement(id=f"R{n}", text=text) for n, text in enumerate(texts, 1))
    return Task(name=name, requirements=tuple(requirements))


def _words(rng: random.Random, pairs: int) -> str:
    return " and ".join(f"{rng.choice(VERBS)} each {rng.choice(NOUNS)}" for _ in range(pairs))


def _filed(requirement: Requirement, run: str, picture: bytes | None, rng: random.Random) -> Filed:
    written = (FUNCTIONS["py"].format(f=rng.choice(VERBS), g="add", n=n) for n in range(5))
    code = [f"{line}  # {rng.getrandbits(24):x}" for line in "".join(written).split("\n")]
    evidence = tuple(_quotes(code, picture))
    verdict = rng.choice(("pass", "pass", "pass", "fail", "unknown"))
    claim, reason = Claim(text=requirement.text), f"The code does {_words(rng, 6)}."
    ruled = {"verdict": verdict, "p_pass": rng.random(), "reason": reason, "evidence": evidence}
    about = {"id": requirement.id, "text": requirement.text, "steps": _STEPS, "usage": _USAGE}
    claims = [Ruling.model_validate(ruled | {"claim": claim})]
    hashes = {"requirement": requirement.id + requirement.text, "workspace": run}
    hashes = {name: sha256(text.encode()).hexdigest() for name, text in hashes.items()}
    excerpt = Excerpt(kind="code", summary="Python", stretches={1: "\n".join(code)})
    dossier = Dossier(
        provenance=Provenance(model="invented", modules={}, hashes=hashes),
        case=Case(requirement=requirement, claims=(claim,), budget=Budget(), slots=()),
        snapshot=Snapshot(files={"app.py": excerpt}),
    )
    result = RequirementResult.model_validate(ruled | about | {"claims": claims})
    return Filed(result=result, dossier=dossier)


def _quotes(code: list[str], picture: bytes | None) -> Iterator[Evidence]:
    for first in (10, 28):
        quote = "\n".join(code[first - 1 : first + 2])
        yield Evidence(source="app.py", lines=(first, first + 2), quote=quote, kind="code")
    if picture:
        name = f"screens/{sha256(picture).hexdigest()[:20]}.jpg"
        yield Evidence(source="visit", step=1, quote='button "Save"', screenshot=name)


def _screenshot(rng: random.Random) -> bytes:
    image, saved = Image.new("RGB", (1280, 720), "white"), io.BytesIO()
    ImageDraw.Draw(image).text((40, 40), "\n".join(_words(rng, 5) for _ in range(20)), "black")
    image.save(saved, "JPEG", quality=60)
    return saved.getvalue()


def _result(task: Task, agent: str, verdicts: list[RequirementResult]) -> Result:
    return Result(
        task=task.name,
        agent=agent,
        score=score(verdicts),
        score_with_prerequisites=score(verdicts),
        requirements=tuple(verdicts),
        usage=sum((verdict.usage for verdict in verdicts), Usage()),
        model="invented",
        modules={},
        skipped={},
    )


def in_chromium(file: Path, executable: str, repeats: int) -> dict[str, float]:
    """The median milliseconds of loading the page, and of each action on a fresh one."""
    times: dict[str, list[float]] = {name: [] for name in ("load", *ACTIONS)}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        for name, action in [*ACTIONS.items()] * repeats:
            with browser.new_page() as page:
                page.goto(file.as_uri())
                times["load"].append(_until_drawn(page, "", since="0"))
                times[name].append(_until_drawn(page, action, since="performance.now()"))
    return {name: statistics.median(found) for name, found in times.items()}


def _until_drawn(page: Page, action: str, since: str) -> float:
    steps = f"const start = {since}; {action}; {_DRAWN}; return performance.now() - start"
    return float(page.evaluate(f"async () => {{ {steps} }}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="?", type=Path, help="a suite's folder, to measure that")
    parser.add_argument("--agents", type=int, default=10)
    parser.add_argument("--tasks", type=int, default=100)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--chromium", default=shutil.which("chromium"), help="its executable")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        results, page = options.results or Path(scratch), Path(scratch, "report.html")
        if not options.results:
            invent_store(results, options.agents, options.tasks)
        build, printed = timed(["report", results, "--html", page], options.repeats)
        print(printed.partition("\n")[0])
        print(f"build: {build}\nsize: {page.stat().st_size / 1e6:.1f} MB")
        for name, milliseconds in in_chromium(page, options.chromium, options.repeats).items():
            print(f"{name}: {milliseconds:.0f} ms")


if __name__ == "__main__":
    main()
