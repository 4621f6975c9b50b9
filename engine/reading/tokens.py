"""Passages as one long run of words, in which many phrases can be found at once.

A phrase's key is its letters and digits in lower case, so `#FairPayNow`, `fairpaynow` and `fair pay now` are one.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from engine.features.words import split_words
from engine.reading.passages import ABBREVIATION

_REWRITES = (
    (r"https?://\S+|pic\.twitter\S+|\([A-Z]-[\w.-]+\)", " "),
    (r"&amp;|&", " and "),
    (r"(?i)\bw/", "with "),
    ("=", " equals "),
    (r"[\x{2019}\x{2018}`]", "'"),
    (r"\bU\.S\b", "US"),
    (r"(\d)[.,](\d)", r"\1_\2"),
    (ABBREVIATION, r"\1 "),
    ("@", " @"),
    (r"(\p{Ll})(\p{Lu})", r"\1 \2"),
    (r"(\p{Lu}{2})(\p{Lu}\p{Ll}{2})", r"\1 \2"),
    (r"[.!;\n\x{2026}]+", " . "),
    (r"\?+", " ? "),
    (r"\B'|'\B", " "),
    (r"'[sS]\b", " 's"),
    (r"\$", " $ "),
)


@dataclass(frozen=True)
class Tokens:
    #: For each word in order, its passage's position and its own among the distinct `words`.
    passage: np.ndarray
    codes: np.ndarray
    words: pd.Index

    @classmethod
    def of(cls, texts: pd.Series) -> Tokens:
        texts = texts.reset_index(drop=True)
        for pattern, replacement in _REWRITES:
            texts = texts.str.replace(pattern, replacement, regex=True)
        # Each passage ends in a full stop, which no phrase can cross.
        passage, codes, words = split_words(texts + " .", r"[^\pL\pM\pN_.?$@']+")
        return cls(passage.astype(np.int32), codes.astype(np.int32), words)

    @cached_property
    def lower(self) -> pd.Index:
        return self.words.str.lower()

    @cached_property
    def keys(self) -> pd.Index:
        return self.lower.str.replace("'", "", regex=False)

    @cached_property
    def starts(self) -> np.ndarray:
        """Where each passage starts, and then where the last ends."""
        return np.r_[0, np.bincount(self.passage).cumsum()]

    def matching(self, pattern: str) -> np.ndarray:
        """Whether each word in order is, in lower case, all of this pattern."""
        return np.asarray(self.lower.str.fullmatch(pattern))[self.codes]

    def having(self, pattern: str) -> np.ndarray:
        """Whether each passage has such a word."""
        return np.bincount(self.passage[self.matching(pattern)], minlength=len(self.starts) - 1) > 0

    def spelt(self, start: int, end: int) -> list[str]:
        return list(self._spellings[self.codes[start:end]])

    def phrase(self, start: int, end: int) -> str:
        return " ".join(self.spelt(start, end)).replace(" 's", "'s")

    def find(self, keys: Iterable[str]) -> pd.DataFrame:
        """Each `passage`, `start`, `end` and `key`. All the phrases are followed a word at a time."""
        wanted = pd.Index(sorted(set(keys)), dtype="str")
        start = np.flatnonzero(_begin_any(self.keys, wanted)[self.codes])
        state, known = self.codes[start].astype(np.int64), self.keys
        found, length = [pd.DataFrame({"start": start[:0], "end": start[:0], "key": wanted[:0]})], 1
        while len(start):
            hit = (wanted.get_indexer(known) >= 0)[state]
            found.append(pd.DataFrame({"start": start[hit], "end": start[hit] + length, "key": known[state[hit]]}))
            state, pairs = pd.factorize(state * len(self.words) + self.codes[start + length])
            known = known[pairs // len(self.words)] + self.keys[pairs % len(self.words)]
            alive = _begin_any(known, wanted)[state]
            start, state, length = start[alive], state[alive], length + 1
        table = pd.concat(found, ignore_index=True)
        return table.assign(passage=self.passage[table["start"]])

    @cached_property
    def _spellings(self) -> np.ndarray:
        return self.words.to_numpy(object)


def _begin_any(beginnings: pd.Index, ordered: pd.Index) -> np.ndarray:
    keys, begun = np.append(ordered.to_numpy(object), ""), beginnings.to_numpy(object)
    following = keys[keys[:-1].searchsorted(begun)]
    return np.fromiter(map(str.startswith, following, begun, strict=True), bool, len(begun))


def words_of(texts: pd.Series) -> list[list[str]]:
    """Each text's words, without its stops."""
    tokens = Tokens.of(texts)
    bounds = zip(tokens.starts, tokens.starts[1:], strict=False)
    return [[word for word in tokens.spelt(start, end) if word not in ".?"] for start, end in bounds]


def key_of(words: Iterable[str]) -> str:
    return "".join(words).lower().replace("'", "")
