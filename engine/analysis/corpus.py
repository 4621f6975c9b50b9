"""What sets some members' words apart from others'."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS


@dataclass(frozen=True)
class Corpus:
    #: member_id, time, text, url, in order of member and then time
    posts: pd.DataFrame
    #: word, is_name
    words: pd.DataFrame
    authors: pd.Index
    #: The root of each word's share of an author's words, authors by words.
    rates: sparse.csr_array

    @classmethod
    def of(cls, posts: pd.DataFrame, words: pd.DataFrame, counts: pd.DataFrame) -> Corpus:
        author, authors = pd.factorize(counts["member_id"])
        rates = np.sqrt(counts["count"] / np.bincount(author, counts["count"], 1)[author])
        matrix = sparse.csr_array((rates, (author, counts["word"])), shape=(len(authors), len(words)))
        return cls(posts, words, authors.astype("str"), matrix)

    def distinctive(self, members: Collection[str], others: Collection[str], *, names: bool = True) -> pd.DataFrame:
        """The hashtags and words that `members` use more than `others`, by Welch's t over members.

        Each member counts once, and by their rate, so that neither one loud member nor a busier group decides.
        """
        inside = self.rates[self.authors.isin(members)]
        outside = self.rates[self.authors.isin(others) & ~self.authors.isin(members)]
        (mean, error, share), (other_mean, other_error, other_share) = _moments(inside), _moments(outside)
        table = self.words.assign(
            kind=np.where(self.words["word"].str.startswith("#"), "hashtag", "word"),
            score=(mean - other_mean) / np.sqrt(error + other_error + 1e-8),
            share=share,
            share_of_others=other_share,
        )
        shared = (share >= 0.15) & (outside.shape[0] > 0)
        table = table[self._says_something & shared & (table["score"] >= 2) & (names | ~table["is_name"])]
        return table.drop(columns="is_name").sort_values("score", ascending=False, kind="stable")

    def examples(self, members: Collection[str], words: Iterable[str]) -> pd.DataFrame:
        """For each word, a post that has it, each by another of the members who use it most."""
        candidates, found = self.authors.isin(members), []
        for word in words:
            column = self.rates[:, np.flatnonzero(self.words["word"] == word)].sum(axis=1) * candidates
            if column.any():
                candidates[column.argmax()] = False
                rows = np.flatnonzero(self.posts["member_id"] == self.authors[column.argmax()])
                own = self.posts.iloc[rows[0] : rows[-1] + 1]
                own = own[own["text"].str.contains(rf"(?i)(?:^|[^\pL#@]){re.escape(word)}(?:\PL|$)")]
                found += list(own.index[len(own) // 2 :][:1])
        return self.posts_at(found)

    def posts_at(self, rows: Iterable[int]) -> pd.DataFrame:
        """By slices, since to pick rows out Arrow would first join all the chunks that the text was read in."""
        return pd.concat([self.posts.head(0), *(self.posts.iloc[row : row + 1] for row in rows)])

    @cached_property
    def _says_something(self) -> pd.Series:
        word = self.words["word"]
        return word.str.match(r"[#@]?\pL[^'\x{2019}]{2,}$") & ~word.isin(ENGLISH_STOP_WORDS)


def _moments(rates: sparse.csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each word's mean rate, the square of that mean's standard error, and the share of members who use it."""
    count = max(1, rates.shape[0])
    mean = rates.sum(axis=0) / count
    variance = np.maximum(rates.power(2).sum(axis=0) / count - mean**2, 0)
    return mean, variance / max(1, count - 1), np.bincount(rates.indices, minlength=rates.shape[1]) / count
