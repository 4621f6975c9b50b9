"""Which bill a group of passages is about, by the words that they share with it and by the encoder's vectors."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfTransformer
from sklearn.preprocessing import normalize

from engine.reading.tokens import Tokens

Encode = Callable[[Sequence[str]], np.ndarray]

_STEM = 6
_READ = 3
_PROCEDURE = """act bill bills legislation vote voted votes voting pass passed passage house senate floor today amend
purposes provide support oppose proud colleagues congress yes"""


class Meaning:
    """`bills` has each bill's own text. `named` has a `bill` and a `passage` that names it, which adds to its words."""

    def __init__(self, tokens: Tokens, texts: pd.Series, bills: pd.Series, named: pd.DataFrame, encode: Encode) -> None:
        self.bills, self._texts, self._encode = bills, texts, encode
        own = Tokens.of(bills)
        stems = pd.Index(_stems(tokens).append(_stems(own)).dropna().unique())
        said, written = _counts(tokens, stems), _counts(own, stems)
        weights = TfidfTransformer().fit(sparse.vstack([said, written]))
        self._said = weights.transform(said)
        about = self._summed(bills.index.get_indexer(named["bill"]), named["passage"].to_numpy(), len(bills))
        self._written = normalize(weights.transform(written) + 0.7 * about)

    def _by_words(self, group: np.ndarray, passage: np.ndarray) -> np.ndarray:
        """The cosine of each group's words, summed over its passages, with each bill's. Groups count from zero."""
        return (self._summed(group, passage, group.max(initial=-1) + 1) @ self._written.T).toarray()

    def _by_vectors(self, group: np.ndarray, passage: np.ndarray) -> np.ndarray:
        """How many standard deviations nearer each group is to each bill than to the average one."""
        vectors = pd.DataFrame(self._encode(list(self._texts.iloc[passage]))).groupby(group).mean().to_numpy()
        nearness = vectors @ self._vectors.T
        return (nearness - nearness.mean(axis=1, keepdims=True)) / nearness.std(axis=1, keepdims=True).clip(min=1e-6)

    def fit(self, pairs: pd.DataFrame, passages: pd.DataFrame, least: float) -> pd.Series:
        """From 0 to 1, how well each `group` and `bill` of `pairs` fit. `passages` has each group's, best first.

        Words narrow the pairs first, so the encoder reads a few passages of the groups that reach `least`.
        """
        fit, bill = pd.Series(0.0, pairs.index), pd.Series(self.bills.index.get_indexer(pairs["bill"]), pairs.index)
        passages = passages[passages["group"].isin(pairs["group"])]
        group, groups = pd.factorize(passages["group"])
        fit[:] = self._by_words(group, passages["passage"].to_numpy())[groups.get_indexer(pairs["group"]), bill]
        close = pairs[fit >= least]
        if close.empty:
            return fit
        read = passages[passages["group"].isin(close["group"])].groupby("group").head(_READ)
        group, groups = pd.factorize(read["group"])
        deviations = self._by_vectors(group, read["passage"].to_numpy())[
            groups.get_indexer(close["group"]), bill[close.index]
        ]
        # Few bills leave no room to stand far out.
        fit[close.index] += 0.12 * (deviations - min(2.0, np.log(len(self.bills)) / 2)).clip(-1, 2)
        return fit.clip(0, 1)

    @cached_property
    def _vectors(self) -> np.ndarray:
        vectors = self._encode(list(self.bills.str.slice(0, 300)))
        return normalize(vectors - vectors.mean(axis=0))

    def _summed(self, group: np.ndarray, passage: np.ndarray, groups: int) -> sparse.csr_array:
        members = sparse.csr_array((np.ones(len(group), np.float32), (group, passage)), (groups, self._said.shape[0]))
        return normalize(members @ self._said) if groups else members @ self._said


def _stems(tokens: Tokens) -> pd.Index:
    is_content = tokens.lower.str.fullmatch(r"\pL{3,}") & ~tokens.lower.isin([*ENGLISH_STOP_WORDS, *_PROCEDURE.split()])
    return tokens.lower.str.replace(r"(ing|ed|es|e|s)$", "", regex=True).str.slice(0, _STEM).where(is_content)


def _counts(tokens: Tokens, stems: pd.Index) -> sparse.csr_array:
    stem = stems.get_indexer(_stems(tokens))[tokens.codes]
    cells = (tokens.passage[stem >= 0], stem[stem >= 0])
    return sparse.csr_array((np.ones(len(cells[0]), np.float32), cells), (len(tokens.starts) - 1, len(stems))).sign()
