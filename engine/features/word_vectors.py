"""Bills as sequences of word vectors. The papers use GloVe, and here the text encoder gives each word its vector."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.features.encoder import Encoder

MAX_WORDS = 64
DIMENSIONS = 64
#: A word in fewer training bills has only its frozen vector.
_MIN_BILLS = 3


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())[:MAX_WORDS]


def distinct_words(texts: Iterable[str]) -> list[str]:
    return sorted({word for text in texts for word in words_of(text)})


@dataclass(frozen=True)
class WordSpace:
    """The leading axes of the training words' vectors. Any later word is placed on them too."""

    encoder: Encoder
    centre: np.ndarray
    axes: np.ndarray
    #: The words that are common enough to learn from.
    common: pd.Index

    @classmethod
    def of(cls, texts: Iterable[str], encoder: Encoder) -> WordSpace:
        bills = Counter(word for text in texts for word in set(words_of(text)))
        vectors = encoder(sorted(bills) or [""]).astype(float)
        centre = vectors.mean(axis=0)
        variance, axes = np.linalg.eigh((vectors - centre).T @ (vectors - centre) / len(vectors))
        spread = np.sqrt(max(variance[-DIMENSIONS:].mean(), 1e-8))
        common = pd.Index(sorted(word for word, count in bills.items() if count >= _MIN_BILLS), dtype="str")
        return cls(encoder, centre, axes[:, -DIMENSIONS:] / spread, common)

    def sequences(self, texts: Iterable[list[str]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each text and place in it: the word's vector, its number in `common` or 0, and whether there is one."""
        texts = list(texts)
        codes, words = pd.factorize(pd.Series([word for text in texts for word in text], dtype="str"))
        placed = (self.encoder(list(words)) - self.centre) @ self.axes
        filled = np.arange(MAX_WORDS) < np.array([len(text) for text in texts])[:, None]
        vectors, numbers = np.zeros((*filled.shape, self.axes.shape[1]), np.float32), np.zeros(filled.shape, int)
        vectors[filled], numbers[filled] = placed[codes], self.common.get_indexer(words)[codes] + 1
        return vectors, numbers, filled

    def means(self, texts: Iterable[list[str]]) -> np.ndarray:
        vectors, _, filled = self.sequences(texts)
        return vectors.sum(axis=1) / np.maximum(1, filled.sum(axis=1, keepdims=True, dtype=np.float32))
