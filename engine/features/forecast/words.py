"""A question's words and pairs of words, hashed, so that there is no vocabulary to keep."""

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.preprocessing import normalize

TERMS = 2**16
#: A summary's opening says what the bill does, and the rest would drown its title.
_LONGEST = 600

_HASHING = HashingVectorizer(
    n_features=TERMS,
    token_pattern=r"(?u)\b[^\W\d_]{2,}\b",
    stop_words="english",
    ngram_range=(1, 2),
    binary=True,
    norm=None,
    alternate_sign=False,
)


def count_terms(texts: pd.Series) -> sparse.csr_array:
    codes, distinct = pd.factorize(texts.str.slice(0, _LONGEST))
    return sparse.csr_array(_HASHING.transform([*distinct, ""]))[codes]


def rarity(known: sparse.csr_array) -> np.ndarray:
    """Each term's inverse frequency among these texts."""
    return np.log((known.shape[0] + 10) / (np.bincount(known.indices, minlength=TERMS) + 2))


def weighted(terms: sparse.csr_array, weights: np.ndarray) -> sparse.csr_array:
    """At unit length."""
    return normalize(terms @ sparse.diags_array(weights)) if terms.shape[0] else terms
