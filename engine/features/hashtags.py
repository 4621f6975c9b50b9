"""A statement's own words, and its hashtags."""

import pandas as pd

_QUOTED = r"(?s)(^|\W)[RMQ]T:? @\w.*"
_HASHTAG = r"(?<![\w&/])#(?=\w*[^\W\d_])\w{3,}"


def own_words(texts: pd.Series) -> pd.Series:
    """Each statement up to where it goes on with someone else's words, and without its links."""
    return texts.str.replace(_QUOTED, r"\1", regex=True).str.replace(r"https?://\S+", "", regex=True).str.strip()


def own_posts(statements: pd.DataFrame) -> pd.DataFrame:
    """The statements that have words of the member's own, cut to those."""
    posts = statements.assign(text=own_words(statements["text"]))
    return posts[posts["text"] != ""].reset_index(drop=True)


def hashtags(texts: pd.Series) -> pd.DataFrame:
    """Each `post` (an index of `texts`) and `topic`: a hashtag that it has, in lower case."""
    found = texts[texts.str.contains("#", regex=False)].str.lower().str.findall(_HASHTAG)
    mentions = found.explode().dropna().astype("str").rename_axis("post").reset_index(name="topic")
    return mentions.drop_duplicates(ignore_index=True)
