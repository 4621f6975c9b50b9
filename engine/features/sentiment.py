"""The tone of English text by TextBlob's word list, which Mou et al. used, for all the texts at once."""

import numpy as np
import pandas as pd

from engine.features.words import chunks, split_words

_NEGATION = r"no|not|never|\w+n['\x{2019}]t"


def polarity(texts: pd.Series) -> pd.Series:
    """The mean of a text's listed words, from -1 to 1, or 0 if it has none. A negation reverses and halves the next."""
    from textblob.en import sentiment

    listed = pd.Series({word: senses[None][0] for word, senses in sentiment.items()})
    tones = [pd.Series(dtype=float)]
    for chunk in chunks(texts):
        post, codes, words = split_words(chunk.str.lower())
        tone = listed.reindex(words).to_numpy()[codes]
        negated = np.asarray(words.str.fullmatch(_NEGATION))[codes[:-1]] & (post[:-1] == post[1:])
        tone[1:][negated] *= -0.5
        tones.append(pd.Series(tone).groupby(post).mean())
    return pd.concat(tones).reindex(texts.index).fillna(0.0)
