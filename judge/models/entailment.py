"""The embedded model behind `--model local`: does a passage bear out a claim?"""

import struct
import threading
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from judge.clock import off_the_clock
from judge.fingerprints import digest
from judge.models.hub import model_folder
from judge.once import Once
from judge.shelf import Shelf

MODEL = "cross-encoder/nli-deberta-v3-base"
_FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
RELATIONS = ("contradiction", "entailment", "neutral")
_PACKED = struct.Struct("<3d")
_MAX_TOKENS = 200
_loaded = Once()
# One pass already uses every core.
_turn = threading.Lock()


def is_installed() -> bool:
    """Whether the `local` extra is there."""
    return all(find_spec(package) for package in ("torch", "transformers"))


def folder() -> Path:
    """Where the model lies, once it has been downloaded."""
    return model_folder(MODEL, _FILES, "0.7 GB")


class Entailment:
    """A natural-language inference model, loaded on first use, with its answers cached."""

    def __init__(self, cache: Path | None) -> None:
        self._shelf = Shelf(cache, "entailment")

    def relation(self, passage: str, claim: str) -> dict[str, float]:
        """The log-probability of each of `RELATIONS` between a passage and a claim."""
        key = digest(MODEL, passage, claim)
        held = self._shelf.get([key]).get(key, b"")
        if len(held) != _PACKED.size:
            with off_the_clock(), _turn:
                held = _PACKED.pack(*_infer(passage, claim))
            self._shelf.put({key: held})
        return dict(zip(RELATIONS, _PACKED.unpack(held), strict=True))


def _infer(passage: str, claim: str) -> list[float]:
    tokenizer, model = _loaded(MODEL, _load)
    import torch

    inputs = tokenizer(passage, claim, truncation=True, max_length=_MAX_TOKENS, return_tensors="pt")
    with torch.inference_mode():
        chances = model(**inputs).logits[0].log_softmax(dim=0)
    return [float(chances[model.config.label2id[name]]) for name in RELATIONS]


def _load() -> tuple[Any, Any]:
    files = folder()
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    classifier = transformers.AutoModelForSequenceClassification
    model = classifier.from_pretrained(files, use_safetensors=True, dtype="float32")
    return transformers.AutoTokenizer.from_pretrained(files), model.eval()
