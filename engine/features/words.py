"""The words of statements, and how often each member used each."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse

#: Texts are read this many characters at a time, which bounds the memory.
_CHUNK = 10_000_000
# Links, markup, possessives and punctuation. A hashtag or a handle is a word, and keeps its sign.
_BETWEEN_WORDS = r"https?://\S+|&\w+;|['\x{2019}]s\b|[^\pL\pM\pN_#@&'\x{2019}]+|&|\B['\x{2019}]+|['\x{2019}]+\B"
_MIN_MEMBERS = 3


def chunks(texts: pd.Series) -> Iterator[pd.Series]:
    """Even samples of the texts, which together hold each one once."""
    count = 1 + texts.str.len().sum() // _CHUNK
    return (texts.iloc[start::count] for start in range(min(count, len(texts))))


def split_words(
    texts: pd.Series, between: str = _BETWEEN_WORDS, mark: str = " "
) -> tuple[np.ndarray, np.ndarray, pd.Index]:
    """For each word in order, its text's index and its position among the distinct words, which come third."""
    tokens = texts.str.replace(between, mark, regex=True).astype("large_string[pyarrow]").str.strip().str.split()
    codes, words = pd.factorize(tokens.list.flatten())
    return np.repeat(texts.index.to_numpy(), tokens.list.len()), codes, words.astype("str")


def count_words(texts: pd.Series, authors: np.ndarray, most: int) -> tuple[sparse.csr_array, pd.Index]:
    """Counts of authors by words, for the `most` words that the most authors used. `authors` numbers each text's."""
    known, cells = pd.Index([], dtype="str"), [np.empty((3, 0), np.int32)]
    for chunk in chunks(texts.reset_index(drop=True)):
        post, codes, words = split_words(chunk.str.lower())
        known = known.append(words.difference(known))
        said = sparse.csr_array(
            (np.ones(len(post), np.int32), (authors[post], known.get_indexer(words)[codes]))
        ).tocoo()
        cells.append(np.stack([said.data, said.row, said.col]))
    count, author, word = np.concatenate(cells, axis=1)
    counts = sparse.csr_array((count, (author, word)), (authors.max(initial=-1) + 1, len(known)), np.int32)
    reach = pd.Series(np.bincount(counts.indices, minlength=len(known)), known).drop("", errors="ignore").sort_index()
    kept = reach[reach >= _MIN_MEMBERS].nlargest(most).index
    return counts[:, known.get_indexer(kept)], kept
