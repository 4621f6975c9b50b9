"""The stance reader, on a tiny model of its architecture with random weights."""

import numpy as np
import pytest
import torch
import transformers

from engine import UserError
from engine.reading.entailment import Entailment

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "wages", "taxes", "and"]


def save_reader(folder, labels):
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    config = transformers.DebertaV2Config(
        vocab_size=len(WORDS),
        pooler_hidden_size=16,
        relative_attention=True,
        initializer_range=0.3,
        id2label=dict(enumerate(labels)),
        **sizes,
    )
    model = transformers.DebertaV2ForSequenceClassification(config).eval()
    tokenizer = transformers.BertTokenizer(vocab={word: i for i, word in enumerate(WORDS)})
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return tokenizer, model


def test_each_pair_gets_its_own_chance_whatever_its_batch(tmp_path):
    tokenizer, model = save_reader(tmp_path, ["neutral", "ENTAILMENT", "contradiction"])
    rng = np.random.default_rng(0)
    passages, claims = ([" ".join(rng.choice(WORDS[5:], rng.integers(1, 9))) for _ in range(40)] for _ in range(2))
    alone = [
        model(**tokenizer(*pair, return_tensors="pt")).logits.softmax(-1)[0, 1].item()
        for pair in zip(passages, claims, strict=True)
    ]
    assert np.ptp(alone) > 0.1
    np.testing.assert_allclose(Entailment(str(tmp_path))(passages, claims), alone, atol=0.02)


def test_a_model_trained_for_something_else_is_refused(tmp_path):
    save_reader(tmp_path, ["negative", "positive"])
    with pytest.raises(UserError, match="has no label 'entailment'"):
        Entailment(str(tmp_path))(["wages"], ["taxes"])
