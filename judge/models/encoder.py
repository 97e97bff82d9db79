"""What the inner layers of the embedded inference model make of a short answer, in its context.

Its middle layers tell "works now" from "worked before" far better than a sentence embedding does.
They are run here in numpy, because transformers projects 512 relative positions in every layer of
every pass, which for one sentence costs several times as much as the sentence.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from judge.fingerprints import digest
from judge.models.entailment import MODEL, folder
from judge.once import Once
from judge.shelf import Shelf

Floats = NDArray[np.float32]
DIMENSIONS = 768
_HEADS, _LAYERS, _POOLED = 12, 10, 4
# The model tells distances below 128 apart exactly, so these need none of its buckets.
_MAX_TOKENS, _NO_DISTANCE = 64, 256
_OF_REQUEST, _OF_REPLY = 14, 12
_AT_ONCE = 32
_loaded = Once()


class Exchange(NamedTuple):
    """The start of the request and the end of the reply are read as the context of the answer."""

    request: str
    reply: str
    answer: str


def encode(texts: Sequence[Exchange], cache: Path | None = None) -> Floats:
    """A vector for each answer. Raises `ModelError` if the model cannot be had."""
    shelf = Shelf(cache, "states")
    keys = [digest(MODEL, f"{_LAYERS} {_POOLED}", *text) for text in texts]
    known = {key: v for key, v in shelf.get(set(keys)).items() if len(v) == 4 * DIMENSIONS}
    wanted = list({k: text for k, text in zip(keys, texts, strict=True) if k not in known}.items())
    for start in range(0, len(wanted), _AT_ONCE):
        names, some = zip(*wanted[start : start + _AT_ONCE], strict=True)
        vectors = _loaded(files := folder(), partial(_Encoder, files)).vectors(some)
        made = {name: vector.tobytes() for name, vector in zip(names, vectors, strict=True)}
        shelf.put(made)
        known |= made
    return np.frombuffer(b"".join(known[key] for key in keys), np.float32).reshape(-1, DIMENSIONS)


class _Encoder:
    """DeBERTa-v3. The tokens of all texts lie end to end, so nothing is padded."""

    def __init__(self, files: Path) -> None:
        from safetensors import safe_open
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(files / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._file: Any = safe_open(files / "model.safetensors", "numpy")
        self._weights: dict[str, Floats] = {}
        near = slice(_NO_DISTANCE - _MAX_TOKENS, _NO_DISTANCE + _MAX_TOKENS)
        distances = self._norm("encoder", self._weight("encoder.rel_embeddings.weight")[near])
        self._distances = [self._projected(n, distances, "query", "key") for n in range(_LAYERS)]

    def vectors(self, texts: Sequence[Exchange]) -> Floats:
        """The mean state of each answer's tokens over the last few layers that are run."""
        tokens, contexts = zip(*map(self._tokens, texts), strict=True)
        ends = np.cumsum([len(ids) for ids in tokens])
        spans = [slice(end - len(ids), end) for ids, end in zip(tokens, ends, strict=True)]
        table = self._file.get_slice("deberta.embeddings.word_embeddings.weight")
        rows = np.concatenate([table[at : at + 1] for ids in tokens for at in ids])
        states = [self._norm("embeddings", rows)]
        for layer in range(_LAYERS):
            states.append(self._layer(layer, states[-1], spans))
        pooled = np.mean(states[-_POOLED:], axis=0)
        answers = (pooled[span][context:] for span, context in zip(spans, contexts, strict=True))
        return np.array([answer.mean(axis=0) for answer in answers], np.float32)

    def _tokens(self, text: Exchange) -> tuple[list[int], int]:
        """The model's input, and how much of it is context."""
        (first, *request, last), reply, answer = (self._tokenizer.encode(t).ids for t in text)
        context = [first, *request[:_OF_REQUEST], *reply[1:-1][-_OF_REPLY:], last]
        return [*context, *answer[1:-1][: _MAX_TOKENS - len(context) - 1], last], len(context)

    def _layer(self, layer: int, states: Floats, spans: list[slice]) -> Floats:
        from scipy.special import ndtr

        name = f"encoder.layer.{layer}"
        heads = self._projected(layer, states, "query", "key", "value")
        read = [_attend(*(h[:, span] for h in heads), *self._distances[layer]) for span in spans]
        mixed = self._linear(f"{name}.attention.output.dense", np.concatenate(read))
        states = self._norm(f"{name}.attention.output", states + mixed)
        wide = self._linear(f"{name}.intermediate.dense", states)
        narrow = self._linear(f"{name}.output.dense", wide * ndtr(wide))
        return self._norm(f"{name}.output", states + narrow)

    def _projected(self, layer: int, states: Floats, *parts: str) -> list[Floats]:
        names = (f"encoder.layer.{layer}.attention.self.{part}_proj" for part in parts)
        shape = (len(states), _HEADS, -1)
        return [self._linear(name, states).reshape(shape).swapaxes(0, 1) for name in names]

    def _linear(self, name: str, states: Floats) -> Floats:
        return states @ self._weight(f"{name}.weight").T + self._weight(f"{name}.bias")

    def _norm(self, name: str, states: Floats) -> Floats:
        centred = states - states.mean(axis=-1, keepdims=True)
        scaled: Floats = centred / np.sqrt(centred.var(axis=-1, keepdims=True) + 1e-7)
        gain, bias = (self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return scaled * gain + bias

    def _weight(self, name: str) -> Floats:
        if name not in self._weights:
            self._weights[name] = self._file.get_tensor(f"deberta.{name}")
        return self._weights[name]


def _attend(*parts: Floats) -> Floats:
    """Each word attends to the others by their content and by their distance."""
    query, key, value, far_query, far_key = parts
    here, there = np.indices((query.shape[1],) * 2)
    distance = here - there + _MAX_TOKENS
    scores = query @ key.mT + (query @ far_key.mT)[:, here, distance]
    scores += (key @ far_query.mT)[:, there, distance]
    weights = np.exp((scores - scores.max(axis=-1, keepdims=True)) / (3 * key.shape[-1]) ** 0.5)
    read: Floats = weights / weights.sum(axis=-1, keepdims=True) @ value
    return read.swapaxes(0, 1).reshape(-1, DIMENSIONS)
