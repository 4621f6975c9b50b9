"""Which words name a place or a person, found from the statements and the roster, for any legislature."""

import re

import numpy as np
import pandas as pd
from scipy import sparse

from engine.features.words import chunks, split_words


def are_names(words: pd.Index, counts: sparse.csr_array, authors: pd.DataFrame, texts: pd.Series) -> np.ndarray:
    """`counts` are of `authors` (name, state) by `words`.

    A name is a handle, a word that is nearly always capitalised, a hashtag made from a member's name, or a word that
    one state's members have mostly to themselves.
    """
    proper = _proper_nouns(texts)
    parts = {part for name in authors["name"] for part in re.findall(r"\w{4,}", name.lower())} & set(proper)
    tagged = words.str.startswith("#") & words.str.contains("|".join(map(re.escape, sorted(parts))) or "^$")
    states = pd.get_dummies(authors["state"]).to_numpy(float)
    # The root keeps one prolific member from making a common word local.
    by_state = states.T @ counts.sqrt()
    largest_state = states.sum(axis=0).max(initial=0) / max(1, len(states))
    local = by_state.max(axis=0, initial=0) > (0.4 + 0.6 * largest_state) * by_state.sum(axis=0)
    return words.str.startswith("@") | words.isin(proper) | tagged | local


def _proper_nouns(texts: pd.Series) -> pd.Index:
    """Judged on a sample, and not by the first word of a sentence."""
    sample = next(chunks(texts), texts).str.replace(r"(^|[.!?:\"]\s*)\pL+", " ", regex=True)
    _, codes, written = split_words(sample)
    uses = pd.Series(np.bincount(codes, minlength=len(written)))
    spelling = written.str.lower()
    capitalised = (uses * written.str.match(r"\p{Lu}")).groupby(spelling).sum() / uses.groupby(spelling).sum()
    return capitalised.index[capitalised >= 0.9]
