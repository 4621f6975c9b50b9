import numpy as np
import pandas as pd
import pytest

from engine.features import words
from engine.features.names import are_names
from engine.features.sentiment import polarity


def test_words_are_counted_alike_in_one_chunk_or_many(monkeypatch):
    texts = pd.Series(["Zoë's #Tax, @Bo &amp; 'tax' https://x.org/tax don't"] * 3 + ["TAX rare", "..."])
    whole, vocabulary = words.count_words(texts, np.array([0, 1, 2, 2, 3]), 10)
    assert dict(zip(vocabulary, whole.toarray()[2], strict=True)) == {
        "#tax": 1,
        "@bo": 1,
        "don't": 1,
        "tax": 2,
        "zoë": 1,
    }
    monkeypatch.setattr(words, "_CHUNK", 40)
    assert (words.count_words(texts, np.array([0, 1, 2, 2, 3]), 10)[0] != whole).nnz == 0


def test_tone_agrees_with_textblob():
    from textblob import TextBlob

    texts = pd.Series(
        ["A great day", "This is not good", "A terrible, sad bill", "The bill", "not"], index=[7, 3, 5, 9, 1]
    )
    assert polarity(texts).tolist() == pytest.approx([TextBlob(text).polarity for text in texts])


def test_names_of_people_and_places():
    authors = pd.DataFrame({"name": [f"Ann Okafor{'s' * n}" for n in range(12)], "state": list("NSEW") * 3})
    texts = "Taxes rise, says Okafor in Lisbon with @bo #teamokafor #jobs " + authors["state"].map(
        {"N": "#north"}
    ).fillna("")
    counts, vocabulary = words.count_words(texts, np.arange(12), 100)
    assert set(vocabulary[are_names(vocabulary, counts, authors, texts)]) == {
        "okafor",
        "lisbon",
        "@bo",
        "#teamokafor",
        "#north",
    }
