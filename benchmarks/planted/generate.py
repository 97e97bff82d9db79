"""Build workspaces with planted faults from project blueprints. README.md gives the format."""

import argparse
import csv
import io
import json
import pickle
import random
import re
import struct
import textwrap
from pathlib import Path
from typing import Any

import yaml
from PIL import Image, ImageDraw

MET = ("met", "met_2")
BROKEN = (
    "missing",
    "stubbed",
    "comment_only",
    "never_called",
    "wrong_value",
    "wrong_library",
    "empty_output",
    "readme_only",
)
SLOT = re.compile(r"@@(\w+\.\w+)@@")

Blueprint = dict[str, Any]


def choose_variants(requirement: Blueprint, copies: int, rng: random.Random) -> list[str]:
    """One variant per copy: half met, half broken, with as few repeats as possible."""
    names = list(requirement["variants"])
    if strange := set(names) - {*MET, *BROKEN}:
        raise ValueError(f"{requirement['id']} has unknown variants {sorted(strange)}")
    rng.shuffle(names)
    groups = [[name for name in names if name in kinds] for kinds in (MET, BROKEN)]
    chosen = [groups[n % 2][n // 2 % len(groups[n % 2])] for n in range(copies)]
    rng.shuffle(chosen)
    return chosen


def fill(template: str, slots: dict[str, str]) -> str:
    """Replace every slot; one that stands alone on its line takes that line's indentation."""
    lines = []
    for line in template.splitlines():
        if alone := SLOT.fullmatch(line.strip()):
            indent = line[: len(line) - len(line.lstrip())]
            lines += textwrap.indent(slots[alone[1]], indent).splitlines()
        else:
            lines.append(SLOT.sub(lambda slot: slots[slot[1]].rstrip("\n"), line))
    return "".join(f"{line}\n" for line in lines)


def make_binary(kind: str, path: str, rng: random.Random) -> bytes:
    """A small real file of the kind that a program would have saved."""
    numbers = [rng.random() for _ in range(64)]
    if kind == "pickle":
        return pickle.dumps({"weights": numbers})
    if kind == "safetensors":
        header = json.dumps({"w": {"dtype": "F32", "shape": [64], "data_offsets": [0, 256]}})
        return struct.pack("<Q", len(header)) + header.encode() + struct.pack("<64f", *numbers)
    if kind not in ("plot", "blank_plot"):
        raise ValueError(f"{path}: cannot make {kind!r}")
    image = Image.new("RGB", (480, 320), "white")
    pen = ImageDraw.Draw(image)
    if kind == "plot" or rng.random() < 0.5:
        pen.rectangle((50, 30, 450, 280), outline="black")
    if kind == "plot":
        points = [(60 + 20 * n, 50 + 200 * y) for n, y in enumerate(numbers[:20])]
        pen.line(points, fill="steelblue", width=2)
    saved = io.BytesIO()
    image.save(saved, Image.registered_extensions()[Path(path).suffix])
    return saved.getvalue()


def write_copy(project: Blueprint, chosen: dict[str, str], out: Path, rng: random.Random) -> None:
    """Write one workspace and its task file, with the chosen variant of each requirement."""
    files = dict(project["files"])
    slots: dict[str, str] = {}
    for requirement in project["requirements"]:
        for name in ("met", chosen[requirement["id"]]):
            variant = requirement["variants"][name] or {}
            files |= variant.get("files", {})
            for slot, text in variant.get("slots", {}).items():
                slots[f"{requirement['id']}.{slot}"] = "" if text is None else str(text)
    for path, content in files.items():
        if content is None:
            continue
        target = out / "workspace" / path
        target.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            target.write_bytes(make_binary(content["make"], path, rng))
        else:
            target.write_text(fill(content, slots), encoding="utf-8")
    requirements = [{"id": r["id"], "text": r["text"]} for r in project["requirements"]]
    # Copies are one task by several agents, so that intervals are resampled by project.
    name = out.name.rpartition("-")[0]
    task = {"name": name, "instruction": project["instruction"], "requirements": requirements}
    (out / "task.json").write_text(json.dumps(task, indent=1), encoding="utf-8")


def generate(blueprints: list[Path], out: Path, copies: int, seed: int) -> list[dict[str, str]]:
    """Write every copy of every project, and return the labels."""
    labels = []
    for path in blueprints:
        project = yaml.safe_load(path.read_text(encoding="utf-8"))
        rng = random.Random(f"{seed}:{path.stem}")
        plan = {r["id"]: choose_variants(r, copies, rng) for r in project["requirements"]}
        for n in range(copies):
            chosen = {requirement: variants[n] for requirement, variants in plan.items()}
            write_copy(project, chosen, out / f"{path.stem}-{n}", rng)
            labels += [
                {
                    "task": path.stem,
                    "agent": f"copy-{n}",
                    "requirement": requirement,
                    "verdict": "pass" if variant in MET else "fail",
                    "variant": variant,
                    "folder": f"{path.stem}-{n}",
                    "language": project["language"],
                }
                for requirement, variant in chosen.items()
            ]
    with (out / "labels.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(labels[0]))
        writer.writeheader()
        writer.writerows(labels)
    jobs = (
        {"task": f"{folder}/task.json", "workspace": f"{folder}/workspace", "agent": agent}
        for folder, agent in dict.fromkeys((row["folder"], row["agent"]) for row in labels)
    )
    (out / "set.jsonl").write_text("".join(json.dumps(job) + "\n" for job in jobs))
    return labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("blueprints", type=Path, help="a blueprint, or a folder of them")
    parser.add_argument("out", type=Path, help="a new folder")
    parser.add_argument("--copies", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.out.exists():
        parser.error(f"{options.out} exists, and files left in it would falsify the labels")
    source = options.blueprints
    blueprints = sorted(source.glob("*.yaml")) if source.is_dir() else [source]
    labels = generate(blueprints, options.out, options.copies, options.seed)
    print(f"{len(labels)} requirements in {len(blueprints) * options.copies} workspaces")


if __name__ == "__main__":
    main()
