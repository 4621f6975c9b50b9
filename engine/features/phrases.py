"""Key phrases: pairs of adjacent content words that go together far more often than chance would have it."""

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from engine.features.words import chunks, split_words

# Links, handles, numbers and punctuation are breaks that no phrase may cross.
_BREAK = r"https?://\S+|[@#]\w+|[^\pL\s'\x{2019}-]+"


def key_phrases(texts: pd.Series, most: int) -> pd.DataFrame:
    """Each `post` (an index of `texts`) and `topic` for the best phrases, which are chosen on an even sample."""
    mentions, best = [], None
    for chunk in chunks(texts):
        pairs, frequency = _word_pairs(chunk)
        if best is None:
            uses = pairs.groupby("topic").agg(posts=("post", "size"), first=("first", "min"), second=("second", "min"))
            # A phrase in over a third of all statements is a letterhead.
            uses = uses[uses["posts"].between(2, len(chunk) / 3)]
            dice = 2 * uses["posts"] / (frequency[uses["first"]] + frequency[uses["second"]])
            best = (dice * np.log(uses["posts"])).nlargest(most).index
        mentions.append(pairs.loc[pairs["topic"].isin(best), ["post", "topic"]])
    return pd.concat(mentions, ignore_index=True)


def _word_pairs(texts: pd.Series) -> tuple[pd.DataFrame, np.ndarray]:
    """Each text's distinct pairs, with their words as codes, and how often each code's word occurs."""
    post, codes, words = split_words(texts.str.lower(), _BREAK, " . ")
    is_content = np.array([len(word) > 2 and word not in ENGLISH_STOP_WORDS for word in words], dtype=bool)[codes]
    starts = np.flatnonzero(is_content[:-1] & is_content[1:] & (post[:-1] == post[1:]))
    pairs = pd.DataFrame({"post": post[starts], "first": codes[starts], "second": codes[starts + 1]}).drop_duplicates()
    return pairs.assign(topic=words[pairs["first"]] + " " + words[pairs["second"]]), np.bincount(codes)
