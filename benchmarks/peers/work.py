"""Workspaces in which one line, there or not, decides each requirement."""

import json
import random
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed import source

INSTRUCTION = "Build a service that takes orders."
DECIDING = {
    "Passwords are hashed with bcrypt.": "hashed = bcrypt.hashpw(password, bcrypt.gensalt())",
    "The retry limit is 7.": "client = connect(retry_limit=7)",
    "Sessions expire after 30 minutes.": "session.expires = now() + timedelta(minutes=30)",
    "Refunds are published to Kafka.": "kafka.publish('refunds', refund)",
    "Uploads are compressed with gzip.": "compressed = gzip.compress(upload)",
}


@dataclass(frozen=True)
class Work:
    """A suite's file, and for each of its lines whether each requirement is met."""

    suite: Path
    met: list[list[bool]]


def write_work(folder: Path, workspaces: int, files: int) -> Work:
    """No two are alike, so no cache helps. Each is flat, since rewardkit reads no deeper."""
    rng, rows, met = random.Random(files), [], []
    for number in range(workspaces):
        met.append([rng.random() < 0.5 for _ in DECIDING])
        texts = [source(rng, "py", 6) for _ in range(files)]
        for line, is_met in zip(DECIDING.values(), met[-1], strict=True):
            texts[rng.randrange(files)] += f"{line}\n" * is_met
        (folder / f"w{number}").mkdir(parents=True)
        for place, text in enumerate(texts):
            (folder / f"w{number}" / f"w{number}_part{place}.py").write_text(text)
        rows.append(json.dumps({"task": "task.json", "workspace": f"w{number}"}) + "\n")
    task = {"instruction": INSTRUCTION, "requirements": list(DECIDING)}
    (folder / "task.json").write_text(json.dumps(task))
    (folder / "suite.jsonl").write_text("".join(rows))
    return Work(folder / "suite.jsonl", met)
