"""A bill's keywords by TextRank (Mihalcea and Tarau 2004), from which Yang et al. build their network of bills."""

from functools import lru_cache

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from engine.features.word_vectors import words_of

_KEYWORDS = 8
_DAMPING = 0.85


def text_rank(words: list[str]) -> dict[str, float]:
    """PageRank over words that stand side by side. The graph is so small that it is solved outright."""
    names, codes = np.unique(words, return_inverse=True)
    beside = np.zeros((len(names), len(names)))
    beside[codes[:-1], codes[1:]] = beside[codes[1:], codes[:-1]] = 1
    steps = beside / np.maximum(1, beside.sum(axis=0))
    ranks = np.linalg.solve(np.eye(len(names)) - _DAMPING * steps, np.ones(len(names)))
    return dict(zip(names.tolist(), ranks / ranks.sum(), strict=True))


@lru_cache(20_000)
def keywords(text: str) -> list[str]:
    ranks = text_rank([word for word in words_of(text) if len(word) > 2 and word not in ENGLISH_STOP_WORDS])
    return sorted(ranks, key=lambda word: -round(ranks[word], 9))[:_KEYWORDS]
