"""The third kind of node: hashtags or, where statements have few, key phrases."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from engine.features.encoder import Encoder
from engine.settings import Settings

_QUOTED = r"(?s)(^|\W)[RMQ]T:? @\w.*"
_HASHTAG = r"(?<![\w&/])#(?=\w*[^\W\d_])\w{3,}"
#: Below this share of statements with a hashtag, key phrases join the hashtags.
_FEW_HASHTAGS = 0.1
_MIN_MEMBERS = 2
_PASSAGE = 280


@dataclass(frozen=True)
class Topics:
    """Hashtags, spelt with their `#`, and key phrases. Other tables name a topic by its position in `nodes`."""

    #: topic, text (its sampled passages), vector (their mean)
    nodes: pd.DataFrame
    #: member_id, topic, count
    uses: pd.DataFrame
    #: topic, other, count: statements that have both
    pairs: pd.DataFrame
    #: member_id, statements
    authors: pd.DataFrame


def own_words(texts: pd.Series) -> pd.Series:
    """Each statement up to where it goes on with someone else's words."""
    return texts.str.replace(_QUOTED, r"\1", regex=True).str.strip()


def find_topics(
    statements: pd.DataFrame,
    settings: Settings,
    encoder: Encoder,
    progress: Callable[[float], None] = lambda done: None,
) -> Topics:
    posts = statements[["member_id"]].assign(text=own_words(statements["text"]))
    posts = posts[posts["text"] != ""].reset_index(drop=True)
    mentions = _mentions(posts["text"][posts["text"].str.contains("#", regex=False)].str.lower().str.findall(_HASHTAG))
    if mentions["post"].nunique() < _FEW_HASHTAGS * len(posts):
        mentions = pd.concat([mentions, _key_phrases(posts["text"], settings)], ignore_index=True)
    mentions["member_id"] = posts["member_id"].array.take(mentions["post"])

    reach = mentions.groupby("topic")["member_id"].agg(members="nunique", uses="size")
    reach = reach[(reach["uses"] >= settings.min_topic_uses) & (reach["members"] >= _MIN_MEMBERS)]
    names = reach.sort_values(["members", "uses"], ascending=False, kind="stable").index[: settings.max_topics]
    mentions = mentions.assign(topic=names.get_indexer(mentions["topic"])).query("topic >= 0")

    # Drawn by a hash of the text, so that every seed, and every smaller K, reuses the same encoded passages.
    texts = posts["text"].array.take(mentions["post"])
    drawn = mentions.assign(text=texts, draw=pd.util.hash_array(np.asarray(texts, dtype=object)))
    drawn = drawn.sort_values(["topic", "draw"]).drop_duplicates(["topic", "draw"]).groupby("topic").head(settings.k)
    drawn["text"] = [_passage(text, names[topic]) for text, topic in zip(drawn["text"], drawn["topic"], strict=True)]
    nodes = pd.DataFrame({"topic": names, "text": drawn.groupby("topic")["text"].agg(" ".join).to_numpy()})
    vectors = encoder(list(drawn["text"]), progress) if len(drawn) else np.empty((0, 0), np.float32)
    nodes["vector"] = list(pd.DataFrame(vectors).groupby(drawn["topic"].to_numpy()).mean().to_numpy(np.float32))

    held = sparse.csr_array((np.ones(len(mentions)), (mentions["post"], mentions["topic"])), (len(posts), len(names)))
    together = (held.T @ held).tocoo()
    return Topics(
        nodes=nodes,
        uses=mentions.groupby(["member_id", "topic"]).size().reset_index(name="count"),
        pairs=pd.DataFrame({"topic": together.row, "other": together.col, "count": together.data}),
        authors=posts.groupby("member_id").size().reset_index(name="statements"),
    )


def _mentions(found: pd.Series) -> pd.DataFrame:
    mentions = found.explode().dropna().astype("str").rename_axis("post").reset_index(name="topic")
    return mentions.drop_duplicates(ignore_index=True)


def _key_phrases(texts: pd.Series, settings: Settings) -> pd.DataFrame:
    """Pairs of adjacent content words that go together far more often than chance would have it."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    # Punctuation, numbers, links and handles stay in the stream as breaks that no phrase may cross.
    tokens = texts.str.lower().str.replace(r"https?://\S+|[@#]\w+|[^\pL\s'\x{2019}-]+", " . ", regex=True)
    tokens = tokens.astype("large_string[pyarrow]").str.split()
    post = np.repeat(np.arange(len(texts), dtype=np.int32), tokens.list.len())
    codes, words = pd.factorize(tokens.list.flatten())
    is_content = np.array([len(word) > 2 and word not in ENGLISH_STOP_WORDS for word in words], dtype=bool)[codes]
    starts = np.flatnonzero(is_content[:-1] & is_content[1:] & (post[:-1] == post[1:]))
    pairs = pd.DataFrame({"post": post[starts], "pair": codes[starts] * len(words) + codes[starts + 1]})
    pairs = pairs.drop_duplicates()

    counts = pairs["pair"].value_counts().sort_index()
    # A phrase in over a third of all statements is a letterhead.
    counts = counts[counts.between(settings.min_topic_uses, len(texts) / 3)]
    first, second = np.divmod(counts.index.to_numpy(), max(1, len(words)))
    frequency = np.bincount(codes, minlength=len(words))
    dice = 2 * counts / (frequency[first] + frequency[second])
    best = (dice * np.log(counts)).nlargest(2 * settings.max_topics).index
    phrases = {pair: f"{words[pair // len(words)]} {words[pair % len(words)]}" for pair in best}
    pairs = pairs[pairs["pair"].isin(best)]
    return pd.DataFrame({"post": pairs["post"], "topic": pairs["pair"].map(phrases).astype("str")})


def _passage(text: str, topic: str) -> str:
    """A tweet whole; of a longer statement, as much around the topic."""
    found = re.search(r"\s+".join(map(re.escape, topic.split())), text, re.IGNORECASE)
    start = max(0, found.start() - _PASSAGE // 2) if found and len(text) > _PASSAGE else 0
    return text[start : start + _PASSAGE]
