"""Get a small public model: from a folder, from the local copy, or else from Hugging Face."""

import logging
import math
import os
import time
from collections.abc import Sequence
from pathlib import Path

from judge.errors import ModelError

log = logging.getLogger("judge")
_ANSWER_SECONDS, _RETRY_SECONDS = 10, 60
_PAUSE_FOR_EACH_SECOND_LOST = 30
_failed: dict[str, tuple[float, str]] = {}


def model_folder(name: str, files: Sequence[str], size: str) -> Path:
    """The folder that holds a model's files. `JUDGE_MODELS` may name a folder of `org/name/`s."""
    chosen = os.environ.get("JUDGE_MODELS")
    if chosen:
        if missing := [file for file in files if not (Path(chosen) / name / file).is_file()]:
            raise ModelError(f"{Path(chosen) / name} lacks {', '.join(missing)} (see JUDGE_MODELS)")
        return Path(chosen) / name
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import repo_info, snapshot_download, try_to_load_from_cache

    held = [try_to_load_from_cache(name, file) for file in files]
    if all(isinstance(path, str) for path in held):
        return Path(str(held[0])).parents[files[0].count("/")]
    # With no network, every claim would otherwise wait out its own attempt.
    until, message = _failed.get(name, (-math.inf, ""))
    if (started := time.monotonic()) < until:
        raise ModelError(message)
    log.warning("downloading %s (%s), once, from huggingface.co", name, size)
    try:
        # The download makes this request with no time limit, and a firewall may never answer.
        repo_info(name, revision="main", timeout=_ANSWER_SECONDS)
        return Path(snapshot_download(name, allow_patterns=list(files)))
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error).partition(chr(10))[0]}"
        message = f"cannot download {name} ({cause}); see JUDGE_MODELS, or use --model rules"
        now = time.monotonic()
        lost = min(now - started, _ANSWER_SECONDS)
        _failed[name] = (now + max(_RETRY_SECONDS, lost * _PAUSE_FOR_EACH_SECOND_LOST), message)
        raise ModelError(message) from error
