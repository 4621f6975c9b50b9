"""The transformers path, on a tiny model with random weights in a folder."""

import numpy as np
import pytest
import torch
import transformers

import engine
from engine import UserError
from engine.features.encoder import Encoder
from engine.settings import Settings

TEXTS = ["wages", "taxes and wages " * 5, "", "taxes"]


def save_model(folder, seed):
    torch.manual_seed(seed)
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "wages", "taxes", "and"]
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)
    transformers.BertTokenizer(vocab={word: i for i, word in enumerate(words)}).save_pretrained(folder)
    return Settings(encoder=str(folder))


def test_a_vector_is_the_mean_of_its_tokens(tmp_path):
    vectors = Encoder(save_model(tmp_path / "model", 0))(TEXTS)
    tokenizer = transformers.AutoTokenizer.from_pretrained(tmp_path / "model")
    model = transformers.AutoModel.from_pretrained(tmp_path / "model")
    for text, vector in zip(TEXTS, vectors, strict=True):
        mean = model(**tokenizer(text, return_tensors="pt"))[0][0].mean(0).detach()
        np.testing.assert_allclose(vector, mean / mean.norm(), atol=0.02)


def test_a_vector_does_not_depend_on_its_batch(tmp_path, monkeypatch):
    settings = save_model(tmp_path / "model", 0)
    together = Encoder(settings)(TEXTS)
    monkeypatch.setenv("WORDDEED_HOME", str(tmp_path / "another"))
    assert np.array_equal(np.concatenate([Encoder(settings)([text]) for text in TEXTS]), together)


def test_the_cache_spares_the_model_until_it_changes(tmp_path):
    settings = save_model(tmp_path / "model", 0)
    first, again = Encoder(settings)(TEXTS), Encoder(settings)
    assert np.array_equal(again(TEXTS[::-1]), first[::-1]) and "_transformer" not in vars(again)
    assert not np.allclose(Encoder(save_model(tmp_path / "model", 1))(TEXTS), first, atol=0.02)


def test_a_folder_stands_in_for_a_name(load, tables, tmp_path):
    load(tables)
    settings = {"encoder": save_model(tmp_path / "model", 0).encoder}
    assert len(engine.open_session("test", "9", settings=settings).predict("B1", model="joint")) == 15


@pytest.mark.parametrize("name", ["empty", "no/such/folder"])
def test_an_encoder_that_cannot_be_had_names_the_way_out(name, tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(UserError, match="'hashing', which needs no download"):
        Encoder(Settings(encoder=str(tmp_path / name)))(TEXTS)
