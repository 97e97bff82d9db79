"""The layers that are run in numpy, against the library's own."""

import numpy as np
import pytest

from judge.models.encoder import Exchange, encode
from judge.models.entailment import folder, is_installed


@pytest.mark.models
@pytest.mark.skipif(not is_installed(), reason="needs the local extra")
def test_vectors_are_the_mean_of_transformers_hidden_states_over_the_answer():
    import torch
    from tokenizers import Tokenizer
    from transformers import DebertaV2Model

    texts = [
        Exchange("Sort the invoices", "Done.", "Thanks, but half of them have vanished."),
        Exchange("", "Which column?", "The due date"),
    ]
    tokenizer = Tokenizer.from_file(str(folder() / "tokenizer.json"))
    model = DebertaV2Model.from_pretrained(folder(), dtype="float32", num_hidden_layers=10)
    for text, vector in zip(texts, encode(texts), strict=True):
        context = f"{text.request} {text.reply}".strip()
        ids = tokenizer.encode(context, text.answer).ids
        with torch.inference_mode():
            states = model(torch.tensor([ids]), output_hidden_states=True).hidden_states
        answer = torch.cat(states[-4:])[:, len(tokenizer.encode(context).ids) :]
        np.testing.assert_allclose(vector, answer.mean(dim=(0, 1)), atol=1e-3)
